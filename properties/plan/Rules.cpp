#include "properties/plan/Rules.h"

#include "properties/ir/Legality.h"
#include "properties/ir/ThroughCasts.h"

namespace plumb::oracle {

static bool endsPlan(Action action) {
  return llvm::is_contained({Action::Inline, Action::Forward, Action::Alias,
                             Action::Fold, Action::Constant, Action::Erase,
                             Action::Decline, Action::Misuse},
                            action);
}

static bool leavesAUser(const Script &script) {
  return script.has(Action::Tap) || script.has(Action::Redirect) ||
         script.has(Action::RedirectIf) || script.has(Action::Split);
}

/// Whether the user has gone, or the conversion has failed, by the time that it
/// would miss the definition.
static bool goesWith(Operation *user, Operation *definition) {
  bool goes = false;
  for (Operation *op = user;; op = op->getParentOp()) {
    Script script(op);
    goes = !scn::isSealed(op) && (goes || script.has(Action::Erase) ||
                                  (script.isStuck && op == user));
    if (op->getBlock() == definition->getBlock())
      return goes;
    goes &=
        findReachableBlocks(*op->getParentRegion()).contains(op->getBlock());
    if (op->getParentRegion() == definition->getParentRegion())
      return goes;
  }
}

/// The values that `value` may be replaced by, among those of the input.
static ValueRange forwardedFrom(Value value) {
  Operation *op = value.getDefiningOp();
  Operation *owner = op ? op : value.getParentBlock()->getParentOp();
  Script script(owner);
  if (scn::YieldOp yield = scn::inlinableYield(owner);
      yield && script.has(Action::Inline))
    return op ? yield->getOperands() : owner->getOperands();
  return op && script.forwards() ? op->getOperands() : ValueRange();
}

namespace {
class RuleChecker {
public:
  explicit RuleChecker(const scn::Plan &plan) : plan(plan) {}

  /// Returns the broken rule, or nothing.
  StringRef check(Operation *op) {
    if (!(isa_and_present<scn::ScnDialect>(op->getDialect()) && !isCast(op)) &&
        !(isFunction(op) && !op->getParentOp()->getParentOp()))
      return "it is not an op that a scenario starts with";
    if (isFunction(op) && !plan.converters.empty() &&
        !plan.converters.begin()->second.refuses.empty())
      return "the first converter, which functions get, refuses types";
    if (!isUnique(op))
      return "its location, or that of a block argument, is not unique";
    Script script(op);
    if (!isInOrder(op))
      return "its steps are in an order that is not allowed";
    if (script.has(Action::Erase) &&
        (leavesAUser(script) ||
         !llvm::all_of(op->getUsers(),
                       [&](Operation *user) { return goesWith(user, op); })))
      return "it is erased, but a user may stay";
    if (script.forwards() || script.has(Action::Inline))
      if (llvm::any_of(op->getResults(),
                       [&](Value result) { return forwardsInCycle(result); }))
        return "it would be replaced by itself";
    if (llvm::any_of(script.steps, [&](const scn::PlanStep &step) {
          return !step.converter.empty() &&
                 !plan.converters.at(step.converter).refuses.empty();
        }))
      return "only a step that tries may have a converter that refuses types";
    if (!plan.rollback && needsRollback(op, script))
      return "it needs rollback, which is off";
    if (script.has(Action::Split) && endsUpInGraphRegion(op))
      return "it would split a graph region";
    if (script.has(Action::Inline) && !inliningKeepsTypes(op))
      return "inlining it would change types";
    if (!llvm::all_of(op->getRegions(), [&](Region &region) {
          return branchesAgree(region, script);
        }))
      return "the branches in its region disagree on their converter";
    return {};
  }

private:
  bool isUnique(Operation *op) {
    bool unique = locations.insert(op->getLoc()).second;
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (Value argument : block.getArguments())
          unique &= locations.insert(argument.getLoc()).second;
    return unique;
  }

  static bool isInOrder(Operation *op) {
    bool isFirst = true, intact = true, ended = false, mayConvert = true;
    for (Attribute text : scn::stepsOf(op)) {
      scn::PlanStep step = *scn::parseStep(text);
      if (ended || (mustComeFirst(step.action) && !isFirst) ||
          (needsRegionsIntact(step.action) && !intact) ||
          (step.action == Action::Signature && !mayConvert) ||
          (step.action == Action::Misuse && step.isTry))
        return false;
      if (step.isTry)
        continue;
      isFirst = false;
      intact &= !legalizesNested(step.action);
      mayConvert &=
          step.action != Action::Signature && step.action != Action::Clone;
      ended = endsPlan(step.action);
    }
    return true;
  }

  bool forwardsInCycle(Value value) {
    if (auto [found, isNew] = isOpen.try_emplace(value, true); !isNew)
      return found->second;
    if (llvm::any_of(forwardedFrom(value),
                     [&](Value next) { return forwardsInCycle(next); }))
      return true;
    return isOpen[value] = false;
  }

  static bool needsRollback(Operation *op, const Script &script) {
    if (llvm::any_of(script.tries, [](const scn::PlanStep &step) {
          return step.action != Action::Decline;
        }))
      return true;
    if (!script.isStuck || script.has(Action::Misuse))
      return false;
    if (!script.steps.empty() && script.steps.front().action != Action::Decline)
      return true;
    while ((op = op->getParentOp()))
      if (Script(op).mayLegalizeNested())
        return true;
    return false;
  }

  static bool inliningKeepsTypes(Operation *op) {
    scn::YieldOp yield = scn::inlinableYield(op);
    return !yield ||
           (llvm::equal(yield->getOperandTypes(), op->getResultTypes()) &&
            llvm::equal(yield->getBlock()->getArgumentTypes(),
                        op->getOperandTypes()));
  }

  static bool branchesAgree(Region &region, const Script &parent) {
    SmallVector<StringRef> converters;
    for (Block &block : region) {
      if (block.empty() || !isa<scn::BranchOp>(block.back()))
        continue;
      Script script(&block.back());
      if (script.steps.size() > 1)
        return false;
      if (!script.isStuck)
        converters.push_back(script.steps.empty() ? ""
                                                  : script.steps[0].converter);
    }
    for (const scn::PlanStep &step : parent.steps)
      if (step.action == Action::Signature && !step.converter.empty() &&
          !converters.empty())
        converters.push_back(step.converter);
    return llvm::all_equal(converters);
  }

  const scn::Plan &plan;
  DenseSet<Location> locations;
  DenseMap<Value, bool> isOpen;
};
} // namespace

std::optional<Remark> findBrokenRule(Operation *root, const scn::Plan &plan) {
  RuleChecker checker(plan);
  std::optional<Remark> broken;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    StringRef rule = op == root ? "" : checker.check(op);
    if (rule.empty())
      return WalkResult::advance();
    broken = {positionOf(op->getLoc()),
              llvm::formatv("'{0}' breaks the rules of scenarios: {1}",
                            nameOf(op), rule)};
    return WalkResult::interrupt();
  });
  return broken;
}

} // namespace plumb::oracle
