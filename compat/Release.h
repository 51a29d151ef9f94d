// What differs between the releases of MLIR that the harness builds against.
// Other code asks for a capability here, and never for a version.
#pragma once

#include "llvm/Config/llvm-config.h"

/// The conversion's rewriter has `legalize`, and replaces the uses of any
/// value. It is a macro, since hooks have to name those methods.
#define PLUMB_REWRITER_LEGALIZES (LLVM_VERSION_MAJOR >= 22)

namespace plumb::compat {

inline constexpr unsigned release = LLVM_VERSION_MAJOR;

inline constexpr bool rewriterLegalizes = PLUMB_REWRITER_LEGALIZES;
/// The driver can run without a journal. Before, the flag only made it abort.
inline constexpr bool hasRollbackOff = release >= 22;
/// The driver can fold after the patterns, or never.
inline constexpr bool hasFoldingModes = release >= 22;
/// To convert a block is also to legalize the op around it.
inline constexpr bool legalizesParentOfBlock = release < 22;
/// The pattern for function signatures converts every block of the body.
inline constexpr bool convertsAllBlocksOfFunction = release < 22;

/// A tool of any release reads this, and prints it as the next line has it only
/// up to release 21.
inline constexpr const char
    *releaseProbe =
        "func.func @f(%a: i8, %m: memref<i8>) { %r = memref.atomic_rmw andi "
        "%a, %m[] : (i8, memref<i8>) -> i8 return }",
    *printedUpTo21 = "kind = 12";

/// Whether corpus/known-in-mlir-21.json describes that release.
inline bool hasFaultsOf21(unsigned toolsRelease) { return toolsRelease == 21; }

} // namespace plumb::compat
