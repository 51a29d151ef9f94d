#include "probe/Ledger.h"

#include "properties/findings/Wording.h"

namespace plumb {

void Ledger::beginPass() {
  missedPatterns = false;
  if (std::exchange(earlierBreach, std::nullopt))
    save();
}

void Ledger::save() const {
  if (options.save)
    options.save({kept.findings, earlierBreach});
}

void Ledger::record(Property property, Verdict verdict, const Scene &scene) {
  if (verdict.skip || !verdict.isViolated())
    kept.add(property, {{}, verdict.skip});
  for (Violation &violation : verdict.violations)
    keep({property, std::move(violation), {.scene = scene}});
}

void Ledger::record(const Verdicts &verdicts) {
  kept.mergeMarks(verdicts);
  for (const Finding &finding : verdicts.findings)
    keep(finding);
}

void Ledger::recordAboutIR(Property property, OpVerdict verdict,
                           bool isAfterPass) {
  if (verdict.skip || !verdict.isViolated())
    kept.add(property, {{}, verdict.skip});
  for (OpViolation &each : verdict.violations) {
    Scene scene;
    if (each.op && !missedPatterns)
      scene = changes.provenanceOf(each.op, each.definition, isAfterPass);
    keep({property, std::move(each.violation), {.scene = std::move(scene)}});
  }
}

void Ledger::recordBreach(SpottedBreach spotted, bool isTolerated) {
  size_t before = kept.findings.size();
  if (!isTolerated) {
    Finding finding{Property::Contract, spotted.breach};
    locateCalls(spotted.stack, [&](StringRef file, uint64_t offset) {
      finding.evidence.stack.push_back({file.str(), offset});
    });
    keep(std::move(finding));
  }
  if (earlierBreach && earlierBreach->damagesIR() &&
      kept.findings.size() == before)
    return;
  if (!earlierBreach || !earlierBreach->damagesIR())
    earlierBreach = std::move(spotted.breach);
  save();
}

/// Alike for findings of one kind that have the same patterns around them.
static std::string keyOf(const Finding &finding) {
  Wording wording = wordingOf(finding.violation);
  std::string key =
      nameOf(finding.property).str() + wording.kind + wording.frame;
  if (const auto *contract = std::get_if<ContractBreach>(&finding.violation))
    key += contract->step.pattern;
  if (const auto *op = std::get_if<Provenance>(&finding.evidence.scene)) {
    key += op->isUnreachable ? "-" : "+";
    for (const Clue &clue : op->clues)
      key += clue.step.pattern;
  }
  return key;
}

void Ledger::keep(Finding finding) {
  Property property = finding.property;
  damaged |= !concernsListener(property) && property != Property::Contract;
  dangling |= property == Property::DanglingUse;
  bool isAboutUndoing = activity.injection == Injection::Undoing &&
                        property == Property::Rollback;
  if ((!options.failPattern.empty() && !isAboutUndoing) ||
      !seen.insert(keyOf(finding)).second)
    return;
  Evidence &evidence = finding.evidence;
  evidence.pass = activity.pass.view();
  const auto *erasure = std::get_if<BadErasure>(&finding.violation);
  if (!erasure || erasure->eraser == BadErasure::Conversion)
    evidence.rollback = activity.rollback;
  evidence.keepsRules = activity.keepsRules;
  if (property != Property::Contract)
    evidence.earlierBreach = earlierBreach;
  kept.add(std::move(finding));
  if (isAboutUndoing)
    save();
}

} // namespace plumb
