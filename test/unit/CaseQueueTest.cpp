#include "fuzz/supervisor/cases/CaseQueue.h"

#include <gtest/gtest.h>

namespace plumb {
namespace {

TEST(CaseQueue, KeepsAJobOnItsFlagsAndThenLetsItHelp) {
  std::vector<Case> cases;
  for (const char *name : {"b1", "a1", "b2", "a2", "b3", "b4"})
    cases.push_back({name, "", {std::string(name, 1)}});
  CaseQueue queue;
  for (const Case &testCase : cases)
    queue.add(testCase);

  EXPECT_EQ(queue.take({})->name, "b1");
  EXPECT_EQ(queue.take({})->name, "a1");
  EXPECT_EQ(queue.take({"a"})->name, "a2");
  EXPECT_EQ(queue.take({"b"})->name, "b2");
  EXPECT_EQ(queue.take({"a"})->name, "b3");
  EXPECT_EQ(queue.take({"b"})->name, "b4");
  EXPECT_EQ(queue.take({"b"}), nullptr);
}

} // namespace
} // namespace plumb
