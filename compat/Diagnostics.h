// What the texts of MLIR's errors mean. A release may reword them, so
// probe/hooks/Canary.cpp provokes each that does not end the process.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace plumb::compat {

/// The name of the op that a conversion could not legalize, if that is the
/// error. With rollback on, the driver has then undone everything.
inline std::optional<llvm::StringRef> illegalOpIn(llvm::StringRef error) {
  if (!error.consume_front("failed to legalize operation '"))
    return std::nullopt;
  return error.split('\'').first;
}

/// The first type of the cast that a conversion could not build, if that is the
/// error. The driver finds that out after the commit.
inline std::optional<llvm::StringRef> unbuiltCastIn(llvm::StringRef error) {
  if (!error.starts_with("failed to legalize unresolved materialization"))
    return std::nullopt;
  return error.split(") to ('").second.split('\'').first;
}

/// Whether this name in a log is that of one of MLIR's patterns that only
/// follow a type converter.
inline bool convertsSignature(llvm::StringRef pattern) {
  return pattern.ends_with("SignatureConversion") ||
         pattern.ends_with("::ReturnOpTypeConversion") ||
         pattern.ends_with("::BranchOpInterfaceTypeConversion");
}

/// The words with which the driver aborts, or an assertion fails. If they
/// change, the death is still a finding, but a plain crash.
inline constexpr llvm::StringLiteral
    needsRollbackWords = "produced IR that could not be legalized",
    nullTypeWords = "TypeRange with null types",
    foldCountWords = "do not have equal length",
    foldTypeWords = "incorrect fold result type";

} // namespace plumb::compat
