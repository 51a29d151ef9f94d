// Takes an opt tool over at MlirOptMain, where it has registered its dialects
// and passes, and makes it serve a supervisor. Without one it runs as usual.
#pragma once

#include "fuzz/protocol/Messages.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

namespace plumb {

/// What the tool has set up, and where to say what it is doing.
struct Host {
  mlir::DialectRegistry &registry;
  mlir::MlirOptMainConfig config;
  Activity &activity;
};

using Handler = std::function<Reply(const TimedRequest &)>;

/// Each kind of worker defines this. It is called once, and each child that
/// runs cases starts from a copy of the result.
Handler makeHandler(const Host &host);

/// If a program defines this, it runs in place of the tool.
[[gnu::weak]] llvm::LogicalResult
fuzzTool(mlir::DialectRegistry &registry,
         const mlir::MlirOptMainConfig &config);

} // namespace plumb
