// Takes an opt tool over at MlirOptMain, where it has registered its dialects
// and passes, and makes it serve a supervisor. Without one it runs as usual.
#pragma once

#include "fuzz/Protocol.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "properties/Activity.h"

namespace plumb {

using Handler = std::function<Outcome(const Request &, llvm::StringRef text)>;

/// Each kind of worker defines this. It is called in each child that is to run
/// cases.
Handler makeHandler(mlir::DialectRegistry &registry,
                    const mlir::MlirOptMainConfig &config, Activity &activity);

/// If a program defines this, it runs in place of the tool.
[[gnu::weak]] llvm::LogicalResult
fuzzTool(mlir::DialectRegistry &registry,
         const mlir::MlirOptMainConfig &config);

} // namespace plumb
