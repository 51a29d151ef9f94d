#include "fuzz/supervisor/tool/ActionLog.h"
#include "properties/blame/Diagnosis.h"

#include <gtest/gtest.h>

namespace plumb {
namespace {

const std::string begins = "[thread t] begins (no breakpoint) Action ";
const std::string pass = begins + "`pass-execution` running `P` on Operation";
const std::string conversion = begins + "apply-conversion (module {...})`";
const std::string pattern =
    begins + "`apply-pattern pattern: A<x, (anonymous namespace)::B> (%0 = "
             "\"x.y\"(%a) : (i1) -> i1 loc(\"<stdin>\":6:8))`";
const std::string completed = "[thread t] completed `apply-pattern`";

Diagnosis diesAfter(std::initializer_list<std::string> lines) {
  ActionLog log;
  for (const std::string &line : lines)
    log.read(line);
  return diagnose({Property::Crash, Death{Death::Crash}, log.atDeath()});
}

TEST(ActionLog, NamesThePatternThatIsUnderWay) {
  Diagnosis finding = diesAfter({pass, conversion, pattern});
  EXPECT_EQ(finding.pass, "P");
  EXPECT_EQ(finding.pattern, "A<x, (anonymous namespace)::B>");
  EXPECT_EQ(finding.op, "x.y");
  EXPECT_EQ(finding.message.position, (Position{"", 6, 8}));
}

TEST(ActionLog, BlamesOthersOnlyIfNoPatternHasRun) {
  EXPECT_EQ(diesAfter({pass}).culprit, Culprit::Pass);
  EXPECT_EQ(diesAfter({pass, conversion}).culprit, Culprit::Driver);
  EXPECT_EQ(diesAfter({pass, conversion, pattern, completed}).culprit,
            Culprit::Unknown);
}

TEST(ActionLog, DoesNotBlameAPatternForWhatCameBeforeOrAfterIt) {
  std::string cut = begins + "`apply-pattern pattern: A (";
  std::string handedNull = cut + "\"x.y\"(<<NULL VALUE>>) loc(unknown))`";
  for (const Diagnosis &finding :
       {diesAfter({pass, cut}), diesAfter({pass, handedNull}),
        diesAfter({pass, conversion, pattern, pattern, completed})}) {
    EXPECT_EQ(finding.culprit, Culprit::Unknown);
    EXPECT_EQ(finding.pattern, "");
  }
}

} // namespace
} // namespace plumb
