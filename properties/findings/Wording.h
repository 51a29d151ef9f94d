// Puts a violation into words.
#pragma once

#include "properties/findings/Violation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace plumb {

struct Wording {
  /// Which way the property failed. Known lists store it, so it never changes,
  /// and holds no address or line.
  std::string kind;
  Remark message;
  std::string op = {};
  std::vector<Remark> notes = {};
  /// The function of MLIR's that crashed, or that erased.
  std::string frame = {};
};

Wording wordingOf(const Violation &violation);

/// As in "it fails after it has changed the IR".
std::string explain(const NeedsRollback &need);

/// Keeps the words of one of MLIR's messages, without its types, names and
/// numbers.
std::string withoutParticulars(llvm::StringRef message);

/// The names of its patterns and folders.
std::string spellCycle(llvm::ArrayRef<StepRef> cycle);

} // namespace plumb
