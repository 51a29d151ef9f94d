// The eraser, against the rule that an op goes once it is asked to and all its
// other users have gone.
#include "engine/erase/Eraser.h"
#include "test/rapidcheck/Check.h"

#include <rapidcheck/state.h>
#include <set>

namespace plumb::test {
namespace {
using namespace engine;

constexpr size_t opCount = 12;
using Ids = std::set<size_t>;

struct Model {
  std::array<Ids, opCount> users;
  Ids asked, gone;

  void settle() {
    for (size_t round = 0; round < opCount; ++round)
      for (size_t op : asked)
        if (llvm::all_of(users[op], [&](size_t user) {
              return user == op || gone.contains(user);
            }))
          gone.insert(op);
  }
};

struct Erased : RewriterBase::Listener {
  explicit Erased(MLIRContext *context) {
    OpBuilder builder(context);
    builder.setInsertionPointToEnd(&block);
    for (Operation *&op : ops)
      op =
          builder.create(builder.getUnknownLoc(), builder.getStringAttr("x.op"),
                         {}, builder.getI1Type());
    survivorsValue =
        block.addArgument(builder.getI1Type(), builder.getUnknownLoc());
  }
  ~Erased() override { block.dropAllReferences(); }

  void notifyOperationErased(Operation *op) override {
    bool isFirst = announced.insert(llvm::find(ops, op) - ops.begin()).second;
    inOrder &= isFirst && op->use_empty() && op->getBlock() == &block;
  }
  void compareWith(const Model &model) {
    RC_ASSERT(announced == model.gone);
    RC_ASSERT(inOrder);
    RC_ASSERT(block.getOperations().size() + model.gone.size() == opCount);
  }

  Graveyard graveyard;
  Block block;
  std::array<Operation *, opCount> ops{};
  Value survivorsValue;
  Eraser eraser{graveyard, this};
  Ids announced;
  bool inOrder = true;
};

using Command = rc::state::Command<Model, Erased>;

struct AddUse : Command {
  size_t definition = anyIndex() % opCount, user = anyIndex() % opCount;

  void checkPreconditions(const Model &model) const override {
    RC_PRE(!model.gone.contains(definition) && !model.gone.contains(user));
  }
  void apply(Model &model) const override {
    model.users[definition].insert(user);
  }
  void run(const Model &, Erased &real) const override {
    real.ops[user]->insertOperands(0, real.ops[definition]->getResults());
  }
  void show(std::ostream &os) const override {
    os << user << " uses " << definition;
  }
};

struct Erase : Command {
  size_t op = anyIndex() % opCount;

  void apply(Model &model) const override {
    model.asked.insert(op);
    model.settle();
  }
  void run(const Model &model, Erased &real) const override {
    real.eraser.erase(real.ops[op]);
    real.compareWith(nextState(model));
  }
  void show(std::ostream &os) const override { os << "erase " << op; }
};

/// Breaks the cycles, and rescues the users that were never asked to go.
struct Finish : Command {
  void checkPreconditions(const Model &model) const override {
    RC_PRE(model.asked.size() > model.gone.size() + 1);
  }
  void apply(Model &model) const override { model.gone = model.asked; }
  void run(const Model &model, Erased &real) const override {
    Ids rescued, expected;
    real.eraser.finish([&](OpOperand &use) {
      rescued.insert(llvm::find(real.ops, use.getOwner()) - real.ops.begin());
      use.set(real.survivorsValue);
    });
    for (size_t op : model.asked)
      for (size_t user : model.users[op])
        if (!model.gone.contains(op) && !model.asked.contains(user))
          expected.insert(user);
    RC_ASSERT(rescued == expected);
    real.compareWith(nextState(model));
  }
  void show(std::ostream &os) const override { os << "finish"; }
};

TEST(Eraser, AgreesWithItsModel) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  EXPECT_TRUE(holds([&] {
    Erased real(&context);
    rc::state::check(
        Model(), real,
        rc::state::gen::execOneOfWithArgs<AddUse, AddUse, AddUse, AddUse, Erase,
                                          Finish>());
  }));
}

} // namespace
} // namespace plumb::test
