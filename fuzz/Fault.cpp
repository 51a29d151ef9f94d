#include "fuzz/Fault.h"

namespace plumb {

FaultId FaultId::of(const Finding &finding, Driver driver) {
  // A scenario's patterns keep the rules, so which was running says nothing.
  bool byPattern = finding.pass != scenarioPass && !finding.pattern.empty();
  return {finding.property,
          nameOf(driver).str(),
          finding.rollback,
          asUtf8(finding.kind),
          asUtf8(finding.pass),
          asUtf8(byPattern ? finding.pattern : finding.frame)};
}

llvm::StringRef blame(const Finding &finding, const Case &testCase,
                      const Outcome *other) {
  if (finding.property == property::contract)
    return "pattern";
  if (!finding.rollback)
    return finding.pass.empty() ? "" : "pass";
  if (testCase.generated || finding.property == property::eraseOrder)
    return "driver";
  if (!other || other->status == Status::Skipped)
    return "";
  // The two drivers share no code, so what goes wrong on both is not theirs.
  if (llvm::any_of(other->findings, [&](const Finding &twin) {
        return twin.property == finding.property && twin.pass == finding.pass;
      }))
    return "pattern";
  return other->status == Status::Success && other->findings.empty() ? "driver"
                                                                     : "";
}

} // namespace plumb
