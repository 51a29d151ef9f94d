#include "engine/InverseMapping.h"
#include "generators/Choices.h"
#include "test/support/IRTest.h"

#include <set>

namespace plumb::test {
namespace {
using namespace engine;

class ValueMappingTest : public IRTest {
protected:
  Value newValue(unsigned width) {
    return values.addArgument(IntegerType::get(&context, width),
                              UnknownLoc::get(&context));
  }

  /// The model: a list of replacements, searched from the start each time.
  const SmallVector<Value> *replacementOf(Value value) const {
    for (const auto &[from, to] : model)
      if (from == value)
        return &to;
    return nullptr;
  }
  void appendModelLeaves(Value value, SmallVectorImpl<Value> &leaves) const {
    const SmallVector<Value> *next = replacementOf(value);
    if (!next || next->empty())
      return leaves.push_back(value);
    for (Value each : *next)
      appendModelLeaves(each, leaves);
  }
  Value modelNextOfSameType(Value value) const {
    const SmallVector<Value> *next = replacementOf(value);
    return next && haveTypes(*next, ArrayRef(value.getType())) ? next->front()
                                                               : Value();
  }
  std::set<LinkId> modelLinksInto(Value value) const {
    std::set<LinkId> links;
    for (auto [id, link] : llvm::enumerate(model))
      for (Value at = modelNextOfSameType(link.first); at;
           at = modelNextOfSameType(at))
        if (at == value)
          links.insert(id);
    return links;
  }

  void expectAgreement(Value value) {
    SmallVector<Value> leaves, expected;
    mapping.appendLeaves(value, leaves);
    appendModelLeaves(value, expected);
    EXPECT_TRUE(leaves == expected);

    Value end = value;
    while (Value next = modelNextOfSameType(end))
      end = next;
    EXPECT_TRUE(mapping.endOfRun(value) == end);

    std::set<LinkId> links;
    inverse.update();
    inverse.anyLinkInto(value,
                        [&](LinkId id) { return !links.insert(id).second; });
    EXPECT_EQ(links, modelLinksInto(value));
  }

  Block values;
  ValueMapping mapping;
  InverseMapping inverse{mapping};
  std::vector<std::pair<Value, SmallVector<Value>>> model;
};

TEST_F(ValueMappingTest, AgreesWithAModelThroughReplacementsAndRollbacks) {
  gen::Choices choices(1, 0);
  for (unsigned count = 0; count < 40; ++count)
    newValue(choices.chance(15) ? 2 : 1);
  for (unsigned step = 0; step < 20000 && !HasFailure(); ++step) {
    // Replacing a value only by later ones rules out cycles.
    unsigned index = choices.below(36);
    Value from = values.getArgument(index);
    if (choices.chance(4)) {
      model.resize(choices.below(model.size() + 1));
      inverse.truncate(model.size());
      mapping.truncate(model.size());
    } else if (!replacementOf(from)) {
      SmallVector<Value> to(choices.chance(85) ? 1 : choices.below(3));
      for (Value &value : to)
        value = values.getArgument(index + 1 + choices.below(3));
      mapping.add(from, to, LinkKind::Result, {});
      model.emplace_back(from, to);
    }
    expectAgreement(choices.pick(values.getArguments()));
  }
}

TEST_F(ValueMappingTest, SeesACycleThroughSeveralLinks) {
  Value a = newValue(1), b = newValue(1), c = newValue(2), other = newValue(2);
  mapping.add(a, b, LinkKind::Result, {});
  mapping.add(b, {other, c}, LinkKind::Result, {});
  EXPECT_TRUE(mapping.wouldCloseCycle(c, a));
  EXPECT_FALSE(mapping.wouldCloseCycle(c, other));
}

} // namespace
} // namespace plumb::test
