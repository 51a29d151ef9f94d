// A fixture for tests on IR in the scenario dialect.
#pragma once

#include "generators/scenarios/Generator.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "properties/findings/Wording.h"
#include "properties/ir/Checker.h"
#include "scenario/Dialect.h"
#include "test/support/IRTest.h"

namespace plumb::test {

using Kinds = std::vector<std::string>;

/// Of violations, or of whatever holds one.
Kinds kindsIn(const auto &items) {
  Kinds kinds;
  for (const auto &item : items) {
    if constexpr (requires { item.violation; })
      kinds.push_back(wordingOf(item.violation).kind);
    else
      kinds.push_back(wordingOf(item).kind);
  }
  return kinds;
}

template <typename Item>
Kinds kindsOf(const VerdictOf<Item> &verdict) {
  return kindsIn(verdict.violations);
}

inline Kinds kindsOf(const Verdicts &verdicts) {
  return kindsIn(verdicts.findings);
}

class ScenarioTest : public IRTest {
protected:
  ScenarioTest() { context.loadDialect<scn::ScnDialect, func::FuncDialect>(); }

  void parseGenerated(gen::Choices &choices) {
    parse(gen::generateScenario(choices, {}).text);
  }
};

} // namespace plumb::test
