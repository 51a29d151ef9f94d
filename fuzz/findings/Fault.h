// A finding, once it is told apart from its repetitions and blamed.
#pragma once

#include "fuzz/cases/Case.h"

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
  Driver foundOn() const {
    return driver == nameOf(Driver::Plumb) ? Driver::Plumb : Driver::Stock;
  }
  auto operator<=>(const FaultId &) const = default;
};

/// drivers-agree, for two outcomes that were asked for their digests. A finding
/// is added to the engine's, since that is meant as a drop-in.
void compareDrivers(Outcome &engine, const Outcome &stock);

/// "driver", "pattern" or "pass"; empty if the evidence does not say. `other`
/// is the case's outcome on the other driver, if that ran.
llvm::StringRef blame(const Finding &finding, const Outcome &outcome,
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
  /// What the reproducer holds, if the example was reduced, and its size.
  std::string reduced = {};
  std::optional<uint64_t> ops = {};
  /// Of the reduced case, in Graphviz's language.
  std::string picture = {};
};

} // namespace plumb
