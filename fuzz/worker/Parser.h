// Reads a case as the tool would.
#pragma once

#include "fuzz/worker/Server.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OwningOpRef.h"
#include "properties/ir/Checker.h"

namespace plumb {

class Parser {
public:
  explicit Parser(const Host &host) : host(host) {}

  /// What was parsed before must be gone, unless the context is reused.
  void prepareContext(bool reusesContext, bool isThreaded = false);
  MLIRContext *context() const { return current.get(); }

  /// Null after an error. The IR needs `resources` to be printed.
  OwningOpRef<Operation *> parse(const Input &input,
                                 FallbackAsmResourceMap &resources) const;

  /// Keeps the errors for as long as the result lives, and drops all else.
  ScopedDiagnosticHandler keepErrors(std::vector<Remark> &errors) const;

  const Host &host;

private:
  std::unique_ptr<MLIRContext> current;
};

} // namespace plumb
