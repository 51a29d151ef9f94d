// Makes an opt tool serve a supervisor, once it has registered its dialects and
// passes.
#pragma once

#include "fuzz/Protocol.h"
#include "mlir/IR/DialectRegistry.h"
#include "properties/Activity.h"

namespace plumb {

using Handler = std::function<Outcome(const Request &, llvm::StringRef text)>;

/// Stands in for MlirOptMain. `makeHandler` is called in each child that is to
/// run cases. Outside of a worker, this runs the tool as usual.
llvm::LogicalResult
serveOrRun(int argc, char **argv, llvm::StringRef toolName,
           mlir::DialectRegistry &registry,
           llvm::function_ref<Handler(Activity &)> makeHandler);

} // namespace plumb
