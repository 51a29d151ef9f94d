#include "fuzz/supervisor/faults/FaultId.h"

#include "fuzz/supervisor/system/Terminal.h"
#include "llvm/Support/xxhash.h"

namespace plumb {

FaultId FaultId::of(const Diagnosis &found, Driver driver) {
  // A scenario's patterns keep the rules, so which was running says nothing.
  // Nor does which of them came upon the memory that a driver had freed.
  bool isScenario = found.pass == scn::convertPassName;
  StringRef site = found.frame;
  if (!isScenario && !found.pattern.empty())
    site = found.pattern;
  else if (isScenario && found.property == Property::Memory)
    site = "";
  return {nameOf(found.property).str(),
          nameOf(driver).str(),
          found.rollback,
          asUtf8(found.kind),
          asUtf8(found.pass),
          asUtf8(site),
          isScenario ? "" : asUtf8(found.signature)};
}

std::string FaultId::name() const {
  std::string identity = formatv(
      "{0} {1} {2} {3}", rollback ? int{*rollback} : 2, kind, pass, site);
  identity += signature.value_or("");
  return formatv("{0}-{1}-{2:x-8}", property, driver,
                 llvm::xxh3_64bits(identity) >> 32);
}

const Finding *FaultId::findIn(const Findings &findings) const {
  const Finding *found = nullptr;
  for (const Finding &finding : findings) {
    FaultId other = of(finding, foundOn());
    if (other == *this)
      return &finding;
    if (!found && other.withoutSignature() == withoutSignature() &&
        (!signature || other.effect() == effect()))
      found = &finding;
  }
  return found;
}

} // namespace plumb
