// Faults that are counted but do not fail a run. See docs/formats.md.
#pragma once

#include "fuzz/findings/Fault.h"

namespace plumb {

class KnownList {
public:
  static llvm::Expected<KnownList> read(llvm::StringRef path);
  /// Replaces the file at once, so that a failure loses nothing.
  llvm::Error write(llvm::StringRef path) const;

  bool contains(const FaultId &id) const;
  /// An entry that is there keeps its note.
  void add(const FaultId &id, llvm::StringRef note) {
    notes.try_emplace(id, asUtf8(note));
  }

  void add(const KnownList &other) {
    notes.insert(other.notes.begin(), other.notes.end());
  }

private:
  std::map<FaultId, std::string> notes;
};

} // namespace plumb
