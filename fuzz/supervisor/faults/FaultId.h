// What makes two findings the same fault.
#pragma once

#include "fuzz/supervisor/cases/Case.h"
#include "properties/blame/Diagnosis.h"

namespace plumb {

/// Never an address or an input line. Known lists and nightly states store
/// these.
struct FaultId {
  std::string property;
  std::string driver;
  std::optional<bool> rollback;
  std::string kind;
  std::string pass;
  /// The pattern, or the frame of a crash, where that tells faults apart.
  std::string site;
  /// As in `Diagnosis`. It is unset in what was stored without one.
  std::optional<std::string> signature = {};

  static FaultId of(const Diagnosis &diagnosis, Driver driver);
  static FaultId of(const Finding &finding, Driver driver) {
    return of(diagnose(finding), driver);
  }
  bool isOf(Property wanted) const { return property == nameOf(wanted); }
  Driver foundOn() const {
    return driver == nameOf(Driver::Plumb) ? Driver::Plumb : Driver::Stock;
  }
  FaultId withoutSignature() const {
    return {property, driver, rollback, kind, pass, site};
  }
  /// The part of the signature that stays when the case is reduced.
  std::string effect() const {
    return signature ? signature->substr(0, signature->find(';')) : "";
  }
  /// As in "crash-stock-0a1b2c3d". Its reproducer has this name too.
  std::string name() const;
  /// For the findings of its own case, which may have been reduced. Null if
  /// none of them shows this fault.
  const Finding *findIn(const Findings &findings) const;
  auto operator<=>(const FaultId &) const = default;
};

} // namespace plumb
