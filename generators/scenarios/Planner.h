// Chooses a scenario's converters, and the steps of each op.
//
// Every plan keeps the rules that docs/scenarios.md lists. Features are
// switched on and off for each scenario, so that no frequent fault hides the
// others.
#pragma once

#include "generators/Choices.h"
#include "generators/scenarios/Scenario.h"
#include "generators/scenarios/Sketch.h"

namespace plumb::gen {

/// What the steps of an op must take into account.
struct Surroundings {
  bool canSplit = false;
  bool hasRegions = false;
  /// The converter of the branches in its regions, if they have any.
  std::optional<llvm::StringRef> branchConverter = {};
};

class Planner {
public:
  /// Fills in the plan of `sketch`.
  Planner(Choices &choices, const GeneratorOptions &options, Sketch &sketch,
          Shapes &shapes);

  bool enabled(scn::Action action) const {
    return actions[static_cast<size_t>(action)];
  }
  Width pickWidth();
  /// Any width but the droppable one.
  Width pickLastingWidth();
  /// Empty for none.
  llvm::StringRef pickConverter();
  bool changesType(const Steps &steps, Width width) const;

  /// How the op's plan ends: with erasing or forwarding it, or neither.
  std::optional<scn::Action> pickEnding(bool hasRegions);
  /// `op` has its results. `links` is how many steps come before the ending.
  void planSteps(SketchOp &op, unsigned links,
                 std::optional<scn::Action> ending, Surroundings around);
  void addStep(Steps &steps, scn::Action action, llvm::StringRef converter);

  /// Whether something may be planned that stock handles only with rollback
  /// off. If so, the scenario is marked.
  bool allowBeyondStock();

  /// Whether an op with regions is recursively legal.
  bool pickSealed();

private:
  void planSettings();
  void planConverter(llvm::StringRef name, bool oneToMany, bool unbuildable);
  bool fits(scn::Action action, const SketchOp &op, Surroundings around) const;

  Choices &choices;
  Sketch &sketch;
  Shapes &shapes;
  std::bitset<scn::actionNames.size()> actions;
  bool drops, beyondStock, tries, getsStuck, sometimesNoConverter;
  bool seals = false, misuses = false;
  /// Few types make values meet that need the same casts.
  unsigned typeCount;
  unsigned converterCount = 0;
};

} // namespace plumb::gen
