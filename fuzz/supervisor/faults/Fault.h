// A finding, once it is told apart from its repetitions and blamed.
#pragma once

#include "fuzz/supervisor/faults/FaultId.h"

namespace plumb {

/// How far a reproducer has been reduced.
enum class Reduced : uint8_t {
  /// The run has not got to it, or had to stop. A later one may do better.
  Pending,
  /// The case is not worth reducing, or had all the time that one fault gets.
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
  /// For a watched case, `example` is what the guilty pass received. This says
  /// whether that shows the fault in the opt tool too, if that was tried.
  std::optional<bool> isConfirmed = {};
  std::optional<BugReport> bugReport = {};
  /// The bundled case of the same fault in MLIR's own code, if there is one.
  std::string upstream = {};
  /// For a generated case: the triggers that reducing has left in it, and
  /// whether the tool shows the fault with nothing of ours inside it.
  std::vector<std::string> triggers = {};
  std::optional<bool> plainToolShows = {};

  /// If no op has a place, its message has that of the case.
  Diagnosis diagnosis() const {
    Diagnosis found = diagnose(finding, otherDriver);
    if (found.message.position.line == 0)
      found.message.position = {
          {}, example.isGenerated() ? 1 : example.firstLine, 1};
    return found;
  }
};

} // namespace plumb
