// Faults that are counted but do not fail a run. See docs/formats.md.
#pragma once

#include "fuzz/supervisor/faults/FaultId.h"
#include "llvm/Support/JSON.h"

namespace plumb {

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
  llvm::json::Object stored = {};

  /// On whatever test.
  bool describes(const Sighting &seen) const;
  bool excuses(const Sighting &seen) const;
};

/// The findings of a run, each with its message.
using Sightings = std::map<Sighting, std::string>;

class KnownList {
public:
  static llvm::Expected<KnownList> read(llvm::StringRef path);
  /// Makes the list in this file, which need not exist, excuse all that was
  /// seen and that `all` does not. An entry without a signature that matched is
  /// narrowed to what it matched. A failure loses nothing.
  static llvm::Error update(llvm::StringRef path, const Sightings &sightings,
                            const KnownList &all);

  bool contains(const Sighting &seen) const;
  void add(KnownFault fault) { faults.push_back(std::move(fault)); }
  void add(const KnownList &other) { llvm::append_range(faults, other.faults); }

  std::vector<KnownFault> faults;

private:
  /// The file's other fields.
  llvm::json::Object stored;
};

} // namespace plumb
