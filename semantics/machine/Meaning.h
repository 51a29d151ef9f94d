// What an op does, and which of its attributes that takes into account.
//
// An inherent attribute that is not listed here, and does not have its default
// value, leaves the op without semantics. So a flag that a later MLIR adds is a
// skip, and never a proof.
#pragma once

#include "mlir/IR/Operation.h"
#include "semantics/world/Narrowing.h"
#include "llvm/ADT/StringMap.h"

#include <functional>

namespace plumb::semantics {
using namespace mlir;

class Execution;

enum class Treatment : uint8_t {
  /// The meaning does what it says, or it is a hint that changes no behaviour.
  Consumed,
  /// The attribute is a promise that no run checks, and so a narrowing.
  Trusted,
  /// The attribute is known, and has no semantics.
  Refused,
};

struct Meaning {
  /// Empty for a terminator that only hands on its operands, and for a symbol.
  std::function<void(Execution &)> run;
  llvm::StringMap<Treatment> attributes = {};
  /// The op has no undefined behaviour and no effect, whatever its operands.
  bool isTotal = false;
  /// For a meaning under a name such as "linalg.*": which ops of that dialect
  /// it is for.
  bool (*appliesTo)(Operation *) = nullptr;
  /// Whether an op in its body is one step of something whose order is open.
  bool (*mayReorder)(Operation *nested) = nullptr;
  /// If this is set, it takes the place of `run` while bytecode is made.
  std::function<void(Execution &)> compile = nullptr;

  /// The rest is for meanings that are made for one op.
  Narrowings narrowings = {};
  /// Runs once all other ops of the block have, as a register's update does.
  const Meaning *ending = nullptr;
  /// The operands that only `ending` reads.
  SmallVector<unsigned, 0> lateOperands = {};
  Operation *callee = nullptr;
};
using Meanings = llvm::StringMap<Meaning>;

/// MLIR's parser drops a property that it does not know. Whoever reads the text
/// keeps such a property in an attribute with this prefix.
inline constexpr llvm::StringLiteral unknownPropertyPrefix = "plumb.property.";
/// An op that another release has written in a form that ours does not know
/// gets this in front of its name.
inline constexpr llvm::StringLiteral unknownFormPrefix = "plumb_unknown_form.";

/// Whether an attribute, which may be null, has this word when it is printed.
/// That reads an enum without the headers of its dialect.
bool mentions(Attribute value, StringRef word);

struct Leftovers {
  /// The first attribute that leaves the op without semantics, if any.
  StringRef refused = {};
  bool isTrusted = false;
};
/// `properties` are the op's, and may be null.
Leftovers findLeftovers(Operation *op, DictionaryAttr properties,
                        const Meaning &meaning);
/// The properties of an op of this kind on which none was set. It may be null.
DictionaryAttr defaultPropertiesOf(OperationName name);

} // namespace plumb::semantics
