// Reads IR that another release of MLIR may have written.
//
// MLIR's parser gives up at the first op that does not fit, and drops a
// property that it does not know. So each generic op is first parsed under
// another name, as an unregistered one. Then it becomes our op if it fits, and
// otherwise keeps that name, which costs only the function that holds it.
#pragma once

#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "properties/findings/Place.h"

namespace plumb {

enum class Purpose : uint8_t {
  /// Ops take the form that they have in our release.
  Comparing,
  /// Ops keep their form, since the other release is to read them again.
  Editing,
};

struct Source {
  Purpose purpose;
  /// The release that has written the text, or 0.
  unsigned release = 0;
  /// False for IR from the middle of a conversion.
  bool verifies = true;
};

struct ForeignModule {
  /// Null after an error, which goes to the context's handler.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// The first thing that our verifier has said of a generic op.
  std::optional<Remark> rejection = {};
};

ForeignModule readForeignText(llvm::StringRef text, llvm::StringRef name,
                              Source source, const mlir::ParserConfig &config);

/// Gives the ops and attributes in printed IR their real names back.
void restoreNames(std::string &text);

} // namespace plumb
