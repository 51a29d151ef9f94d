// What MLIR's diagnostics say, without what varies from one input to the next.
#pragma once

#include "properties/Finding.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb {

/// Keeps the words of a message, without its types, names and numbers. Those
/// mostly follow the first quote or bracket.
inline std::string kindOf(llvm::StringRef message) {
  std::string kind;
  for (char letter : message.take_front(message.find_first_of("'\"(<[:@\n")))
    if (!llvm::isDigit(letter))
      kind += letter;
  return llvm::StringRef(kind).trim().str();
}

inline Finding fromVerifierError(const Remark &error) {
  Finding finding{
      property::valid.str(),
      kindOf(error.text),
      {error.position, "the output does not verify: " + error.text}};
  if (auto [op, complaint] = llvm::StringRef(error.text).split("' op ");
      !complaint.empty() && op.consume_front("'")) {
    finding.op = op;
    finding.kind = finding.op + " " + kindOf(complaint);
  }
  return finding;
}

} // namespace plumb
