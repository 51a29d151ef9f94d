#include "fuzz/supervisor/faults/Migrations.h"

#include "fuzz/supervisor/system/Terminal.h"

namespace plumb::migrations {

std::vector<FaultId> formerIdsOf(const FaultId &id, const Finding &finding,
                                 const Diagnosis &found) {
  std::vector<FaultId> ids;
  if (found.formerSite)
    ids.emplace_back(id).site = asUtf8(*found.formerSite);
  if (const std::optional<std::string> &pass = finding.evidence.formerPass) {
    ids.emplace_back(id).pass = asUtf8(*pass);
    if (found.formerSite)
      ids.emplace_back(FaultId(ids.front())).pass = asUtf8(*pass);
  }
  if (found.property == Property::Deterministic)
    ids.push_back({id.property, id.driver, {}, id.kind, "", ""});
  return ids;
}

bool isLaterField(StringRef name) {
  return llvm::is_contained({"bug_report", "diff", "errors", "foreign", "frame",
                             "proved", "severity", "shared_cause", "signature",
                             "signatures", "skipped", "upstream", "verdicts",
                             "witness"},
                            name);
}

void Narrowing::note(const FaultId &record, const FaultId &seen) {
  if (!record.signature && seen.signature &&
      !llvm::is_contained(signatures, *seen.signature))
    signatures.push_back(*seen.signature);
}

bool Narrowing::admits(const FaultId &record, const FaultId &seen) const {
  return record == seen.withoutSignature() &&
         (!isDone || llvm::is_contained(signatures, *seen.signature));
}

std::vector<FaultId> Narrowing::expand(const FaultId &record) const {
  if (!isDone)
    return {record};
  std::vector<FaultId> ids;
  for (const std::string &signature : signatures)
    ids.emplace_back(record).signature = signature;
  return ids;
}

} // namespace plumb::migrations
