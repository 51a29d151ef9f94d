#include "fuzz/findings/Fault.h"

namespace plumb {

FaultId FaultId::of(const Finding &finding, Driver driver) {
  // A scenario's patterns keep the rules, so which was running says nothing.
  // Nor does which of them came upon the memory that a driver had freed.
  bool isScenario = finding.pass == scn::convertPassName;
  llvm::StringRef site = finding.frame;
  if (!isScenario && !finding.pattern.empty())
    site = finding.pattern;
  else if (isScenario && finding.property == property::memory)
    site = "";
  return {finding.property,     nameOf(driver).str(), finding.rollback,
          asUtf8(finding.kind), asUtf8(finding.pass), asUtf8(site)};
}

void compareDrivers(Outcome &engine, const Outcome &stock) {
  if (engine.hasFindingInIR() || stock.hasFindingInIR() ||
      engine.hasUnreachableBlock)
    return;
  std::optional<Finding> finding;
  if (!engine.text.empty() && !stock.text.empty()) {
    finding = compareDigests(engine.text, stock.text, "different-ir",
                             "the engine and stock");
  } else if (!engine.keepsRules) {
    // A scenario's plan says more exactly when a driver may fail.
    bool engineFailed = engine.status == Status::Failure && !stock.text.empty();
    bool stockFailed = stock.status == Status::Failure && !engine.text.empty();
    const Remark &error = (engineFailed ? engine : stock).error;
    if (engineFailed || stockFailed)
      finding = {property::driversAgree.str(),
                 engineFailed ? "only-engine-fails" : "only-stock-fails",
                 {error.position, (engineFailed ? "only the engine fails: "
                                                : "only stock fails: ") +
                                      error.text}};
  }
  if (finding) {
    finding->pass = engine.onlyPass;
    finding->rollback = engine.rollback;
    engine.findings.push_back(*finding);
  }
}

/// Bad memory shows as one or the other, by luck.
static bool isDeath(const Finding &finding) {
  return finding.property == property::crash ||
         finding.property == property::memory;
}

llvm::StringRef blame(const Finding &finding, const Outcome &outcome,
                      const Outcome *other) {
  if (finding.isProven)
    return finding.culprit;
  if (finding.property == property::contract)
    return culprit::pattern;
  if (property::concernsListener(finding.property) || outcome.keepsRules)
    return culprit::driver;
  if (finding.culprit == culprit::pass ||
      finding.property == property::driversAgree || !other ||
      other->status == Status::Skipped)
    return finding.culprit;
  if (finding.property == property::sameResult &&
      (!other->comparedResults || other->hasFindingInIR()))
    return finding.culprit;
  // The two drivers share no code, so what goes wrong on both is not theirs.
  if (llvm::any_of(other->findings, [&](const Finding &twin) {
        return twin.pass == finding.pass &&
               (twin.property == finding.property ||
                (isDeath(twin) && isDeath(finding)));
      }))
    return finding.rollback || outcome.onlyPass.empty() ? culprit::pattern
                                                        : culprit::pass;
  if (other->status == Status::Success && !other->hasFindingInIR())
    return culprit::driver;
  return finding.culprit;
}

} // namespace plumb
