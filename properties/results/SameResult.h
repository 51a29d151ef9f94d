// same-result: each function of the output refines that of the input, and so
// does each global that holds state or that other modules can read.
//
// semantics/refinement/Refinement.h gives the rule. A private function that has
// callers is judged through those, since a pass may fit it to them. Whatever
// else has changed is counted as skipped.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "properties/findings/FunctionCounts.h"
#include "properties/findings/Verdict.h"
#include "semantics/refinement/Comparison.h"

namespace plumb {
namespace semantics {
class ForeignMeanings;
} // namespace semantics

struct ResultOptions {
  semantics::Effort effort;
  semantics::Target target = {};
  /// If they are given: the path of the one function to compare, and the one
  /// call to try.
  llvm::StringRef function = {};
  std::optional<semantics::Stimulus> stimulus = {};
  /// The text of the input, if it has been lowered since.
  llvm::StringRef unlowered = {};
  llvm::function_ref<void()> willCompare = nullptr;
  semantics::ForeignMeanings *foreign = nullptr;
  /// Why each of these functions was not lowered. An empty name stands for all.
  std::map<std::string, std::string> notLowered = {};
};

struct ResultVerdict {
  /// Unset if there is no function to compare.
  std::optional<Verdict> verdict;
  FunctionCounts counts;
  /// One for each function that was tested or skipped, with the reason.
  std::vector<Remark> remarks;
};

ResultVerdict checkSameResult(mlir::ModuleOp before, mlir::ModuleOp after,
                              const ResultOptions &options);

} // namespace plumb
