#include "fuzz/protocol/Messages.h"

#include "fuzz/protocol/Wire.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace plumb {

const std::string &protocolName() {
  // Raise it when a message keeps its layout but changes its meaning, as with a
  // new enumerator.
  constexpr unsigned version = 6;
  static const std::string name = [] {
    std::string layout = std::to_string(sizeof(Activity));
    wire::describe(std::variant<Greeting, TimedRequest, Reply, Salvage>(),
                   layout);
    return "mlir-plumb protocol " + std::to_string(version) + "-" +
           llvm::utohexstr(llvm::xxh3_64bits(layout));
  }();
  return name;
}

bool CheckReply::hasSoundOutput() const {
  return status == Status::Success &&
         llvm::all_of(findings(), [](const Finding &finding) {
           const auto *contract =
               std::get_if<ContractBreach>(&finding.violation);
           return contract ? !contract->endangersDriver()
                           : leavesIRSound(finding.property);
         });
}

void CheckReply::compareWithRepeat(const CheckReply &again) {
  if (again.skip) {
    verdicts.skip(Property::Deterministic, *again.skip);
  } else if (again.verdicts.hasFindingInIR()) {
    for (const Finding &finding : again.findings())
      if (!leavesIRSound(finding.property))
        verdicts.add(finding);
    verdicts.skip(Property::Deterministic, Skip::EarlierFinding);
  } else {
    verdicts.add(Property::Deterministic,
                 checkOutputsAreSame(output.printed, again.output.printed));
  }
}

} // namespace plumb
