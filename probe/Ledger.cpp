#include "probe/Ledger.h"

#include "properties/blame/Blame.h"
#include "properties/findings/Wording.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>

namespace plumb {

void Ledger::beginPass() {
  missedPatterns = false;
  if (std::exchange(earlierBreach, std::nullopt))
    save();
}

void Ledger::save() const {
  if (options.save)
    options.save({kept.findings, earlierBreach, cycle});
}

void Ledger::noteCycle(std::vector<StepRef> steps) {
  cycle = std::move(steps);
  save();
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

/// The class that has this table, or else where the table is.
static std::string nameOfClass(const void *table) {
  // dladdr takes milliseconds.
  static std::map<const void *, std::string> names;
  auto [known, isNew] = names.try_emplace(table);
  std::string &name = known->second;
  Dl_info found{};
  if (!isNew || dladdr(table, &found) == 0)
    return name;
  std::string symbol = llvm::demangle(found.dli_sname ? found.dli_sname : "");
  if (StringRef text = symbol; text.consume_front("vtable for "))
    return name = text;
  return name = llvm::formatv("the listener class at {0}+{1:x}",
                              llvm::sys::path::filename(found.dli_fname),
                              static_cast<const char *>(table) -
                                  static_cast<const char *>(found.dli_fbase));
}

void Ledger::recordBreach(SpottedBreach spotted, bool isTolerated) {
  size_t before = kept.findings.size();
  if (listener && spotted.breach.isUnannounced(UnannouncedChange::Created))
    std::get<UnannouncedChange>(spotted.breach.breach).listener =
        nameOfClass(listener);
  if (!isTolerated)
    keep({Property::Contract,
          spotted.breach,
          {.stack = locateCalls(spotted.stack)}});
  // Only a conversion holds on to more than the ops that it was told of.
  bool mayExplainLater =
      spotted.breach.isInConversion || spotted.breach.endangersDriver();
  bool isKept = mayExplainLater && !isAfterDamagingBreach();
  if (isKept)
    earlierBreach = std::move(spotted.breach);
  if (isKept || kept.findings.size() != before)
    save();
}

/// Alike for findings of one kind that have the same patterns around them.
static std::string keyOf(const Finding &finding) {
  Wording wording = wordingOf(finding.violation);
  std::string key =
      nameOf(finding.property).str() + wording.kind + wording.frame;
  if (const auto *contract = std::get_if<ContractBreach>(&finding.violation))
    key += contract->step.pattern + nameOf(severityOf(finding)).str();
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
  evidence.outermostPass = activity.outermostPass;
  const auto *erasure = std::get_if<BadErasure>(&finding.violation);
  const auto *contract = std::get_if<ContractBreach>(&finding.violation);
  if ((!erasure || erasure->eraser == BadErasure::Conversion) &&
      (!contract || contract->isInConversion))
    evidence.rollback = activity.rollback;
  evidence.keepsRules = activity.keepsRules;
  if (property != Property::Contract)
    evidence.earlierBreach = earlierBreach;
  kept.add(std::move(finding));
  if (isAboutUndoing)
    save();
}

} // namespace plumb
