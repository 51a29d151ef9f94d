// Runs random patterns on random CFGs under MLIR's greedy and walk drivers.

#include "generators/drills/AnnouncedIR.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "llvm/ADT/DepthFirstIterator.h"

namespace plumb::drill {
namespace {

/// What the pattern does to an op. The first is the end of its plan.
enum class Verb : uint8_t {
  None,
  Renew,
  Modify,
  Inline,
  EraseIfUnused,
  Forward,
  AwaitOperand,
  Count
};

/// An op's verbs are the digits of a number, the lowest first.
constexpr StringLiteral planName = "plan";
constexpr unsigned base = static_cast<unsigned>(Verb::Count);

Verb verbOf(Operation *op) {
  return static_cast<Verb>(numberOf(op, planName) % base);
}

bool matches(Operation *op) {
  switch (verbOf(op)) {
  case Verb::None:
    return false;
  case Verb::EraseIfUnused:
    return op->use_empty();
  case Verb::Forward:
    return op->getNumOperands() != 0;
  case Verb::AwaitOperand:
    return llvm::all_of(op->getOperands(), [](Value operand) {
      return isa<BlockArgument>(operand) ||
             verbOf(operand.getDefiningOp()) == Verb::None;
    });
  default:
    return true;
  }
}

struct PlayVerb : RewritePattern {
  PlayVerb(Drill &drill, std::vector<unsigned> &offered)
      : RewritePattern("drill.step", /*benefit=*/1, drill.context),
        drill(drill), offered(offered) {
    setHasBoundedRewriteRecursion();
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    offered.push_back(numberOf(op, "id"));
    if (!matches(op))
      return failure();
    Verb verb = verbOf(op);
    unsigned rest = numberOf(op, planName) / base;
    if (verb == Verb::EraseIfUnused) {
      rewriter.eraseOp(op);
    } else if (verb == Verb::Forward) {
      rewriter.replaceOp(op, op->getOperand(0));
    } else if (verb == Verb::Modify || verb == Verb::AwaitOperand) {
      rewriter.modifyOpInPlace(op, [&] { setNumber(op, planName, rest); });
    } else {
      if (verb == Verb::Inline && op->getNumRegions() != 0 &&
          op->getRegion(0).hasOneBlock()) {
        rewriter.eraseOp(&bodyOf(op).back());
        rewriter.inlineBlockBefore(&bodyOf(op), op);
      }
      Operation *next =
          drill.makeOp("drill.step", op->getResultTypes(), op->getOperands());
      setNumber(next, planName, rest);
      rewriter.replaceOp(op, rewriter.insert(next));
    }
    return success();
  }

  Drill &drill;
  std::vector<unsigned> &offered;
};

struct Program {
  explicit Program(Drill &drill)
      : drill(drill), choices(drill.choices),
        root(drill.makeOp("scn.isolated", {}, {}, 1)) {
    fill(root->getRegion(0), {}, 0);
    drill.tell("the IR is ", **root);
  }

  /// The entry block dominates all others.
  void fill(Region &region, SmallVector<Value> visible, unsigned depth) {
    SmallVector<Block *> blocks;
    for (unsigned left = 1 + choices.streak(45); left != 0; --left)
      blocks.push_back(drill.addBlock(region));
    for (Block *block : blocks) {
      size_t outer = visible.size();
      for (unsigned left = choices.streak(depth == 0 ? 80 : 55); left != 0;
           --left)
        visible.push_back(addStep(*block, visible, depth));
      SmallVector<Block *> successors;
      for (unsigned left = blocks.size() == 1 ? 0 : choices.count(3); left != 0;
           --left)
        successors.push_back(choices.pick(ArrayRef(blocks).drop_front()));
      drill.addBranch(*block, successors);
      if (!block->isEntryBlock())
        visible.truncate(outer);
    }
  }

  Value addStep(Block &block, const SmallVector<Value> &visible,
                unsigned depth) {
    SmallVector<Value> operands;
    for (unsigned left = visible.empty() ? 0 : choices.count(3); left != 0;
         --left)
      operands.push_back(choices.pick(visible));
    Operation *op =
        drill.append(block, "drill.step", drill.type(32), operands,
                     depth < 3 + choices.extra(1) && choices.chance(20)
                         ? 1 + choices.extra(1)
                         : 0);
    setNumber(op, planName, choices.below(size_t{base} * base * base));
    setNumber(op, "id", ++lastId);
    for (Region &region : op->getRegions())
      fill(region, visible, depth + 1);
    return op->getResult(0);
  }

  FrozenRewritePatternSet patterns() {
    RewritePatternSet set(drill.context);
    set.add<PlayVerb>(drill, offered);
    return set;
  }

  Drill &drill;
  gen::Choices &choices;
  OwningOpRef<Operation *> root;
  unsigned lastId = 0;
  /// The ops that the pattern was tried on. One that a pattern made is 0.
  std::vector<unsigned> offered;
};

/// In post-order. Neither driver promises to visit an unreachable block.
void walkReachable(Operation *op, function_ref<void(Operation *)> visit) {
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    llvm::SmallPtrSet<Block *, 8> reachable(llvm::from_range,
                                            llvm::depth_first(&region.front()));
    for (Block &block : region)
      if (reachable.contains(&block))
        for (Operation &nested : block)
          walkReachable(&nested, visit);
  }
  visit(op);
}

} // namespace

void drillGreedy(Drill &drill) {
  Program program(drill);
  AnnouncedIR announced(drill, *program.root);
  GreedyRewriteConfig config;
  config.setListener(&announced)
      .setMaxIterations(GreedyRewriteConfig::kNoLimit)
      .setUseTopDownTraversal(drill.choices.chance(50))
      .setRegionSimplificationLevel(drill.choices.chance(50)
                                        ? GreedySimplifyRegionLevel::Normal
                                        : GreedySimplifyRegionLevel::Disabled);
  bool anyMatches = false, changed = false;
  walkReachable(*program.root,
                [&](Operation *op) { anyMatches |= matches(op); });
  drill.expectThat("the driver converges",
                   succeeded(applyPatternsGreedily(
                       *program.root, program.patterns(), config, &changed)));
  drill.expectThat("a change is reported", changed || !anyMatches);
  announced.compare();
  walkReachable(*program.root, [&](Operation *op) {
    drill.expect("an op that matches is left", matches(op), false);
  });
}

void drillWalk(Drill &drill) {
  Program program(drill);
  AnnouncedIR announced(drill, *program.root);
  std::vector<unsigned> wanted;
  walkReachable(*program.root, [&](Operation *op) {
    if (op->hasAttr("id"))
      wanted.push_back(numberOf(op, "id"));
  });
  walkAndApplyPatterns(*program.root, program.patterns(), &announced);
  // Each op is visited once, so one that still matches came to match after its
  // turn.
  drill.expect("the ops that are visited", program.offered, wanted);
  announced.compare();
}

} // namespace plumb::drill
