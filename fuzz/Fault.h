// A finding, once it is told apart from its repetitions and blamed.
#pragma once

#include "fuzz/Case.h"

namespace plumb {

/// What makes two findings the same fault. Never an address or an input line.
struct FaultId {
  std::string property;
  std::string driver;
  std::optional<bool> rollback;
  std::string kind;
  std::string pass;
  /// The pattern, or the frame of a crash, where that tells faults apart.
  std::string site;

  static FaultId of(const Finding &finding, Driver driver);
  auto operator<=>(const FaultId &) const = default;
};

/// "driver", "pattern" or "pass"; empty if the evidence does not say. `other`
/// is the case's outcome on the other driver, if that ran.
llvm::StringRef blame(const Finding &finding, const Case &testCase,
                      const Outcome *other);

struct Fault {
  Finding finding;
  Driver driver;
  std::string culprit;
  /// The case that `finding` comes from.
  Case example;
  uint64_t count = 0;
  bool known = false;
  std::string reproducer = {};
};

} // namespace plumb
