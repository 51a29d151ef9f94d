// The choices that PLUMB_ENGINE_OPTIONS offers.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>

namespace plumb::engine {

/// Which casts are shared. A shared cast stands at the earliest point that all
/// its inputs dominate; any other stands right before its user.
enum class Placement : uint8_t {
  /// As stock: at the earliest point, but shared only with rollback on.
  Default,
  Always,
  Dominance,
  SameBlock,
  OneToOne,
};

/// How the commit learns that something a value replaced is still in use.
enum class InverseStrategy : uint8_t { Eager, Lazy, Incremental, None };

struct Options {
  Placement placement = Placement::Default;
  InverseStrategy inverse = InverseStrategy::None;
  bool explain = false;
  bool stats = false;

  /// Parses a list such as "inverse=lazy,placement=dominance".
  static llvm::Expected<Options> parse(llvm::StringRef text);
  /// The options that the harness has given, or else PLUMB_ENGINE_OPTIONS.
  static llvm::Expected<Options> current();
};

} // namespace plumb::engine
