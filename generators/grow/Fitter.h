// Fits a template to a type. Nothing tells how the types and attributes of an
// op depend on one another, so this changes related numbers together, such as a
// width and its sum or a size and its index, and lets the verifier decide.
#pragma once

#include "generators/grow/Templates.h"
#include "llvm/ADT/StringMap.h"

namespace plumb::grow {

/// A new op, and the casts from nothing that stand for its inputs.
struct Instance {
  Operation *op;
  SmallVector<Value> inputs;

  void erase() const;
};

class Fitter {
public:
  explicit Fitter(const mutate::Subject &subject)
      : subject(subject), choices(subject.choices) {}

  /// Puts a valid op before `place`. It has the type `wanted` where the
  /// template has its type number `pinned`.
  std::optional<Instance> fit(const Template &model, size_t pinned, Type wanted,
                              Operation *place);
  /// A type like this one, with other numbers. Null if there is none.
  Type resize(Type type);
  /// A constant that patterns look for. Null if the type holds no numbers.
  Attribute pickConstant(Type type);

private:
  /// What the numbers of a template's types turn into.
  using Renaming = llvm::SmallDenseMap<uint64_t, uint64_t>;

  Type read(const std::string &text);
  Type respell(StringRef text, function_ref<uint64_t(uint64_t)> change);
  uint64_t pickRelated(uint64_t old, ArrayRef<uint64_t> known, uint64_t total);
  /// Empty if one of them is no type, or is not allowed.
  SmallVector<Type> drawTypes(ArrayRef<std::string> texts, size_t pinned,
                              Type wanted, Renaming &renaming, bool varies);
  void drawAttributes(Operation *op, const DenseMap<Type, Type> &retyped,
                      const Renaming &renaming, bool varies);
  APInt pickInteger(unsigned width);

  const mutate::Subject &subject;
  gen::Choices &choices;
  llvm::StringMap<Type> types;
  SmallVector<APInt> earlierIntegers;
};

} // namespace plumb::grow
