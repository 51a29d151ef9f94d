// The journal with its rollback, against a stack of whole copies.
#include "engine/rewrite/JournalingEditor.h"
#include "mlir/IR/OwningOpRef.h"
#include "test/rapidcheck/Check.h"

#include <rapidcheck/state.h>

namespace plumb::test {
namespace {
using namespace engine;

/// Blocks of ops. An op is the number in its attribute, negated while doomed.
using Layout = std::vector<std::vector<int>>;

struct Model {
  Layout now = {{1, 2, 3}, {4, 5, 6}};
  std::vector<Layout> saved;
  int nextNumber = 7;
};

struct Edited {
  explicit Edited(MLIRContext *context)
      : space(context, config, {}), editor(space), rewriter(context, &editor) {
    OperationState state(rewriter.getUnknownLoc(), "x.holder");
    state.addRegion();
    holder = Operation::create(state);
    for (const std::vector<int> &numbers : Model().now) {
      rewriter.createBlock(&region(), region().end());
      for (int number : numbers)
        create(number);
    }
  }
  ~Edited() { (void)editor.rollBack(Checkpoint()); }

  Region &region() { return holder.get()->getRegion(0); }
  Block *block(size_t index) { return &*std::next(region().begin(), index); }
  Block::iterator at(size_t blockIndex, size_t index) {
    return std::next(block(blockIndex)->begin(), index);
  }
  void create(int number) {
    rewriter.create(rewriter.getUnknownLoc(), rewriter.getStringAttr("x.op"),
                    {}, {},
                    rewriter.getNamedAttr("n", rewriter.getIndexAttr(number)));
  }
  Layout layout() {
    Layout blocks;
    for (Block &each : region()) {
      blocks.emplace_back();
      for (Operation &op : each)
        blocks.back().push_back(
            static_cast<int>(op.getAttrOfType<IntegerAttr>("n").getInt()) *
            (editor.isErased(&op) ? -1 : 1));
    }
    return blocks;
  }

  ConversionConfig config;
  OwningOpRef<Operation *> holder;
  Workspace space;
  JournalingEditor editor;
  IRRewriter rewriter;
  std::vector<Checkpoint> saved;
};

/// Picks a place in each of two blocks, and compares after its edit.
struct Edit : rc::state::Command<Model, Edited> {
  struct Places {
    size_t block, index, otherBlock, otherIndex;
  };
  std::array<size_t, 4> picks{anyIndex(), anyIndex(), anyIndex(), anyIndex()};

  Places in(const Layout &layout) const {
    size_t block = picks[0] % layout.size(), other = picks[2] % layout.size();
    return {block, picks[1] % (layout[block].size() + 1), other,
            picks[3] % (layout[other].size() + 1)};
  }
  virtual const char *name() const = 0;
  virtual bool fits(const Model &, Places) const { return true; }
  virtual void edit(Model &model, Places at) const = 0;
  virtual void edit(Edited &real, Places at, int number) const = 0;

  static bool isLiveOp(const Model &model, Places at) {
    return at.index < model.now[at.block].size() &&
           model.now[at.block][at.index] > 0;
  }
  void checkPreconditions(const Model &model) const final {
    RC_PRE(fits(model, in(model.now)));
  }
  void apply(Model &model) const final {
    edit(model, in(model.now));
    ++model.nextNumber;
  }
  void run(const Model &model, Edited &real) const final {
    edit(real, in(model.now), model.nextNumber);
    RC_ASSERT(real.layout() == nextState(model).now);
  }
  void show(std::ostream &os) const final {
    os << name() << ' ' << rc::toString(picks);
  }
};

struct Create : Edit {
  const char *name() const override { return "create"; }
  void edit(Model &model, Places at) const override {
    model.now[at.block].insert(model.now[at.block].begin() + at.index,
                               model.nextNumber);
  }
  void edit(Edited &real, Places at, int number) const override {
    real.rewriter.setInsertionPoint(real.block(at.block),
                                    real.at(at.block, at.index));
    real.create(number);
  }
};

struct Modify : Edit {
  bool cancels = anyIndex() % 3 == 2;
  const char *name() const override { return cancels ? "cancel" : "modify"; }
  bool fits(const Model &model, Places at) const override {
    return isLiveOp(model, at);
  }
  void edit(Model &model, Places at) const override {
    if (!cancels)
      model.now[at.block][at.index] = model.nextNumber;
  }
  void edit(Edited &real, Places at, int number) const override {
    Operation *op = &*real.at(at.block, at.index);
    real.editor.startModification(op);
    op->setAttr("n", real.rewriter.getIndexAttr(number));
    if (cancels)
      real.editor.cancelModification(op);
    else
      real.editor.finalizeModification(op);
  }
};

struct Erase : Edit {
  const char *name() const override { return "erase"; }
  bool fits(const Model &model, Places at) const override {
    return isLiveOp(model, at);
  }
  void edit(Model &model, Places at) const override {
    model.now[at.block][at.index] *= -1;
  }
  void edit(Edited &real, Places at, int) const override {
    real.editor.eraseOp(&*real.at(at.block, at.index));
  }
};

struct Move : Edit {
  const char *name() const override { return "move"; }
  bool fits(const Model &model, Places at) const override {
    return isLiveOp(model, at) &&
           (at.block != at.otherBlock || at.index != at.otherIndex);
  }
  void edit(Model &model, Places at) const override {
    std::vector<int> &from = model.now[at.block],
                     &to = model.now[at.otherBlock];
    int moved = std::exchange(from[at.index], 0);
    to.insert(to.begin() + at.otherIndex, moved);
    llvm::erase(from, 0);
  }
  void edit(Edited &real, Places at, int) const override {
    real.rewriter.moveOpBefore(&*real.at(at.block, at.index),
                               real.block(at.otherBlock),
                               real.at(at.otherBlock, at.otherIndex));
  }
};

struct Split : Edit {
  const char *name() const override { return "split"; }
  void edit(Model &model, Places at) const override {
    std::vector<int> tail(model.now[at.block].begin() + at.index,
                          model.now[at.block].end());
    model.now[at.block].resize(at.index);
    model.now.insert(model.now.begin() + at.block + 1, tail);
  }
  void edit(Edited &real, Places at, int) const override {
    real.rewriter.splitBlock(real.block(at.block), real.at(at.block, at.index));
  }
};

struct Inline : Edit {
  const char *name() const override { return "inline"; }
  bool fits(const Model &, Places at) const override {
    return at.block != at.otherBlock;
  }
  void edit(Model &model, Places at) const override {
    std::vector<int> &to = model.now[at.otherBlock];
    to.insert(to.begin() + at.otherIndex, model.now[at.block].begin(),
              model.now[at.block].end());
    model.now.erase(model.now.begin() + at.block);
  }
  void edit(Edited &real, Places at, int) const override {
    real.editor.moveAllOps(real.block(at.block), real.block(at.otherBlock),
                           real.at(at.otherBlock, at.otherIndex));
    real.editor.eraseBlock(real.block(at.block));
  }
};

struct MoveBlock : Edit {
  const char *name() const override { return "move block"; }
  bool fits(const Model &, Places at) const override {
    return at.otherBlock < at.block;
  }
  void edit(Model &model, Places at) const override {
    auto first = model.now.begin();
    std::rotate(first + at.otherBlock, first + at.block, first + at.block + 1);
  }
  void edit(Edited &real, Places at, int) const override {
    real.rewriter.moveBlockBefore(real.block(at.block),
                                  real.block(at.otherBlock));
  }
};

struct Save : Edit {
  const char *name() const override { return "save"; }
  void edit(Model &model, Places) const override {
    model.saved.push_back(model.now);
  }
  void edit(Edited &real, Places, int) const override {
    real.saved.push_back(real.editor.checkpoint());
  }
};

struct RollBack : Edit {
  const char *name() const override { return "roll back"; }
  bool fits(const Model &model, Places) const override {
    return !model.saved.empty();
  }
  void edit(Model &model, Places) const override {
    model.now = model.saved.back();
    model.saved.pop_back();
  }
  void edit(Edited &real, Places, int) const override {
    RC_ASSERT(succeeded(real.editor.rollBack(real.saved.back())));
    real.saved.pop_back();
  }
};

TEST(Journal, AgreesWithItsModel) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  EXPECT_TRUE(holds([&] {
    Edited real(&context);
    rc::state::check(
        Model(), real,
        rc::state::gen::execOneOfWithArgs<Create, Modify, Erase, Move, Move,
                                          Split, Inline, MoveBlock, Save,
                                          RollBack>());
  }));
}

} // namespace
} // namespace plumb::test
