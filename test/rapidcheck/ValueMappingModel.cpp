// The value mapping and its inverse, against a list that is searched from the
// start each time.
#include "engine/mapping/InverseMapping.h"
#include "test/rapidcheck/Check.h"

#include <rapidcheck/state.h>
#include <set>

namespace plumb::test {
namespace {
using namespace engine;

constexpr size_t valueCount = 20;
using Ids = std::vector<size_t>;

unsigned widthOf(size_t value) { return value % 7 == 6 ? 2 : 1; }

struct Model {
  std::vector<std::pair<size_t, Ids>> links;

  const Ids *find(size_t value) const {
    for (const auto &[from, to] : links)
      if (from == value)
        return &to;
    return nullptr;
  }
  Ids leaves(size_t value) const {
    const Ids *next = find(value);
    if (!next || next->empty())
      return {value};
    Ids all;
    for (size_t each : *next)
      llvm::append_range(all, leaves(each));
    return all;
  }
  /// The values after `value`, while the chain is 1:1 and keeps the type.
  Ids run(size_t value) const {
    Ids values;
    for (const Ids *next = find(value);
         next && next->size() == 1 && widthOf(next->front()) == widthOf(value);
         next = find(next->front()))
      values.push_back(next->front());
    return values;
  }
};

struct Mappings {
  explicit Mappings(MLIRContext *context) {
    for (size_t id = 0; id < valueCount + 3; ++id)
      values.addArgument(IntegerType::get(context, widthOf(id)),
                         UnknownLoc::get(context));
  }
  Value operator[](size_t id) { return values.getArgument(id); }
  static size_t idOf(Value value) {
    return cast<BlockArgument>(value).getArgNumber();
  }

  Block values;
  ValueMapping forward;
  InverseMapping inverse{forward};
};

using Command = rc::state::Command<Model, Mappings>;

struct Replace : Command {
  size_t from = anyIndex() % valueCount;
  Ids to = Ids(anyIndex() % 6 == 5 ? anyIndex() % 3 : 1);

  /// Replacing a value only by later ones rules out cycles.
  Replace() {
    for (size_t &value : to)
      value = from + 1 + (anyIndex() % 3);
  }
  void checkPreconditions(const Model &model) const override {
    RC_PRE(!model.find(from));
  }
  void apply(Model &model) const override {
    model.links.emplace_back(from, to);
  }
  void run(const Model &, Mappings &real) const override {
    real.forward.add(
        real[from],
        llvm::map_to_vector(to, [&](size_t id) { return real[id]; }),
        LinkKind::Result, {});
  }
  void show(std::ostream &os) const override {
    os << "replace " << from << " by " << rc::toString(to);
  }
};

struct TakeBack : Command {
  size_t count = anyIndex() % 3;

  size_t kept(const Model &model) const {
    return model.links.size() - std::min(count, model.links.size());
  }
  void apply(Model &model) const override { model.links.resize(kept(model)); }
  void run(const Model &model, Mappings &real) const override {
    real.inverse.truncate(kept(model));
    real.forward.truncate(kept(model));
  }
  void show(std::ostream &os) const override { os << "take back " << count; }
};

/// A command of its own, since a lookup leaves shortcuts behind.
struct LookUp : Command {
  size_t value = anyIndex() % valueCount;

  void run(const Model &model, Mappings &real) const override {
    SmallVector<Value> leaves;
    real.forward.appendLeaves(real[value], leaves);
    auto ids = llvm::map_range(leaves, Mappings::idOf);
    RC_ASSERT(Ids(ids.begin(), ids.end()) == model.leaves(value));
    Ids run = model.run(value);
    RC_ASSERT(Mappings::idOf(real.forward.endOfRun(real[value])) ==
              (run.empty() ? value : run.back()));

    std::set<LinkId> found, expected;
    real.inverse.update();
    real.inverse.anyLinkInto(
        real[value], [&](LinkId id) { return !found.insert(id).second; });
    for (auto [id, link] : llvm::enumerate(model.links))
      if (llvm::is_contained(model.run(link.first), value))
        expected.insert(id);
    RC_ASSERT(found == expected);
  }
  void show(std::ostream &os) const override { os << "look up " << value; }
};

TEST(ValueMapping, AgreesWithItsModel) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  EXPECT_TRUE(holds([&] {
    Mappings real(&context);
    rc::state::check(
        Model(), real,
        rc::state::gen::execOneOfWithArgs<Replace, Replace, Replace, TakeBack,
                                          LookUp, LookUp>());
  }));
}

} // namespace
} // namespace plumb::test
