#include "generators/scenarios/Planner.h"

#include "llvm/ADT/Sequence.h"

namespace plumb::gen {
using llvm::StringRef;
using scn::Action;

static constexpr Width tier = 10;
/// The converter that fails on a type. Only steps that try may have it.
static constexpr StringRef refuser = "R";

Planner::Planner(Choices &choices, const GeneratorOptions &options,
                 Sketch &sketch, Shapes &shapes)
    : choices(choices), sketch(sketch), shapes(shapes),
      drops(choices.chance(35)), beyondStock(choices.chance(30)),
      tries(choices.chance(35)), getsStuck(choices.chance(14)),
      sometimesNoConverter(choices.chance(60)),
      typeCount(1 + choices.below(4)) {
  sketch.rollback =
      options.rollback.value_or(!choices.chance(35) || !compat::hasRollbackOff);
  shapes.add(Shape::RollbackOff, !sketch.rollback);
  planSettings();
  for (size_t action : llvm::seq(actions.size()))
    actions[action] =
        choices.chance(50) && isAvailable(static_cast<Action>(action));
  // With rollback off, a stuck op may not be cloned or fail a pattern around
  // it.
  getsStuck &=
      sketch.rollback || (!enabled(Action::Clone) &&
                          !enabled(Action::Descend) && !enabled(Action::Peek));

  misuses = getsStuck && choices.chance(35);

  bool oneToMany = choices.chance(60), unbuildable = choices.chance(10);
  unsigned count = choices.chance(92) ? 1 + choices.below(3) : 0;
  for (unsigned index : llvm::seq(count))
    planConverter(StringRef("ABC").substr(index, 1), oneToMany, unbuildable);
  converterCount = count;
  if (tries && count > 0 && choices.chance(40)) {
    planConverter(refuser, oneToMany, /*unbuildable=*/false);
    // Stock mistakes the refusal of a rule that looks at values for a drop.
    sketch.converters.back().byValue = false;
    sketch.converters.back().refuses.push_back(pickWidth());
  }
  shapes.add(Shape::SeveralConverters, count > 1);
  shapes.add(Shape::NoConverter, count == 0);
}

void Planner::planSettings() {
  if (choices.chance(40))
    sketch.mode = choices.chance(12) ? "analysis" : "full";
  shapes.add(Shape::FullConversion, sketch.mode == "full");
  shapes.add(Shape::Analysis, sketch.mode == "analysis");

  auto sometimes = [&](unsigned percent,
                       std::initializer_list<StringRef> settings) {
    if (!choices.chance(percent))
      return false;
    sketch.settings.push_back(choices.pick(settings));
    return true;
  };
  if (compat::hasFoldingModes)
    sometimes(20, {"folding = \"after\"", "folding = \"never\""});
  sometimes(15, {"rooted = true"});
  // Each pattern that fails to match costs a check of the whole IR.
  sometimes(85, {"one_pattern = true"});
  // Compiling the PDL takes as long as ten scenarios.
  if (choices.chance(30))
    sometimes(1, {"pdl = true"});
  if (!sometimes(20, {"legality = \"dialect\""}))
    seals = sometimes(40, {"legality = \"op\""}) && choices.chance(60);
  shapes.add(Shape::CastsLeftUnbuilt, sometimes(10, {"build_casts = false"}));
  shapes.add(Shape::ErasedWithoutDriver,
             sometimes(6, {"erase_copy = \"op\"", "erase_copy = \"block\"",
                           "erase_copy = \"greedy\""}));
}

bool Planner::pickSealed() {
  bool sealed = seals && choices.chance(30);
  shapes.add(Shape::SealedOp, sealed);
  return sealed;
}

void Planner::planConverter(StringRef name, bool oneToMany, bool unbuildable) {
  SketchConverter &converter = sketch.converters.emplace_back();
  converter.name = name;
  converter.byValue = choices.chance(15);
  for (Width base : {Width{0}, tier}) {
    for (Width digit : llvm::seq_inclusive(1U, typeCount)) {
      if (!choices.chance(base == 0 ? 75 : 30))
        continue;
      unsigned count =
          oneToMany && choices.chance(40) ? 2 + choices.count(2, 5) : 1;
      llvm::SmallVector<Width, 3> widths;
      while (widths.size() < count)
        widths.push_back(base + tier +
                         (choices.chance(25) ? 1 + choices.below(4) : digit));
      converter.rules.emplace_back(base + digit, widths);
      shapes.add(count == 1 ? Shape::OneToOneType : Shape::OneToManyType);
    }
  }
  if (drops && choices.chance(80)) {
    converter.rules.push_back({droppable, {}});
    shapes.add(Shape::DroppedType);
  }
  if (unbuildable) {
    if (choices.chance(50))
      converter.noTarget.push_back(tier + 1 + choices.below(typeCount));
    else
      converter.noSource.push_back(pickWidth());
    shapes.add(Shape::UnbuildableCast);
  }
}

Width Planner::pickLastingWidth() {
  Width digit = 1 + choices.below(typeCount);
  return choices.chance(12) ? tier + digit : digit;
}

Width Planner::pickWidth() {
  return drops && choices.chance(25) ? droppable : pickLastingWidth();
}

StringRef Planner::pickConverter() {
  if (sketch.converters.empty() || (sometimesNoConverter && choices.chance(30)))
    return {};
  return sketch.converters[choices.below(converterCount)].name;
}

bool Planner::changesType(const Steps &steps, Width width) const {
  return llvm::any_of(sketch.converters, [&](const SketchConverter &converter) {
    return llvm::is_contained(llvm::make_first_range(converter.rules), width) &&
           llvm::any_of(steps, [&](const scn::PlanStep &step) {
             return !step.isTry && step.converter == converter.name;
           });
  });
}

bool Planner::allowBeyondStock() {
  if (!sketch.rollback)
    return true;
  sketch.beyondStock |= beyondStock;
  shapes.add(Shape::BeyondStock, beyondStock);
  return beyondStock;
}

std::optional<Action> Planner::pickEnding(bool hasRegions) {
  Action ending =
      hasRegions
          ? choices.pick(std::array{Action::Erase, Action::Inline,
                                    Action::Inline, Action::Forward})
          : choices.pick(std::array{
                Action::Erase, Action::Erase, Action::Forward, Action::Forward,
                Action::Alias, Action::Fold, Action::Constant});
  if (enabled(ending) && choices.chance(70))
    return ending;
  return std::nullopt;
}

void Planner::addStep(Steps &steps, Action action, StringRef converter) {
  // With rollback off, a pattern may fail only before its first change.
  if (tries && choices.chance(35)) {
    bool halfway = sketch.rollback && choices.chance(75);
    bool refuses =
        sketch.converters.size() > converterCount && choices.chance(40);
    steps.push_back({halfway ? action : Action::Decline,
                     refuses ? refuser : pickConverter(), /*isTry=*/true});
    shapes.add(Shape::FailsHalfway, halfway);
  }
  steps.push_back({action, converter});
}

bool Planner::fits(Action action, const SketchOp &op,
                   Surroundings around) const {
  auto follows = [&](auto test) {
    return llvm::any_of(
        op.steps, [&](const scn::PlanStep &step) { return test(step.action); });
  };
  if ((mustComeFirst(action) && !op.steps.empty()) ||
      (needsRegionsIntact(action) && follows(scn::legalizesNested)))
    return false;
  switch (action) {
  // The next three actions leave a user behind, of the op's operands or of the
  // new results.
  case Action::Tap:
  case Action::Redirect:
  case Action::RedirectIf:
    return !op.erased;
  case Action::Split:
    return !op.erased && around.canSplit;
  // Converting a block twice would leave its branches behind.
  case Action::Signature:
    return !follows([](Action earlier) {
      return earlier == Action::Signature || earlier == Action::Clone;
    });
  default:
    return true;
  }
}

void Planner::planSteps(SketchOp &op, unsigned links,
                        std::optional<Action> ending, Surroundings around) {
  // Dropping a value that has replaced another is beyond stock.
  bool mayDrop =
      llvm::any_of(op.results, [](Val val) { return val.width == droppable; });
  if (mayDrop && links + ending.has_value() > 1 && !allowBeyondStock())
    links = ending ? 0 : 1;

  bool argumentsPending = false;
  for (; links > 0; --links) {
    llvm::SmallVector<Action> candidates{Action::Replace};
    for (Action action :
         {Action::Expand, Action::Pick, Action::Tap, Action::Split,
          Action::Lookup, Action::Move, Action::Cancel, Action::Modify,
          Action::FoldInPlace, Action::Redirect, Action::RedirectIf,
          Action::RedirectAndErase})
      if (enabled(action) && fits(action, op, around))
        candidates.push_back(action);
    for (Action action : {Action::Signature, Action::Signature, Action::Bind,
                          Action::Rebuild, Action::Shuffle, Action::Prune,
                          Action::Clone, Action::Descend, Action::Peek})
      if (around.hasRegions && enabled(action) && fits(action, op, around))
        candidates.append(3, action);
    // Each expansion multiplies the ops that take the remaining steps.
    if (links > 3)
      llvm::erase(candidates, Action::Expand);

    Action action = choices.pick(candidates);
    bool isBeyond = action == Action::RedirectAndErase ||
                    (argumentsPending &&
                     (action == Action::Clone || legalizesNested(action)));
    if (isBeyond && !allowBeyondStock())
      action = Action::Replace;
    argumentsPending |= action == Action::Signature ||
                        action == Action::Descend || action == Action::Bind ||
                        action == Action::Rebuild;
    addStep(op.steps, action,
            action == Action::Signature && around.branchConverter
                ? *around.branchConverter
                : pickConverter());
  }

  if (getsStuck && (sketch.rollback || op.steps.empty()) && choices.chance(8)) {
    // Stock checks for none of the misuses, in either mode.
    if (misuses) {
      sketch.beyondStock = true;
      op.steps.push_back({Action::Misuse});
    } else {
      op.steps.push_back({Action::Decline, pickConverter(), /*isTry=*/true});
    }
    shapes.add(Shape::StuckOp);
  } else if (ending) {
    addStep(op.steps, *ending, pickConverter());
  }
}

} // namespace plumb::gen
