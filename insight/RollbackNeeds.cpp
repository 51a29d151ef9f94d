#include "insight/RollbackNeeds.h"

namespace plumb {

void RollbackNeeds::attemptEnds(const Attempt &attempt) {
  if (attempt.applied || !attempt.changedIR() || !attempt.rollback ||
      attempt.conversion.kind == ConversionCall::Kind::Analysis)
    return;
  std::string why = "it fails after it has changed the IR";
  if (!attempt.reason.empty())
    why += " (\"" + attempt.reason + "\")";
  if (attempt.matched)
    why = llvm::formatv(
        "it makes {0} that cannot be legalized",
        attempt.illegal.empty()
            ? "an op"
            : "a '" + attempt.illegal.front().name.getStringRef().str() + "'");
  Finding finding{property::contract.str(),
                  attempt.matched ? "needs-rollback" : "fails-after-change",
                  {positionOf(attempt.author.location),
                   "the pattern needs rollback: " + why},
                  attempt.author.op.getStringRef().str()};
  attempt.author.takeBlameFor(finding);
  finding.isProven = true;
  report(std::move(finding));
}

} // namespace plumb
