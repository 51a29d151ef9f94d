// The arguments and results of a function, whatever its dialect.
#pragma once

#include "mlir/IR/Operation.h"

namespace plumb::shrink {
using namespace mlir;

/// It has MLIR's interface for that, or else it is isolated, has a symbol, and
/// yields values from one block.
bool isFunction(Operation *op);

/// Edits the function's type, and the arguments of its entry block. Its
/// terminators and its callers are left to the caller.
class Signature {
public:
  /// Unset if the op is no function, or its type cannot be understood.
  static std::optional<Signature> of(Operation *op);

  unsigned numArguments() const;
  unsigned numResults() const;
  /// Null if that fails.
  Value appendArgument(Type type);
  LogicalResult appendResult(Type type);
  LogicalResult eraseArgument(unsigned index);
  LogicalResult eraseResult(unsigned index);
  /// It leaves the type of the argument itself alone.
  LogicalResult retype(bool isResult, unsigned index, Type type);

private:
  /// One entry in the text of a type such as `!my.ports<in a : i8, out b :
  /// i8>`.
  struct Port {
    bool isResult;
    /// All that stands before the type.
    std::string label;
    Type type;
  };

  explicit Signature(Operation *op) : op(op) {}
  bool readPorts(Type type);
  LogicalResult append(bool isResult, Type type);
  LogicalResult erase(bool isResult, unsigned index);
  LogicalResult store(std::vector<Port> edited);
  /// Calls `edit` for each array that has an entry for each such port.
  void editLists(bool isResult, size_t port, size_t index,
                 function_ref<void(SmallVector<Attribute> &, size_t)> edit);

  Operation *op;
  /// These are for an op without the interface. `head` is empty if the
  /// attribute holds a builtin function type.
  StringAttr attribute;
  std::string head;
  std::vector<Port> ports;
  /// The label of some argument and of some result, even if they are gone.
  std::array<std::optional<std::string>, 2> labels;
};

} // namespace plumb::shrink
