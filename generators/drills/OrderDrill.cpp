// Random patterns and a random target, held to the course that OrderModel.h
// predicts.
#include "generators/drills/OrderModel.h"
#include "mlir/IR/BuiltinOps.h"
#include "scenario/Plan.h"
#include "llvm/ADT/ScopeExit.h"

#include <deque>

namespace plumb::drill {
namespace {

using Action = ConversionTarget::LegalizationAction;
using Root = Recipe::Root;

Legality pickLegality(gen::Choices &choices) {
  Legality legality;
  if (choices.chance(12))
    return legality;
  legality.action = choices.pick(std::array{Action::Legal, Action::Illegal,
                                            Action::Dynamic, Action::Dynamic});
  bool seals = legality.action != Action::Illegal && choices.chance(50);
  for (unsigned mark : llvm::seq(markCount)) {
    legality.recursive[mark] = seals && choices.chance(50);
    for (std::optional<bool> &answer : legality.dynamic[mark])
      if (choices.chance(70))
        answer = choices.chance(mark == 0 ? 20 : 80);
  }
  return legality;
}

Recipe pickRecipe(Drill &drill, bool mayBeRootless) {
  gen::Choices &choices = drill.choices;
  Recipe recipe{mayBeRootless && choices.chance(40)
                    ? choices.pick(std::array{Root::Any, Root::Isolated})
                    : Root::Kind,
                choices.below(constantKind), choices.below(3),
                choices.chance(30)};
  if (choices.chance(5))
    recipe.benefit.reset();
  auto pickKind = [&] {
    return recipe.kind + choices.below(constantKind - recipe.kind);
  };
  auto add = [&](Effect::Verb verb) {
    recipe.effects.push_back({verb, pickKind(), choices.below(markCount)});
  };
  while (choices.chance(40))
    recipe.generated.push_back(pickKind());
  if (choices.chance(20))
    add(Effect::Descend);
  if (choices.chance(25))
    add(Effect::Create);
  add(choices.pick(std::array{Effect::Mark, Effect::Mark, Effect::Replace,
                              Effect::Replace, Effect::Erase, Effect::Fail}));
  if (recipe.effects.back().verb == Effect::Mark && choices.chance(30))
    add(choices.pick(std::array{Effect::Create, Effect::Create, Effect::Fail}));
  return recipe;
}

/// Stock breaks some ties by the order of a hash table.
bool tiesByChance(const Recipe &one, const Recipe &other) {
  return one.benefit == other.benefit &&
         (one.root == Root::Isolated || other.root == Root::Isolated ||
          !one.generated.empty() || !other.generated.empty());
}

Setup pickSetup(Drill &drill) {
  gen::Choices &choices = drill.choices;
  using Folding = DialectConversionFoldingMode;
  Setup setup{choices.pick(std::array{Mode::Partial, Mode::Partial, Mode::Full,
                                      Mode::Analysis}),
              choices.pick(std::array{Folding::BeforePatterns, Folding::Never,
                                      Folding::AfterPatterns}),
              drill.rollback};
  for (Legality &legality : setup.legality)
    legality = pickLegality(choices);
  bool mayBeRootless = choices.chance(35);
  for (unsigned count = 2 + choices.count(9, 5); count > 0; --count) {
    Recipe recipe = pickRecipe(drill, mayBeRootless);
    if (drill.beyondStock ||
        llvm::none_of(setup.recipes, std::bind_front(tiesByChance, recipe)))
      setup.recipes.push_back(std::move(recipe));
  }
  if (mayBeRootless)
    setup.isolatedOps = llvm::count_if(
        drill.context->getRegisteredOperations(), [](OperationName name) {
          return name.hasTrait<OpTrait::IsIsolatedFromAbove>();
        });

  setup.nodes.push_back({0});
  for (unsigned id : llvm::seq_inclusive(1U, 1 + choices.count(5))) {
    Node node{choices.below(constantKind), choices.chance(30)};
    // After a fold in place, stock tries the patterns twice.
    if (node.kind == 0 && choices.chance(50))
      node.fold = drill.beyondStock && choices.chance(50)
                      ? Node::Fold::InPlace
                      : Node::Fold::Constant;
    node.name = id;
    node.parent = choices.extra(2) != 0 ? id - 1 : choices.below(id);
    setup.nodes[node.parent].children.push_back(id);
    setup.nodes.push_back(std::move(node));
  }
  if (choices.chance(70))
    setup.roots = {0};
  else if (drill.beyondStock && choices.chance(50))
    setup.roots.assign(
        llvm::to_vector(llvm::seq<unsigned>(1, setup.nodes.size())));
  else
    setup.roots.assign(setup.nodes[0].children);
  choices.shuffle(MutableArrayRef(setup.roots));
  setup.roots.truncate(setup.roots.size() - choices.below(setup.roots.size()));
  return setup;
}

void tell(Drill &drill, const Setup &setup) {
  drill.tell("mode ", setup.mode, ", folding ", setup.folding, ", roots ",
             setup.roots);
  for (auto [kind, legality] : llvm::enumerate(setup.legality))
    drill.tell("kind ", kind, ": action ", legality.action, ", dynamic ",
               legality.dynamic, ", recursive ", legality.recursive);
  for (auto [index, recipe] : llvm::enumerate(setup.recipes)) {
    drill.tell(
        'P', index, " on ",
        std::array<std::string, 3>{join("kind ", recipe.kind), "isolated ops",
                                   "any op"}[static_cast<size_t>(recipe.root)],
        ": benefit ", recipe.benefit, ", generates ", recipe.generated,
        ", recurses ", recipe.recurses);
    for (Effect effect : recipe.effects)
      drill.tell("  ",
                 std::array{"create", "mark", "descend", "replace", "erase",
                            "fail"}[effect.verb],
                 ' ', effect.kind, '/', effect.mark);
  }
}

unsigned kindOf(Operation *op) {
  return isa<ModuleOp>(op) ? 0
                           : llvm::find(opKinds, op->getName().getStringRef()) -
                                 opKinds.begin();
}

/// As the model does.
std::string describe(Operation *op) {
  std::string text =
      join(numberOf(op, "name"), ':', kindOf(op), '/', numberOf(op, "mark"),
           scn::stepsOf(op).empty() ? "(" : "f(");
  for (Region &region : op->getRegions())
    for (Operation &child : region.getOps())
      text += describe(&child);
  return text + ")";
}

class Performance : RewriterBase::Listener {
public:
  Performance(Drill &drill, const Setup &setup)
      : drill(drill), setup(setup), trial(drill),
        module(drill.makeRoot({}, "builtin.module")), ops{*module} {
    for (const Node &node : llvm::drop_begin(setup.nodes))
      build(node);
    trial.target.addLegalOp<ModuleOp>();
    for (auto [name, legality] : llvm::zip(opKinds, setup.legality))
      addToTarget(OperationName(name, drill.context), legality);
    for (auto [index, recipe] : llvm::enumerate(setup.recipes))
      addPattern(index, recipe);
  }

  void compareWith(const Course &wanted) {
    drill.tell("the input is ", describe(*module));
    DenseSet<Operation *> unlegalized, legalizable;
    std::vector<std::string> reasons;
    auto noteReason = [&](Diagnostic &reason) {
      reasons.push_back(reason.str());
    };
    trial.config.listener = this;
    trial.config.notifyCallback = noteReason;
    trial.config.foldingMode = setup.folding;
    trial.config.unlegalizedOps = &unlegalized;
    trial.config.legalizableOps = &legalizable;
    bool succeeds = trial.run(
        llvm::map_to_vector(setup.roots, [&](unsigned id) { return ops[id]; }),
        setup.mode);

    drill.expect("calls of notifyPatternEnd", ended, begun);
    drill.expect("attempts", attempts, wanted.attempts);
    drill.expect("success", succeeds, wanted.succeeds);
    for (std::string &error : trial.errors)
      // Stock adds the op's text.
      if (!drill.beyondStock)
        error = StringRef(error).split(": \"").first.split(": %").first;
    drill.expect("errors", trial.errors, wanted.errors);
    if (wanted.illegalOp != 0 && !trial.errors.empty())
      drill.expect("the location of the error", trial.places.back(),
                   drill.line(wanted.illegalOp));
    drill.expect("output", describe(*module), wanted.tree);
    // Stock passes reasons on only in a build with assertions.
    if (drill.beyondStock) {
      drill.expect("reasons for the callback", reasons, givenReasons);
      drill.expect("reasons for the listener", heardReasons, givenReasons);
    }
    if (!succeeds)
      return;
    bool isAnalysis = setup.mode == Mode::Analysis;
    drill.expect("legalizableOps", namesOf(legalizable),
                 isAnalysis ? wanted.reported : std::vector<unsigned>());
    drill.expect("unlegalizedOps", namesOf(unlegalized),
                 isAnalysis ? std::vector<unsigned>() : wanted.reported);
  }

private:
  /// The set may hold what was freed, so this goes by address alone.
  std::vector<unsigned> namesOf(const DenseSet<Operation *> &set) const {
    std::vector<unsigned> names;
    for (Operation *op : set)
      names.push_back(llvm::find(ops, op) - ops.begin());
    llvm::sort(names);
    return names;
  }

  Operation *make(unsigned kind, unsigned mark, bool hasRegion) {
    Operation *op = drill.makeOp(opKinds[kind], drill.type(1), {}, hasRegion);
    op->setLoc(drill.line(nextName));
    setNumber(op, "name", nextName++);
    setNumber(op, "mark", mark);
    return op;
  }

  void build(const Node &node) {
    Operation *op = make(node.kind, node.mark, !node.children.empty());
    if (!node.children.empty())
      drill.addBlock(op->getRegion(0));
    if (node.fold != Node::Fold::None)
      scn::setSteps(
          op, StringAttr::get(drill.context, node.fold == Node::Fold::InPlace
                                                 ? "fold_in_place"
                                                 : "constant"));
    bodyOf(ops[node.parent]).push_back(op);
    ops.push_back(op);
  }

  void addToTarget(OperationName name, const Legality &legality) {
    if (legality.action == Action::Dynamic)
      trial.target.addDynamicallyLegalOp(name, [&](Operation *op) {
        return legality
            .dynamic[numberOf(op, "mark")][!scn::stepsOf(op).empty()];
      });
    else if (legality.action)
      trial.target.setOpAction(name, *legality.action);
    if (llvm::is_contained(legality.recursive, true))
      trial.target.markOpRecursivelyLegal(name, [&](Operation *op) {
        return legality.recursive[numberOf(op, "mark")];
      });
  }

  void addPattern(unsigned index, const Recipe &recipe) {
    auto body = [this, &recipe](Operation *op, ArrayRef<ValueRange>,
                                Rewriter &rewriter) {
      return success(++attemptCount <= attemptLimit &&
                     kindOf(op) != constantKind &&
                     llvm::all_of(recipe.effects, [&](Effect effect) {
                       return succeeded(perform(effect, op, rewriter));
                     }));
    };
    SmallVector<StringRef> generated =
        llvm::map_to_vector(recipe.generated, [](unsigned kind) -> StringRef {
          return opKinds[kind];
        });
    auto add = [&](auto... root) {
      trial.patterns.add<LambdaPattern>(
          names.emplace_back(join('P', index)), recipe.recurses, body, root...,
          recipe.benefit ? PatternBenefit(*recipe.benefit) : PatternBenefit(),
          drill.context, generated);
    };
    if (recipe.root == Root::Kind)
      add(opKinds[recipe.kind]);
    else if (recipe.root == Root::Any)
      add(LambdaPattern::MatchAnyOpTypeTag());
    else
      add(LambdaPattern::MatchTraitOpTypeTag(),
          TypeID::get<OpTrait::IsIsolatedFromAbove>());
  }

  LogicalResult perform(Effect effect, Operation *op, Rewriter &rewriter) {
    bool hasRegion = op->getNumRegions() != 0;
    switch (effect.verb) {
    case Effect::Create:
      rewriter.insert(make(effect.kind, effect.mark, /*hasRegion=*/false));
      break;
    case Effect::Mark:
      rewriter.modifyOpInPlace(op, [&] { setNumber(op, "mark", effect.mark); });
      break;
    case Effect::Descend:
      if (hasRegion && failed(rewriter.legalize(&op->getRegion(0))))
        return failure();
      if (!drill.beyondStock)
        rewriter.setInsertionPoint(op);
      break;
    case Effect::Replace: {
      Operation *heir =
          rewriter.insert(make(effect.kind, effect.mark, hasRegion));
      if (hasRegion)
        rewriter.inlineRegionBefore(op->getRegion(0), heir->getRegion(0),
                                    heir->getRegion(0).end());
      rewriter.replaceOp(op, heir);
      break;
    }
    case Effect::Erase:
      rewriter.eraseOp(op);
      break;
    case Effect::Fail:
      return rewriter.notifyMatchFailure(
          op, givenReasons.emplace_back(
                  join("reason ", attemptCount, " at ", op->getLoc())));
    }
    return success();
  }

  void notifyPatternBegin(const Pattern &pattern, Operation *op) override {
    ++begun;
    attempts.push_back(
        join(pattern.getDebugName(), " on ", numberOf(op, "name")));
  }
  void notifyPatternEnd(const Pattern &pattern, LogicalResult status) override {
    ++ended;
    attempts.push_back(join(pattern.getDebugName(), ' ', succeeded(status)));
  }
  void notifyMatchFailure(Location loc,
                          function_ref<void(Diagnostic &)> fill) override {
    Diagnostic reason(loc, DiagnosticSeverity::Remark);
    fill(reason);
    drill.expectThat("the location of a reason",
                     StringRef(reason.str()).ends_with(join(loc)));
    heardReasons.push_back(reason.str());
  }

  Drill &drill;
  const Setup &setup;
  std::deque<std::string> names;
  Trial trial;
  OwningOpRef<Operation *> module;
  /// The ops of the input, by name.
  SmallVector<Operation *> ops;
  unsigned nextName = 1, attemptCount = 0;
  unsigned begun = 0, ended = 0;
  std::vector<std::string> attempts, givenReasons, heardReasons;
};

} // namespace

void drillOrder(Drill &drill) {
  // A stream that has run out gives the same set-up for ever.
  for (unsigned triesLeft = 100; triesLeft != 0; --triesLeft) {
    Setup setup = pickSetup(drill);
    Course wanted = predict(setup);
    // Where the engine gives an error for that, stock aborts.
    if (wanted.needsRollback && !drill.rollback && !drill.beyondStock)
      continue;
    tell(drill, setup);
    // With a handler, as under --mlir-debug-counter, each attempt is an action.
    MLIRContext *context = drill.context;
    bool handles = drill.choices.extra() == 3 && !context->hasActionHandler();
    if (handles)
      context->registerActionHandler([](function_ref<void()> action,
                                        const tracing::Action &) { action(); });
    llvm::scope_exit restore([&] {
      if (handles)
        context->registerActionHandler(nullptr);
    });
    return Performance(drill, setup).compareWith(wanted);
  }
}

} // namespace plumb::drill
