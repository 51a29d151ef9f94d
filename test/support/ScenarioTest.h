// A fixture for tests on IR in the scenario dialect.
#pragma once

#include "generators/Generator.h"
#include "generators/scenario/Dialect.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "properties/Finding.h"
#include "test/support/IRTest.h"

namespace plumb::test {

using Kinds = std::vector<std::string>;

inline Kinds kindsOf(const Findings &findings) {
  Kinds kinds;
  for (const Finding &finding : findings)
    kinds.push_back(finding.kind);
  return kinds;
}

class ScenarioTest : public IRTest {
protected:
  ScenarioTest() { context.loadDialect<scn::ScnDialect, func::FuncDialect>(); }

  void parseGenerated(gen::Choices &choices) {
    parse(gen::generateScenario(choices, {}).text);
  }
};

} // namespace plumb::test
