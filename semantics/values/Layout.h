// The lanes of each type, and where a module's data layout puts them in memory.
#pragma once

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "semantics/values/Lane.h"

namespace plumb::semantics {

/// The lanes of a type, and the memory that it takes.
struct Form {
  SmallVector<Scalar, 1> lanes;
  /// The distance between two neighbours in an array, and the ABI's alignment.
  int64_t bytes = 0, alignment = 1;
  /// LLVM packs a vector of parts of bytes, and a memref does not.
  bool isPacked = false;
  /// The lanes depend on `vscale`.
  bool isScalable = false;
  /// Allocations, and so the elements of a memref, have this alignment.
  int64_t preferredAlignment = 1;
};

using Shape = SmallVector<int64_t, 4>;
/// In row-major order, until `visit` returns false.
void forEachIndex(ArrayRef<int64_t> shape,
                  function_ref<bool(ArrayRef<int64_t>)> visit);

/// In row-major order. The index may lack its last dimensions.
inline int64_t positionOf(ArrayRef<int64_t> index, ArrayRef<int64_t> shape) {
  int64_t position = 0;
  for (auto [dimension, size] : llvm::enumerate(shape))
    position =
        (position * size) + (dimension < index.size() ? index[dimension] : 0);
  return position;
}

class Layout {
public:
  /// `module` gives the data layout. An `indexWidth` of 0 leaves that to it
  /// too.
  Layout(Operation *module, unsigned indexWidth, int64_t vscale);

  /// Null if the type has no semantics.
  const Form *formOf(Type type);
  /// Unset if one of them has none.
  std::optional<SmallVector<Scalar>> lanesOf(TypeRange types);
  /// Of a vector. It is empty for any other type.
  Shape shapeOf(Type type) const;
  struct Strides {
    Shape strides;
    int64_t offset = 0;
  };
  /// Kept, since the type's own method builds an affine map each time.
  Strides stridesOf(MemRefType type);
  /// As in `Form`, but also for an aggregate with more lanes than a value may
  /// have. Unset if LLVM's memory cannot hold the type.
  struct Size {
    int64_t bytes, alignment;
    bool isScalable;
    int64_t preferredAlignment;
  };
  std::optional<Size> sizeOf(Type type);
  /// Where each field of a struct begins, and last where the struct ends.
  std::optional<SmallVector<int64_t>> offsetsOfFields(Type record);

  /// Whether values of the one kind can stand for those of the other. Several
  /// integers may stand for a wide one, the lowest first.
  bool fits(TypeRange from, TypeRange to);

  /// Whether a value of the type is a pointer that can stand for the memref.
  bool isBarePointer(Type type, MemRefType memref);

  unsigned indexWidth;
  const int64_t vscale;
  bool isBigEndian = false;
  /// If this is set, it is asked about each type that has no semantics here.
  std::function<std::optional<Form>(Type)> formOfOther;

private:
  std::optional<Form> compute(Type type);
  Form computeScalar(Type type, Scalar::Kind kind, unsigned width);
  std::optional<Form> computeVector(VectorType type);
  std::optional<Form> computeStruct(ArrayRef<Type> fields, bool isPacked);
  std::optional<Form> computeMemRef(MemRefType type);
  std::optional<Form> computeSpirv(Type type);
  std::optional<Form> computeHandle(Type element);

  DataLayout dataLayout;
  DenseMap<Type, std::unique_ptr<Form>> forms;
  DenseMap<Type, Strides> strides;
};

} // namespace plumb::semantics
