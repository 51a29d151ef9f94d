// Reads a case as the tool would.
#pragma once

#include "fuzz/worker/Server.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "properties/ir/Checker.h"

namespace plumb {

/// The tool's pipeline for `root`. It has none of the tool's instrumentation.
class HostsPasses : public PassManager {
public:
  HostsPasses(const Host &host, Operation *root,
              const PassReproducerOptions &reproducer = {});
  ~HostsPasses();

  /// False if the flags are bad.
  bool isValid = true;
  /// The tool would verify the IR after each pass.
  bool verifies = true;

private:
  const LivePipeline *live;
};

inline Operation *outermostOpOf(Operation *op) {
  while (op->getParentOp())
    op = op->getParentOp();
  return op;
}

class Parser {
public:
  explicit Parser(const Host &host);

  /// What was parsed before must be gone, unless the context is reused.
  /// Returns whether it has kept the last one, in which a name may be taken
  /// already, such as a record type's.
  bool prepareContext(bool reusesContext, bool isThreaded = false);
  /// A run uses the IR up, and a whole compiler may be waiting for it.
  bool runsOnce() const { return host.live; }
  MLIRContext *context() const {
    return host.live ? host.live->root->getContext() : current.get();
  }

  /// Null after an error. The IR needs `resources` to be printed. Under
  /// --run-reproducer, the file's own pipeline goes to `reproducer` if there is
  /// one.
  OwningOpRef<Operation *>
  parse(const Input &input, FallbackAsmResourceMap &resources,
        PassReproducerOptions *reproducer = nullptr) const;

  /// Keeps the errors for as long as the result lives, and drops all else.
  ScopedDiagnosticHandler keepErrors(std::vector<Remark> &errors) const;

  const Host &host;
  /// For a replica: `parse` is to give a copy, and keep the IR for another run.
  bool copiesLiveIR = false;
  /// If this is set, it reads the text of another tool.
  OwningOpRef<Operation *> (*readForeign)(const Input &,
                                          const ParserConfig &) = nullptr;

private:
  std::unique_ptr<MLIRContext> current;
};

} // namespace plumb
