// The worker that checks cases.
#include "fuzz/worker/CaseRunner.h"
#include "fuzz/worker/Limits.h"
#include "fuzz/worker/Server.h"

// A sanitizer's runtime is preloaded ahead of these, and then they are unused.
// A tool with an allocator of its own keeps that.
#if !LLVM_ADDRESS_SANITIZER_BUILD
extern "C" [[gnu::weak, gnu::visibility("default")]] void *
malloc(size_t size) noexcept {
  return plumb::watchedMalloc(size);
}
extern "C" [[gnu::weak, gnu::visibility("default")]] void
free(void *block) noexcept {
  plumb::watchedFree(block);
}
#endif

namespace plumb {

Handler makeHandler(DialectRegistry &registry, const MlirOptMainConfig &config,
                    Activity &activity) {
  auto runner =
      std::make_shared<CaseRunner>(registry, config, activity, limitCpuTime);
  return [runner, isGuarded = false](const Request &request,
                                     StringRef text) mutable {
    // The poison would distort a profile.
    if (request.conditions.insight != Insight::Profile &&
        !std::exchange(isGuarded, true))
      guardMemory();
    Outcome outcome = runner->run(request, text);
    flushQuarantine();
    return outcome;
  };
}

} // namespace plumb
