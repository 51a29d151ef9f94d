#include "fuzz/supervisor/tool/Outcome.h"

#include "llvm/Support/Regex.h"

namespace plumb {

void acceptRefusal(const Exit &exit, StringRef refusal, Outcome &outcome) {
  Verdicts &verdicts = outcome.verdicts;
  if (refusal.empty() || !exit.isOnPurpose() || verdicts.findings.empty() ||
      verdicts.findings.back().property != Property::Crash)
    return;
  llvm::Regex pattern(refusal);
  std::string words = exit.lastError + "\n" + exit.lastOutput;
  auto lines = llvm::split(words, '\n');
  auto said =
      llvm::find_if(lines, [&](StringRef line) { return pattern.match(line); });
  if (said == lines.end())
    return;
  Finding death = std::move(verdicts.findings.back());
  verdicts.findings.pop_back();
  outcome.status = Status::Failure;
  outcome.error = {{}, (*said).str()};
  if (const auto *scene = std::get_if<DeathScene>(&death.evidence.scene))
    outcome.error.position = scene->running.root.position;
  outcome.allErrors = {outcome.error.text};
  outcome.endedItself = true;
  for (Verdicts::Mark &mark : verdicts.marks)
    if (mark.skip == Skip::Died)
      mark.skip = Skip::Refused;
  verdicts.markOf(Property::Crash) = {.held = true};
}

static Verdict checkDriversAgree(const Outcome &engine, const Outcome &stock) {
  if (engine.status == Status::Died || stock.status == Status::Died)
    return Verdict::skipped(Skip::Died);
  if (!engine.isComparable() || !stock.isComparable())
    return Verdict::skipped(Skip::EarlierFinding);
  if (!engine.brokenRule.text.empty())
    return Verdict::skipped(Skip::BrokenRule);
  const std::optional<Digest> &ours = engine.output.digest,
                              &theirs = stock.output.digest;
  if (ours && theirs)
    return checkDigestsAgree(*ours, *theirs, OutputsDiffer::Drivers);
  bool engineFailed = engine.status == Status::Failure,
       stockFailed = stock.status == Status::Failure;
  if (engineFailed && stockFailed)
    return {};
  if (!ours && !theirs)
    return Verdict::skipped(Skip::VerifierOff);
  // A scenario's plan says more exactly when a driver may fail.
  if (engine.keepsRules)
    return Verdict::skipped(Skip::PlanAllowsFailure);
  // The engine visits some such blocks, and stock none.
  if (engine.output.hadUnreachableBlock)
    return Verdict::skipped(Skip::FailsOnUnreachable);
  const Remark &error = (engineFailed ? engine : stock).error;
  return {{OutputsDiffer{engineFailed ? OutputsDiffer::OnlyEngineFails
                                      : OutputsDiffer::OnlyStockFails,
                         {{}, error.position},
                         error.text}}};
}

void compareDrivers(Outcome &engine, const Outcome &stock) {
  // What kept one of them from running is reported with that.
  if (engine.skip || stock.skip || engine.isRefused() || stock.isRefused())
    return;
  engine.verdicts.add(Property::DriversAgree, checkDriversAgree(engine, stock),
                      engine.wholeRun());
}

/// Bad memory shows as one or the other, by luck.
static Property generalize(Property property) {
  return property == Property::Memory ? Property::Crash : property;
}

OtherDriver compareWith(const Finding &finding, const Outcome *other) {
  if (!other)
    return OtherDriver::Unknown;
  if (llvm::any_of(other->findings(), [&](const Finding &twin) {
        return twin.evidence.pass == finding.evidence.pass &&
               generalize(twin.property) == generalize(finding.property);
      }))
    return OtherDriver::SameFault;
  bool wentWell = other->status == Status::Success && other->isComparable() &&
                  (finding.property != Property::SameResult ||
                   other->verdicts[Property::SameResult].held);
  return wentWell ? OtherDriver::WentWell : OtherDriver::Unknown;
}

} // namespace plumb
