#include "scenario/steps/Step.h"

#include <algorithm>

namespace plumb::scn {

std::optional<PlanStep> PlanStep::parse(llvm::StringRef text) {
  bool isTry = text.consume_front("try ");
  auto [name, converter] = text.split(' ');
  const auto *found = std::ranges::find(actionNames, name);
  if (found == actionNames.end())
    return std::nullopt;
  return PlanStep{static_cast<Action>(found - actionNames.begin()), converter,
                  isTry};
}

std::string PlanStep::str() const {
  std::string text = (isTry ? "try " : "") + nameOf(action).str();
  return converter.empty() ? text : text + " " + converter.str();
}

} // namespace plumb::scn
