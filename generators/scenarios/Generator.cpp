#include "generators/scenarios/Generator.h"

#include "generators/scenarios/ControlFlow.h"
#include "generators/scenarios/Drills.h"
#include "generators/scenarios/GraphRegion.h"
#include "generators/scenarios/Planner.h"
#include "generators/scenarios/TuplePrograms.h"
#include "llvm/ADT/Sequence.h"

namespace plumb::gen {
using scn::Action;
namespace {

/// What an op may use and do at some point of a block.
struct Scope {
  llvm::SmallVector<Val, 16> visible;
  unsigned depth = 0;
  bool canSplit = false;

  void hideDoomed() { llvm::erase_if(visible, std::mem_fn(&Val::doomed)); }
};

/// Builds the IR from the outside in. Operands come from what is visible at
/// that point, so every use is dominated.
class Builder {
public:
  Builder(Choices &choices, const GeneratorOptions &options, Sketch &sketch,
          Scenario &scenario)
      : choices(choices), sketch(sketch), family(scenario.family),
        shapes(scenario.shapes), planner(choices, options, sketch, shapes),
        budget(2 +
               static_cast<int>(choices.count(choices.chance(70) ? 48 : 8))),
        flow{choices.chance(60), choices.chance(35), choices.chance(50)} {}

  void build() {
    Scope scope;
    if (family == Family::Graph && choices.chance(50)) {
      addOps(sketch.body, scope, budget);
      return entangle(sketch.body, choices, shapes);
    }
    SketchOp root;
    if (family != Family::Graph && choices.chance(15)) {
      Surroundings around;
      root.kind = SketchOp::Kind::Function;
      root.tag = choices.below(256);
      addRegions(root, Scope{{}, /*depth=*/1}, around);
      shapes.add(Shape::Function, root.kind == SketchOp::Kind::Function);
      return sketch.body.ops.push_back(std::move(root));
    }
    root.isolated = choices.chance(50);
    addRegionOp(sketch.body, scope, std::move(root));
  }

private:
  /// How many operands, results or block arguments there are.
  unsigned pickArity() { return choices.count(3, 14); }

  Val newValue(Width width) { return {nextId++, width}; }
  Vals newValues(unsigned count) {
    Vals values;
    while (values.size() < count)
      values.push_back(newValue(planner.pickWidth()));
    return values;
  }

  void append(SketchBlock &block, Scope &scope, SketchOp op) {
    --budget;
    if (choices.chance(15))
      op.tag = nextId++;
    for (Val &result : op.results)
      result.doomed = op.erased;
    scope.visible.append(op.results);
    block.ops.push_back(std::move(op));
  }

  /// Picks a visible value that `accept`s, or else defines one of `width`.
  Val use(SketchBlock &block, Scope &scope, Width width,
          llvm::function_ref<bool(Val)> accept) {
    llvm::SmallVector<Val, 16> candidates(
        llvm::make_filter_range(llvm::reverse(scope.visible), accept));
    // Recent values are favoured, so that some get several users.
    if (choices.chance(50))
      candidates.truncate(std::min<size_t>(candidates.size(), 2));
    if (!candidates.empty())
      return choices.pick(candidates);
    SketchOp definition;
    Val value = definition.results.emplace_back(newValue(width));
    planner.planSteps(definition, choices.below(2), std::nullopt,
                      {scope.canSplit});
    append(block, scope, std::move(definition));
    return value;
  }

  Val useAny(SketchBlock &block, Scope &scope, const SketchOp &user) {
    bool preferDoomed = user.erased && choices.chance(60) &&
                        llvm::any_of(scope.visible, std::mem_fn(&Val::doomed));
    Val value = use(block, scope, planner.pickLastingWidth(),
                    [&](Val val) { return val.doomed == preferDoomed; });
    // Forwarding a value that may be dropped is beyond stock.
    if (user.forwards && value.width == droppable &&
        !planner.allowBeyondStock())
      return use(block, scope, planner.pickLastingWidth(),
                 [](Val val) { return !val.doomed && val.width != droppable; });
    return value;
  }

  /// A result that replaces itself by `operand` mostly has its type.
  Val forwardedResult(Val operand) {
    return newValue(choices.chance(35) ? planner.pickLastingWidth()
                                       : operand.width);
  }

  unsigned pickLinkCount(std::optional<Action> ending) {
    if (ending == Action::Inline || ending == Action::Fold)
      return 0;
    return ending ? choices.streak(20)
                  : (choices.chance(65) ? 1 + choices.streak(30) : 0);
  }

  std::optional<Action> pickEnding(SketchOp &op, bool hasRegions) {
    std::optional<Action> ending = planner.pickEnding(hasRegions);
    op.erased = ending == Action::Erase;
    op.forwards = ending && !op.erased && ending != Action::Constant;
    return ending;
  }

  void addPlainOp(SketchBlock &block, Scope &scope) {
    SketchOp op;
    std::optional<Action> ending = pickEnding(op, /*hasRegions=*/false);
    unsigned operands = op.forwards             ? 1 + choices.streak(20)
                        : scope.visible.empty() ? 0
                                                : pickArity();
    while (op.operands.size() < operands)
      op.operands.push_back(useAny(block, scope, op));
    if (op.forwards)
      for (Val operand : op.operands)
        op.results.push_back(ending == Action::Fold ? newValue(operand.width)
                                                    : forwardedResult(operand));
    else
      op.results = newValues(choices.chance(75) ? 1 + choices.streak(20) : 0);
    planner.planSteps(op, pickLinkCount(ending), ending, {scope.canSplit});
    append(block, scope, std::move(op));
  }

  /// One value is replaced again and again, by new ops and by way of ops that
  /// forward it. Any link may have a user that stays.
  void addChain(SketchBlock &block, Scope &scope) {
    SketchOp head;
    Val last = head.results.emplace_back(newValue(planner.pickLastingWidth()));
    unsigned links = choices.streak(50);
    planner.planSteps(head, links, std::nullopt, {scope.canSplit});
    bool changesType = planner.changesType(head.steps, last.width);
    append(block, scope, std::move(head));

    unsigned forwarders =
        choices.chance(4) ? choices.streak(98) : choices.streak(55);
    bool keepsTypes = choices.chance(40), hasLiveLink = false;
    for (unsigned index : llvm::seq_inclusive(0U, forwarders)) {
      if (choices.chance(index == forwarders ? 85 : 25)) {
        SketchOp user;
        user.operands.push_back(last);
        planner.planSteps(user, choices.chance(40), std::nullopt, {});
        hasLiveLink |= user.steps.empty();
        append(block, scope, std::move(user));
      }
      if (index == forwarders)
        break;
      SketchOp link;
      link.forwards = true;
      link.operands.push_back(last);
      last = keepsTypes ? newValue(last.width) : forwardedResult(last);
      link.results.push_back(last);
      changesType |= last.width != link.operands.front().width;
      planner.planSteps(link, choices.streak(10),
                        choices.chance(50) ? Action::Alias : Action::Forward,
                        {scope.canSplit});
      append(block, scope, std::move(link));
    }
    if (links + forwarders < 2)
      return;
    shapes.add(Shape::Chain);
    shapes.add(Shape::LongChain, links + forwarders >= 10);
    shapes.add(Shape::ChainChangesType, changesType);
    shapes.add(Shape::ChainHasLiveLink, hasLiveLink);
  }

  void addOps(SketchBlock &block, Scope &scope, int count) {
    for (; count > 0 && budget > 0; --count) {
      bool nested = family == Family::Nested;
      if (nested && scope.depth < maxDepth && choices.chance(30)) {
        SketchOp op;
        op.isolated = choices.chance(30);
        shapes.add(Shape::NestedRegion);
        shapes.add(Shape::IsolatedRegion, op.isolated);
        addRegionOp(block, scope, std::move(op));
      } else if (choices.chance(family == Family::Chain ? 50
                                : nested                ? 8
                                                        : 0)) {
        addChain(block, scope);
      } else {
        addPlainOp(block, scope);
      }
    }
  }

  /// The outermost region gets most of the budget.
  int pickOpCount(const Scope &scope, unsigned blocks) {
    if (scope.depth > 1)
      return static_cast<int>(choices.below(blocks == 1 ? 6 : 3));
    return std::max(budget, 0) / static_cast<int>(blocks) +
           static_cast<int>(choices.below(2));
  }

  SketchBlock openBlock(Vals arguments) {
    return {nextId++, std::move(arguments), {}};
  }

  void addYield(SketchBlock &block, Scope &scope) {
    SketchOp yield;
    yield.kind = SketchOp::Kind::Yield;
    for (unsigned count = pickArity(); count > 0; --count)
      yield.operands.push_back(useAny(block, scope, yield));
    if (choices.chance(40))
      planner.addStep(yield.steps,
                      choices.chance(30) ? Action::Modify : Action::Replace,
                      planner.pickConverter());
    append(block, scope, std::move(yield));
  }

  SketchRegion makeOneBlock(Scope scope, bool isGraph) {
    SketchBlock block = openBlock(newValues(pickArity()));
    scope.visible.append(block.arguments);
    scope.canSplit = !isGraph;
    addOps(block, scope, pickOpCount(scope, 1));
    if (isGraph)
      entangle(block, choices, shapes);
    else
      addYield(block, scope);
    return {std::move(block)};
  }

  /// Every branch has the same converter, so all agree on what a block takes.
  SketchRegion makeCfg(const Scope &outer, llvm::StringRef converter) {
    ControlFlow graph(choices, flow);
    graph.describe(shapes);
    SketchRegion blocks;
    for (unsigned index : llvm::seq(graph.size())) {
      blocks.push_back(openBlock(newValues(pickArity())));
      shapes.add(Shape::BlockArguments,
                 index > 0 && !blocks.back().arguments.empty());
    }

    for (auto [index, block] : llvm::enumerate(blocks)) {
      Scope scope = outer;
      scope.canSplit = true;
      for (unsigned earlier : llvm::seq<unsigned>(index)) {
        if (!graph.dominates(earlier, index))
          continue;
        scope.visible.append(blocks[earlier].arguments);
        for (const SketchOp &op : blocks[earlier].ops)
          scope.visible.append(op.results);
      }
      // An op in an unreachable block may never be visited, and so not erased.
      if (!graph.isReachable(index))
        scope.hideDoomed();
      scope.visible.append(block.arguments);
      addOps(block, scope, pickOpCount(scope, graph.size() - index));
      if (graph.successors[index].empty())
        addYield(block, scope);
      else
        addBranch(block, scope, blocks, graph.successors[index], converter);
    }
    SketchRegion listed;
    for (unsigned index : graph.listing)
      listed.push_back(std::move(blocks[index]));
    return listed;
  }

  void addBranch(SketchBlock &block, Scope &scope, const SketchRegion &blocks,
                 llvm::ArrayRef<unsigned> targets, llvm::StringRef converter) {
    SketchOp branch;
    branch.kind = SketchOp::Kind::Branch;
    for (unsigned target : targets) {
      Vals passed;
      for (Val argument : blocks[target].arguments)
        passed.push_back(use(block, scope, argument.width, [&](Val val) {
          return !val.doomed && val.width == argument.width;
        }));
      branch.edges.push_back({blocks[target].id, passed});
    }
    if (!converter.empty() || choices.chance(30))
      planner.addStep(branch.steps,
                      planner.enabled(Action::Cancel) && choices.chance(30)
                          ? Action::Cancel
                          : Action::Replace,
                      converter);
    append(block, scope, std::move(branch));
  }

  /// The block takes the op's operands, and yields its results.
  SketchRegion makeInlinedBody(SketchOp &op, Scope scope) {
    SketchBlock block = openBlock({});
    for (Val operand : op.operands)
      block.arguments.push_back(newValue(operand.width));
    scope.visible.append(block.arguments);
    addOps(block, scope, pickOpCount(scope, 1));
    SketchOp yield;
    yield.kind = SketchOp::Kind::Yield;
    for (unsigned count = pickArity(); count > 0; --count)
      op.results.push_back(newValue(
          yield.operands.emplace_back(useAny(block, scope, op)).width));
    append(block, scope, std::move(yield));
    return {std::move(block)};
  }

  void addRegionOp(SketchBlock &block, Scope &scope, SketchOp op) {
    // Erasing the outermost op mostly wastes the scenario.
    op.sealed = planner.pickSealed();
    std::optional<Action> ending =
        !op.sealed && (scope.depth > 0 || choices.chance(15))
            ? pickEnding(op, /*hasRegions=*/true)
            : std::nullopt;
    unsigned operands =
        ending == Action::Forward ? 1 : choices.below(scope.depth > 0 ? 3 : 1);
    while (op.operands.size() < operands)
      op.operands.push_back(useAny(block, scope, op));

    Scope inner = scope;
    ++inner.depth;
    if (op.isolated)
      inner.visible.clear();
    // The ops inside are never visited, and so not erased.
    if (op.sealed)
      inner.hideDoomed();
    Surroundings around{scope.canSplit, /*hasRegions=*/true};
    if (ending == Action::Inline) {
      op.regions.push_back(makeInlinedBody(op, inner));
    } else {
      addRegions(op, inner, around);
      op.results = op.forwards ? Vals{forwardedResult(op.operands.front())}
                               : newValues(pickArity());
    }
    // What is hard about regions takes one step on top of another.
    if (!op.sealed)
      planner.planSteps(
          op, pickLinkCount(ending) + (ending ? 0 : choices.streak(35)), ending,
          around);
    append(block, scope, std::move(op));
  }

  void addRegions(SketchOp &op, const Scope &inner, Surroundings &around) {
    Family kind = family;
    if (family == Family::Nested)
      kind =
          choices.pick(std::array{Family::Chain, Family::Cfg, Family::Graph});
    if (kind == Family::Graph)
      op.kind = SketchOp::Kind::Graph;
    if (kind == Family::Cfg)
      around.branchConverter = planner.pickConverter();
    for (unsigned count =
             inner.depth > 1
                 ? 1 + (choices.chance(25) ? 1 + choices.count(2, 5) : 0)
                 : 1;
         count > 0; --count)
      op.regions.push_back(around.branchConverter
                               ? makeCfg(inner, *around.branchConverter)
                               : makeOneBlock(inner, kind == Family::Graph));
  }

  Choices &choices;
  Sketch &sketch;
  Family family;
  Shapes &shapes;
  Planner planner;
  /// About how many more ops to make.
  int budget;
  ControlFlow::Features flow;
  unsigned maxDepth = 4 + choices.extra(2);
  unsigned nextId = 0;
};

} // namespace

Scenario generateScenario(Choices &choices, const GeneratorOptions &options) {
  Scenario scenario{{}, choices.pick(options.families), {}};
  if (scenario.family == Family::Expansion)
    return generateTupleProgram(choices);
  if (scenario.family == Family::Drill || scenario.family == Family::Rewrite)
    return generateDrill(scenario.family, choices, options);
  Sketch sketch;
  Builder(choices, options, sketch, scenario).build();
  scenario.text = sketch.print();
  return scenario;
}

} // namespace plumb::gen
