// Each value is a flat list of *lanes*, and each lane is one number or poison.
//
// A vector has a lane for each element, a struct those of its fields, and a
// memref those of its LLVM descriptor: two pointers, an offset, the sizes and
// the strides. Most lowerings of a type therefore leave its lanes as they are.
#pragma once

#include "mlir/IR/BuiltinTypes.h"
#include "semantics/values/Term.h"

namespace plumb::semantics {
using namespace mlir;

struct Lane {
  Term bits = {};
  Term poison = {};

  static Lane poisonOf(unsigned width) {
    return {APInt(width, 0), Term::truth(true)};
  }
};
using Lanes = SmallVector<Lane, 4>;

Lane select(const Term &condition, const Lane &yes, const Lane &no);

/// The type of one lane.
struct Scalar {
  enum Kind : uint8_t { Integer, Index, Pointer, Float };
  Kind kind = Integer;
  unsigned width = 0;
  const llvm::fltSemantics *format = nullptr;
  /// Where it lies in its value, in memory.
  uint64_t offset = 0;

  unsigned bytes() const {
    return llvm::PowerOf2Ceil(llvm::divideCeil(width, 8));
  }
};

/// The lanes of a type, and the memory that it takes.
struct Form {
  SmallVector<Scalar, 1> lanes;
  uint64_t bytes = 0, alignment = 1;
  /// LLVM packs a vector of parts of bytes, and a memref does not.
  bool isPacked = false;
};

inline constexpr unsigned pointerWidth = 64;
/// Scalable vectors are tested with this one value.
inline constexpr int64_t vscale = 2;

using Shape = SmallVector<int64_t, 4>;
/// Of a vector. It is empty for any other type.
Shape shapeOf(Type type);
/// In row-major order, until `visit` returns false.
void forEachIndex(ArrayRef<int64_t> shape,
                  function_ref<bool(ArrayRef<int64_t>)> visit);

class Layout {
public:
  explicit Layout(unsigned indexWidth) : indexWidth(indexWidth) {}

  /// Null if the type has no semantics.
  const Form *formOf(Type type);
  /// Unset if one of them has none.
  std::optional<SmallVector<Scalar>> lanesOf(TypeRange types);

  /// Whether values of the one kind can stand for those of the other. Several
  /// integers may stand for a wide one, the lowest first.
  bool fits(TypeRange from, TypeRange to);

  const unsigned indexWidth;

private:
  std::optional<Form> compute(Type type);
  std::optional<Form> computeVector(VectorType type);
  std::optional<Form> computeStruct(ArrayRef<Type> fields, bool isPacked);

  DenseMap<Type, std::unique_ptr<Form>> forms;
};

/// The same bits in other lanes, the lowest first.
Lanes regroup(ArrayRef<Lane> lanes, ArrayRef<Scalar> to);

} // namespace plumb::semantics
