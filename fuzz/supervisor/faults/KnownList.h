// Faults that are counted but do not fail a run. See docs/formats.md.
#pragma once

#include "fuzz/supervisor/faults/FaultId.h"

namespace plumb {

/// A function of a user's, or another symbol, on which a fault shows.
struct Test {
  std::string file, symbol;

  auto operator<=>(const Test &) const = default;
};

/// All that a known list may ask about one finding.
struct Sighting {
  FaultId id;
  /// What earlier releases called this fault.
  std::vector<FaultId> formerIds = {};
  std::string cause = {};
  Severity severity = Severity::Error;
  /// Unset for a generated case. The file's path is absolute.
  std::optional<Test> test = {};

  static Sighting of(const Finding &finding, const Diagnosis &found,
                     Driver driver, const Case &testCase);
  auto operator<=>(const Sighting &) const = default;
};

struct KnownFault {
  FaultId id;
  std::string cause = {};
  /// The worst that it excuses.
  Severity severity = Severity::Error;
  /// If this is set, it excuses no other file or symbol. The paths are as they
  /// are stored.
  std::optional<std::vector<Test>> tests = {};
  /// The folder of its list.
  std::string folder = {};
  /// The entry as it was read, with the fields that we do not know.
  json::Object stored = {};

  /// On whatever test.
  bool describes(const Sighting &seen) const;
  bool excuses(const Sighting &seen) const;
};

/// The findings of a run, each with its message.
using Sightings = std::map<Sighting, std::string>;

class KnownList {
public:
  static Expected<KnownList> read(StringRef path);
  /// Makes the list in this file, which need not exist, excuse all that was
  /// seen and that `all` does not. An entry without a signature that matched is
  /// narrowed to what it matched. A failure loses nothing.
  static Error update(StringRef path, const Sightings &sightings,
                      const KnownList &all);

  bool contains(const Sighting &seen) const;
  void add(KnownFault fault) { faults.push_back(std::move(fault)); }
  void add(const KnownList &other) { llvm::append_range(faults, other.faults); }

  std::vector<KnownFault> faults;

private:
  /// The file's other fields.
  json::Object stored;
};

} // namespace plumb
