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

LogicalResult run(Operation *root) {
  std::optional<Settings> settings = Settings::read(root);
  if (!settings)
    return failure();
  auto attempt = [&](bool tells) {
    Drill drill(root->getContext(), *settings, tells);
    drill.choices.hasTails = false;
    size_t rounds = settings->seed ? usualRounds : settings->rounds.size();
    for (size_t round = 0; round < rounds && !drill.mismatch; ++round) {
      if (!settings->seed)
        drill.choices = gen::Choices(settings->rounds[round]);
      drill.story.clear();
      drills[settings->kind](drill);
    }
    return drill;
  };
  std::optional<Mismatch> mismatch = attempt(/*tells=*/false).mismatch;
  if (!mismatch)
    return success();
  mismatch->story = attempt(/*tells=*/true).story;
  mismatch->write(root);
  InFlightDiagnostic error = emitError(root->getLoc())
                             << mismatch->question << ": got "
                             << mismatch->given << ", expected "
                             << mismatch->wanted;
  for (const std::string &line : mismatch->story)
    error << "\n  " << line;
  return error;
}

} // namespace plumb::drill
