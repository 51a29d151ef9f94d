// pair-compiler PIPELINE FILE...: a compiler that is no opt tool. It compiles
// each FILE to FILE.out, all at the same time.
#include "Pair.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

#include <future>

using namespace mlir;

static bool compile(StringRef pipeline, StringRef file) {
  DialectRegistry registry;
  pair::registerDialects(registry);
  MLIRContext context(registry);
  PassManager passes(&context, ModuleOp::getOperationName(),
                     PassManager::Nesting::Implicit);
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(file, &context);
  if (!module || failed(parsePassPipeline(pipeline, passes)) ||
      failed(passes.run(*module)))
    return false;
  std::error_code error;
  llvm::raw_fd_ostream output(file.str() + ".out", error);
  if (!error)
    module->print(output);
  return !error;
}

int main(int argc, char **argv) {
  pair::registerPasses();
  std::vector<std::future<bool>> jobs;
  for (int index = 2; index < argc; ++index)
    jobs.push_back(
        std::async(std::launch::async, compile, argv[1], argv[index]));
  return !llvm::all_of(jobs, std::mem_fn(&std::future<bool>::get));
}
