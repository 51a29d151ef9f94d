#include "properties/Validity.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb {

/// Keeps the words of a message, without the types, names and numbers that vary
/// from one input to the next. Those mostly follow the first quote or bracket.
static std::string kindOf(StringRef message) {
  std::string kind;
  for (char letter : message.take_front(message.find_first_of("'\"(<[:@\n")))
    if (!llvm::isDigit(letter))
      kind += letter;
  return StringRef(kind).trim().str();
}

void checkValidity(Operation *root, Findings &findings) {
  ScopedDiagnosticHandler handler(root->getContext(), [&](Diagnostic &error) {
    if (error.getSeverity() != DiagnosticSeverity::Error)
      return;
    std::string text = error.str();
    Finding finding{property::valid.str(),
                    kindOf(text),
                    {positionOf(error.getLocation()),
                     "the output does not verify: " + text}};
    if (auto [op, complaint] = StringRef(text).split("' op ");
        !complaint.empty() && op.consume_front("'")) {
      finding.op = op;
      finding.kind = finding.op + " " + kindOf(complaint);
    }
    for (Diagnostic &note : error.getNotes())
      finding.notes.push_back({positionOf(note.getLocation()), note.str()});
    findings.push_back(std::move(finding));
  });
  size_t before = findings.size();
  if (succeeded(verify(root)))
    findings.resize(before);
  else if (findings.size() == before)
    findings.push_back(findingAt(root, property::valid, "silent",
                                 "the output does not verify"));
}

} // namespace plumb
