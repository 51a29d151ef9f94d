// A finding, once it is told apart from its repetitions and blamed.
#pragma once

#include "fuzz/supervisor/cases/Case.h"
#include "properties/blame/Diagnosis.h"

namespace plumb {

/// What makes two findings the same fault. Never an address or an input line.
/// Known lists and nightly states store these.
struct FaultId {
  std::string property;
  std::string driver;
  std::optional<bool> rollback;
  std::string kind;
  std::string pass;
  /// The pattern, or the frame of a crash, where that tells faults apart.
  std::string site;

  static FaultId of(const Diagnosis &diagnosis, Driver driver);
  static FaultId of(const Finding &finding, Driver driver) {
    return of(diagnose(finding), driver);
  }
  bool isOf(Property wanted) const { return property == nameOf(wanted); }
  Driver foundOn() const {
    return driver == nameOf(Driver::Plumb) ? Driver::Plumb : Driver::Stock;
  }
  /// As in "crash-stock-0a1b2c3d". Its reproducer has this name too.
  std::string name() const;
  /// Null if none of them shows this fault.
  const Finding *findIn(const Findings &findings) const;
  auto operator<=>(const FaultId &) const = default;
};

/// How far a reproducer has been reduced.
enum class Reduced : uint8_t {
  /// The run has not got to it, or had to stop. A later one may do better.
  Pending,
  /// It is not worth reducing, or had all the time that one fault gets.
  Partly,
  Fully,
};

struct BugReport {
  std::string markdown;
  /// The tool shows the fault with nothing of ours inside it.
  bool plainToolShows = false;
};

struct Fault {
  Finding finding;
  OtherDriver otherDriver;
  Driver driver;
  /// The case that `finding` comes from.
  Case example;
  uint64_t count = 0;
  bool known = false;
  std::string reproducer = {};
  Reduced progress = Reduced::Pending;
  /// What the reproducer holds, if the example was reduced, and its size.
  std::string reduced = {};
  std::optional<uint64_t> ops = {};
  /// Of the reduced case, in Graphviz's language.
  std::string picture = {};

  /// For a mutant: the kinds of ops and types that it has, and no seed has.
  std::vector<std::string> foreign = {};
  /// It was found in a watched command, and `example` is what its pass
  /// received.
  bool wasWatched = false;
  /// Whether that shows it in the opt tool too, if that was tried.
  std::optional<bool> isConfirmed = {};
  std::optional<BugReport> bugReport = {};

  /// If no op has a place, its message has that of the case.
  Diagnosis diagnosis() const;
};

} // namespace plumb
