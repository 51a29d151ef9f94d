// The symbols by which the probe takes an opt tool over.
#include "fuzz/worker/CaseRunner.h"
#include "fuzz/worker/Limits.h"
#include "fuzz/worker/Server.h"

using namespace plumb;

// A sanitizer's runtime is preloaded ahead of these, and then they are unused.
#if !LLVM_ADDRESS_SANITIZER_BUILD
extern "C" void *malloc(size_t size) noexcept { return watchedMalloc(size); }
extern "C" void free(void *block) noexcept { watchedFree(block); }
#endif

LogicalResult mlir::MlirOptMain(int argc, char **argv, StringRef toolName,
                                DialectRegistry &registry) {
  return serveOrRun(argc, argv, toolName, registry,
                    [&](Activity &activity) -> Handler {
                      guardMemory();
                      auto runner = std::make_shared<CaseRunner>(
                          registry, MlirOptMainConfig::createFromCLOptions(),
                          activity, limitCpuTime);
                      return [runner](const Request &request, StringRef text) {
                        Outcome outcome = runner->run(request, text);
                        flushQuarantine();
                        return outcome;
                      };
                    });
}
