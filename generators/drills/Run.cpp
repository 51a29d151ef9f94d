#include "generators/drills/Drill.h"
#include "mlir/IR/Diagnostics.h"

namespace plumb::drill {

/// In the order of `kindNames`.
static constexpr std::array drills = {
    drillConverter, drillTarget,    drillOrder,    drillEdits,   drillPlacement,
    drillReconcile, drillValues,    drillCursor,   drillHelpers, drillMisuse,
    drillReports,   drillErasure,   drillUndo,     drillReach,   drillPdl,
    drillFold,      drillDominance, drillFunction, drillClone,   drillRedundant,
    drillHandover,  drillAnalysis,  drillGreedy,   drillWalk};
static_assert(drills.size() == kindNames.size());

/// One round takes far less time than it takes to send a case to a worker.
static constexpr unsigned rounds = 4;

LogicalResult run(Operation *root) {
  std::optional<Settings> settings = Settings::read(root);
  if (!settings)
    return failure();
  auto attempt = [&](bool tells) {
    Drill drill(root->getContext(), *settings, tells);
    for (unsigned round = 0; round < rounds && !drill.surprise; ++round) {
      drill.story.clear();
      drills[settings->kind](drill);
    }
    return drill;
  };
  std::optional<Surprise> surprise = attempt(/*tells=*/false).surprise;
  if (!surprise)
    return success();
  surprise->story = attempt(/*tells=*/true).story;
  surprise->write(root);
  InFlightDiagnostic error = emitError(root->getLoc())
                             << surprise->question << ": got "
                             << surprise->given << ", expected "
                             << surprise->wanted;
  for (const std::string &line : surprise->story)
    error << "\n  " << line;
  return error;
}

} // namespace plumb::drill
