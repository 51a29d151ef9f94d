// Gets the answers about a team's own ops, for one way of starting its tool.
//
// A worker answers at once. A black box and an interpreter must be started for
// it, so their questions are collected while a comparison runs, and are then
// asked together. The comparison runs again, and gets one op further.
#pragma once

#include "fuzz/protocol/Comparing.h"
#include "fuzz/worker/executor/Interpreter.h"
#include "semantics/foreign/Folders.h"

namespace plumb {

class Consultant {
public:
  Consultant(mlir::MLIRContext *context, const OwnMeanings &own);
  Consultant(const Consultant &) = delete;

  bool hasQuestions() const { return !pending.empty(); }
  void askQuestions();
  void dropQuestions() { pending.clear(); }

  semantics::FoldingTool tool;
  Interpreter interpreter;
  /// How often a question has had to wait.
  uint64_t delays = 0;

private:
  semantics::FoldReply reply(const semantics::FoldRequest &request);

  bool hasFolders, isBlackBox;
  OutsideFolders outside;
  Questions pending, answered;
};

} // namespace plumb
