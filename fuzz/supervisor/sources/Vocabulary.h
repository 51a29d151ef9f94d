// The kinds of ops and types that some IR has. A mutant with none but those of
// the seeds is one that the team's front end might well make.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"
#include "llvm/ADT/StringSet.h"

#include <string>
#include <vector>

namespace plumb {

class Vocabulary {
public:
  void add(StringRef text);
  /// The kinds in `text` that were never added, sorted.
  std::vector<std::string> foreignIn(StringRef text) const;
  /// The builtin types that were added, such as "i32" and "vector".
  std::vector<std::string> builtinTypes() const;

private:
  llvm::StringSet<> words;
};

/// Whether it names a trigger, an op, a type or a dialect, as --avoid takes
/// them.
bool canBeAvoided(StringRef name);

} // namespace plumb
