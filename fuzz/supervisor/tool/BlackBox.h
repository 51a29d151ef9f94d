// The backend for a tool that cannot be entered, and takes mlir-opt's flags.
// Its cases are edited in the generic form, by a worker of our own MLIR.
#pragma once

#include "fuzz/supervisor/tool/OutsideSteps.h"
#include "llvm/ADT/StringMap.h"

namespace plumb {

class BlackBox : public Backend {
public:
  explicit BlackBox(const Tool &tool)
      : Backend(tool, tool.fromOutside().can()) {}
  Outcome check(const Case &testCase, CheckRequest request,
                double cpuSeconds) override;
  std::vector<const Outcome *> runAhead(ArrayRef<Case> cases,
                                        double cpuSeconds) override;

  void refresh() override { ready.erase(lastTaken); }

private:
  Answer<Reply> exchange(const Case &testCase, TimedRequest request,
                         unsigned) override;
  TextReply print(const Case &testCase, const TransformRequest &request,
                  double cpuSeconds);
  TextsReply fold(const Case &reading, const FoldModulesRequest &request,
                  double cpuSeconds);
  template <typename Edit>
  Answer<Reply> edit(const Case &testCase, Edit request, double cpuSeconds);
  std::string asGeneric(const Case &testCase, std::string text);
  OutsideSteps &stepsOf(const Case &testCase, double cpuSeconds);

  /// By their text: the outcomes of the cases that have run ahead, with
  /// `flags`, and the generic forms of seeds.
  llvm::StringMap<Outcome> ready;
  llvm::StringMap<std::string> genericForms;
  std::string lastTaken;
  std::unique_ptr<OutsideSteps> steps;
  std::optional<Tool> editing;
  std::unique_ptr<Backend> editor;
};

} // namespace plumb
