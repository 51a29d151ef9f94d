// All that known lists and nightly states from earlier releases need in order
// to keep their meaning. Those releases stored no signature, and blamed some
// faults on other code.
#pragma once

#include "fuzz/supervisor/faults/FaultId.h"

namespace plumb::migrations {

/// What earlier releases called the fault that is now `id`.
std::vector<FaultId> formerIdsOf(const FaultId &id, const Finding &finding,
                                 const Diagnosis &found);

/// Whether an entry of a known list was written for one fault, but excuses
/// many. Only a person writes a wildcard for the pass or the site, and means
/// it.
inline bool isTooBroad(const FaultId &entry) {
  return !entry.signature && entry.pass != "*" && entry.site != "*";
}

/// Whether a nightly state of version 1 may lack this field.
bool isLaterField(StringRef name);

/// The frame of a record from a state that kept it only as the site.
inline std::string frameInSite(const FaultId &id, StringRef pattern) {
  return id.site == pattern ? "" : id.site;
}

/// A record without a signature stands for those that it meets in its first
/// night, and is narrowed to them once that is over.
struct Narrowing {
  std::vector<std::string> signatures;
  bool isDone = false;

  void note(const FaultId &record, const FaultId &seen);
  /// Whether `seen`, which has a signature, is the fault of that record.
  bool admits(const FaultId &record, const FaultId &seen) const;
  std::vector<FaultId> expand(const FaultId &record) const;
};

} // namespace plumb::migrations
