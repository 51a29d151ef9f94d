// The folder that nightly runs share.
#pragma once

#include "fuzz/supervisor/history/History.h"

namespace plumb {

struct StateFolder {
  /// Creates it if need be, and locks it for the life of this process.
  static Expected<StateFolder> open(const std::string &path);
  static bool isAt(const std::string &path);
  /// Notes in the state, if there is one and no other run is using it, that it
  /// is older than a run that failed.
  static void noteFailure(const std::string &path, const std::string &error);

  /// Where fuzzers keep their corpora, and what they are working on.
  std::string workFolder() const { return path + "/work"; }
  /// What is saved is whole, whenever the process dies.
  Error save() { return save(history); }
  /// Saves this in the place of `history`.
  Error save(History &draft) const;
  /// Fuzzers that cannot write fail in obscure ways, and this says why.
  Error checkRoom() const;

  std::string path;
  History history;
};

} // namespace plumb
