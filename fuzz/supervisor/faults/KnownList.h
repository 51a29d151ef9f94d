// Faults that are counted but do not fail a run. See docs/formats.md.
#pragma once

#include "fuzz/supervisor/faults/Fault.h"
#include "fuzz/supervisor/system/Terminal.h"

namespace plumb {

class KnownList {
public:
  static llvm::Expected<KnownList> read(llvm::StringRef path);
  /// Replaces the file at once, so that a failure loses nothing.
  llvm::Error write(llvm::StringRef path) const;

  bool contains(const FaultId &id, llvm::StringRef cause = {}) const;
  /// Also under the names that earlier releases gave this fault.
  bool contains(const FaultId &id, const Diagnosis &found) const;
  /// An entry that is there keeps its note.
  void add(const FaultId &id, llvm::StringRef note,
           llvm::StringRef cause = {}) {
    notes.try_emplace({id, cause.str()}, asUtf8(note));
  }
  void add(const KnownList &other) {
    notes.insert(other.notes.begin(), other.notes.end());
  }

private:
  /// By the fault, and by the cause if the entry names one.
  std::map<std::pair<FaultId, std::string>, std::string> notes;
};

} // namespace plumb
