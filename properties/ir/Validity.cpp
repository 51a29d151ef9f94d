#include "properties/ir/Validity.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"

namespace plumb {

/// The op that an error speaks of. New ops often share one location.
static Operation *findSubject(Operation *root, Location location,
                              StringRef error) {
  // MLIR begins most such errors with the op's name.
  auto [name, complaint] = error.split("' op ");
  if (complaint.empty() || !name.consume_front("'"))
    name = {};
  SmallVector<Operation *> candidates;
  root->walk([&, name = name](Operation *op) {
    if (op->getLoc() == location && (name.empty() || nameOf(op) == name))
      candidates.push_back(op);
  });
  ScopedDiagnosticHandler silence(root->getContext(), [](Diagnostic &) {});
  for (Operation *op : candidates)
    if (candidates.size() > 1 && failed(op->getName().verifyInvariants(op)))
      return op;
  return candidates.empty() ? nullptr : candidates.front();
}

OpVerdict checkValidity(Operation *root, bool isRecursive) {
  SmallVector<std::pair<VerifierError, Location>, 1> errors;
  ScopedDiagnosticHandler handler(root->getContext(), [&](Diagnostic &error) {
    if (error.getSeverity() != DiagnosticSeverity::Error)
      return;
    VerifierError kept{{{}, positionOf(error.getLocation())}, error.str()};
    for (Diagnostic &note : error.getNotes())
      kept.notes.push_back({positionOf(note.getLocation()), note.str()});
    errors.emplace_back(std::move(kept), error.getLocation());
  });
  if (succeeded(verify(root, isRecursive)))
    return {};
  if (errors.empty())
    return {{{VerifierError{refTo(root)}, root}}};
  OpVerdict verdict;
  for (auto &[error, location] : errors) {
    Operation *op = findSubject(root, location, error.text);
    if (op)
      error.op = refTo(op);
    verdict.violations.push_back({std::move(error), op});
  }
  return verdict;
}

} // namespace plumb
