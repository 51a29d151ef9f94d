// A rule that turns some types into others, such as "i32 becomes i7", wherever
// they occur.
#pragma once

#include "generators/Choices.h"
#include "generators/shrink/Spelling.h"
#include "mlir/IR/Attributes.h"
#include "mlir/IR/Types.h"

namespace plumb::mutate {
using namespace mlir;

/// Among them are many that lowerings forget.
Type pickBuiltinType(MLIRContext *context, gen::Choices &choices);

class TypeChange {
public:
  /// Picks a rule that changes `sample`, or a part of it. `other` is some type
  /// that the rule may bring in.
  TypeChange(Type sample, Type other, gen::Choices &choices);

  Type operator()(Type type) const;
  /// With `values`, numbers change along with their type.
  Attribute operator()(Attribute attribute, bool values) const;

private:
  /// Gives null to leave a type to the rules for its parts.
  std::function<Type(Type)> rule;
};

} // namespace plumb::mutate
