// What CMake has found. Only a generated file has the values, so that builds
// against different forms of one MLIR can share all other objects.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"

namespace plumb {

extern const struct BuildFacts {
  StringRef version, cmake;
  /// Each is empty if there is none.
  StringRef mlirOpt, asanRuntime, sanitizerRuntime;
  /// Whether MLIR is a shared library, and whether the engine fits it.
  bool preloads, hasEngine;
} buildFacts;

} // namespace plumb
