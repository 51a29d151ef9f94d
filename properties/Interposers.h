// What lies behind the symbols that the probe takes over.
#pragma once

#include "mlir/IR/DialectRegistry.h"

namespace plumb {

/// Whether conversions go to our engine, and not to the stock driver.
bool isEngineLoaded();

/// Overrides `allowPatternRollback` on every thread, where no probe is
/// watching.
void overrideRollback(std::optional<bool> rollback);

/// Calls MLIR's own MlirOptMain, and returns the exit status.
int runOriginalOptMain(int argc, char **argv, llvm::StringRef toolName,
                       mlir::DialectRegistry &registry);

} // namespace plumb
