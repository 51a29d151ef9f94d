#include "fuzz/supervisor/faults/Fault.h"

#include "fuzz/supervisor/system/Terminal.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace plumb {

FaultId FaultId::of(const Diagnosis &found, Driver driver) {
  // A scenario's patterns keep the rules, so which was running says nothing.
  // Nor does which of them came upon the memory that a driver had freed.
  bool isScenario = found.pass == scn::convertPassName;
  llvm::StringRef site = found.frame;
  if (!isScenario && !found.pattern.empty())
    site = found.pattern;
  else if (isScenario && found.property == Property::Memory)
    site = "";
  return {nameOf(found.property).str(), nameOf(driver).str(), found.rollback,
          asUtf8(found.kind),           asUtf8(found.pass),   asUtf8(site)};
}

std::string FaultId::name() const {
  std::string identity = llvm::formatv(
      "{0} {1} {2} {3}", rollback ? int{*rollback} : 2, kind, pass, site);
  return llvm::formatv("{0}-{1}-{2:x-8}", property, driver,
                       llvm::xxh3_64bits(identity) >> 32);
}

Diagnosis Fault::diagnosis() const {
  Diagnosis found = diagnose(finding, otherDriver);
  if (found.message.position.line == 0)
    found.message.position = {{}, example.generated ? 1 : example.firstLine, 1};
  return found;
}

const Finding *FaultId::findIn(const Findings &findings) const {
  auto found = llvm::find_if(findings, [&](const Finding &finding) {
    return of(finding, foundOn()) == *this;
  });
  return found == findings.end() ? nullptr : &*found;
}

} // namespace plumb
