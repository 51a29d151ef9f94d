// Asks a black box about its folders. Each op is put between constants and an
// op that the tool does not know, and what that then receives is the answer.
#pragma once

#include "mlir/IR/Builders.h"
#include "semantics/world/Folding.h"
#include "llvm/ADT/SetVector.h"

#include <map>

namespace plumb {

/// By the text of an op, the operands of each question about it.
using Operands = std::optional<std::vector<std::string>>;
using Questions =
    std::map<std::string, std::map<Operands, semantics::FoldReply>>;

class OutsideFolders {
public:
  explicit OutsideFolders(mlir::MLIRContext *context) : context(context) {}

  /// Fills in the replies.
  void answer(Questions &questions);

private:
  /// A constant op, and the attribute that holds its value.
  using Form = std::pair<mlir::StringAttr, mlir::StringAttr>;
  using Replies = Questions::mapped_type;

  /// Finds out which op makes a constant for each operand of these ops.
  void
  findForms(llvm::ArrayRef<std::pair<mlir::Operation *, Replies *>> subjects);
  void build(mlir::OpBuilder &builder, mlir::Operation *model,
             const Operands &operands);
  semantics::FoldReply read(mlir::Operation *sink, mlir::Operation *model,
                            const Operands &operands);

  mlir::MLIRContext *context;
  /// Those that the tool's own IR has shown, and guesses from its dialects.
  llvm::SetVector<Form> forms;
  size_t formsTried = 0;
  /// By a dialect and a type. It is null if none fits.
  llvm::DenseMap<std::pair<llvm::StringRef, mlir::Type>, Form> formFor;
  llvm::DenseSet<mlir::OperationName> constants;
};

} // namespace plumb
