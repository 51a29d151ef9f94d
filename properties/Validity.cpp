#include "properties/Validity.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"
#include "properties/Messages.h"

namespace plumb {

/// The op that an error speaks of. New ops often share one location.
static Operation *findSubject(Operation *root, Location location,
                              StringRef name) {
  SmallVector<Operation *> candidates;
  root->walk([&](Operation *op) {
    if (op->getLoc() == location && (name.empty() || nameOf(op) == name))
      candidates.push_back(op);
  });
  ScopedDiagnosticHandler silence(root->getContext(), [](Diagnostic &) {});
  for (Operation *op : candidates)
    if (candidates.size() > 1 && failed(op->getName().verifyInvariants(op)))
      return op;
  return candidates.empty() ? nullptr : candidates.front();
}

void checkValidity(Operation *root, Findings &findings) {
  SmallVector<Location> locations;
  ScopedDiagnosticHandler handler(root->getContext(), [&](Diagnostic &error) {
    if (error.getSeverity() != DiagnosticSeverity::Error)
      return;
    Finding finding =
        fromVerifierError({positionOf(error.getLocation()), error.str()});
    for (Diagnostic &note : error.getNotes())
      finding.notes.push_back({positionOf(note.getLocation()), note.str()});
    findings.push_back(std::move(finding));
    locations.push_back(error.getLocation());
  });
  size_t before = findings.size();
  if (succeeded(verify(root)))
    return findings.resize(before);
  if (locations.empty())
    return findings.push_back(findingAt(root, property::valid, "silent",
                                        "the output does not verify"));
  for (auto [finding, location] :
       llvm::zip(llvm::drop_begin(findings, before), locations))
    if (Operation *op = findSubject(root, location, finding.op)) {
      finding.subject = op;
      finding.op = nameOf(op);
    }
}

} // namespace plumb
