// Takes an opt tool over at MlirOptMain, where it has registered its dialects
// and passes, and makes it serve a supervisor. Without one it runs as usual.
#pragma once

#include "fuzz/protocol/Messages.h"
#include "fuzz/protocol/Session.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include <csignal>

namespace plumb {

/// What a watched process was about to run when it forked this replica.
struct LivePipeline {
  mlir::PassManager &passes;
  mlir::Operation *root;
  /// A socket on which that process sends its `RealRun`.
  int original;
};

/// What the tool has set up, and where to say what it is doing.
struct Host {
  mlir::DialectRegistry &registry;
  mlir::MlirOptMainConfig config;
  Activity &activity;
  /// If this is set, it is the one case, whatever a request holds.
  const LivePipeline *live = nullptr;
};

using Handler = std::function<Reply(const TimedRequest &)>;

/// Each kind of worker defines this. It is called once, and each child that
/// runs cases starts from a copy of the result.
Handler makeHandler(const Host &host);

/// Null if that fails.
Activity *mapActivity(int fd);
/// Until the supervisor goes.
void answerRequests(const Host &host, int channel, Pipeline pipeline = {});

/// Null unless this process is part of a watched command.
const session::Membership *findSession();

/// Only a preloaded probe defines this. See restart/Restart.cpp.
[[gnu::weak]] bool isRestartable();
/// Ends a tool that has been asked to make way for one with other flags.
inline int retiringSignal() { return SIGRTMAX; }

/// If a program defines this, it runs in place of the tool.
[[gnu::weak]] llvm::LogicalResult
fuzzTool(mlir::DialectRegistry &registry,
         const mlir::MlirOptMainConfig &config);

} // namespace plumb
