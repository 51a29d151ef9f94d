// Each value is a flat list of *lanes*, and each lane is one number or poison.
//
// A vector has a lane for each element, a struct those of its fields, and a
// memref those of its LLVM descriptor: two pointers, an offset, the sizes and
// the strides. Most lowerings of a type therefore leave its lanes as they are.
#pragma once

#include "mlir/Support/LLVM.h"
#include "semantics/values/Term.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallVector.h"

namespace plumb::semantics {
using namespace mlir;

/// Odd for an object of the world, even for one that the run has allocated, and
/// 0 for none.
using ObjectId = uint32_t;
inline bool isOutside(ObjectId object) { return object % 2 == 1; }

/// What a pointer is based on. It reaches that object alone, whatever its bits.
struct Provenance {
  ObjectId object = 0;
  /// The innermost restriction on accesses through it, counting from 1.
  uint32_t restriction : 30 = 0;
  /// The address belongs to a memref that is only a part of its allocation.
  uint32_t isView : 1 = 0;
  /// The pointer was made from an integer, and so may be based on any other
  /// pointer.
  uint32_t isForged : 1 = 0;

  bool operator==(const Provenance &) const = default;
};

struct Lane {
  Term bits = {};
  Term poison = {};
  Provenance provenance = {};

  static Lane poisonOf(unsigned width) {
    return {APInt(width, 0), Term::truth(true)};
  }
};
using Lanes = SmallVector<Lane, 4>;

/// The type of one lane.
struct Scalar {
  /// A `Handle` stands for a tensor, and a `Token` for a value of a type of
  /// which only its dialect knows more.
  enum Kind : uint8_t { Integer, Index, Pointer, Float, Handle, Token };
  Kind kind = Integer;
  unsigned width = 0;
  const llvm::fltSemantics *format = nullptr;
  /// Where it lies in its value, in memory.
  int64_t offset = 0;

  /// How many bytes a store of it writes.
  unsigned bytes() const { return llvm::divideCeil(width, 8); }
};
inline constexpr Scalar byteScalar{Scalar::Integer, 8};

/// Whether they have the same widths and formats.
bool areAlike(ArrayRef<Scalar> one, ArrayRef<Scalar> other);
uint64_t bitsIn(ArrayRef<Lane> lanes);
uint64_t bitsIn(ArrayRef<Scalar> scalars);
/// Gives the same bits in other lanes. The first lane has the lowest bits, or
/// the highest if `isBigEndian`.
Lanes regroup(ArrayRef<Lane> lanes, ArrayRef<Scalar> to,
              bool isBigEndian = false);

/// The nearest double.
double toDouble(const APInt &bits, const llvm::fltSemantics &format);
APInt fromDouble(double number, const llvm::fltSemantics &format);

/// Whether a sign, an exponent and a fraction lie in it as in IEEE 754.
bool isLaidOutAsIeee(const llvm::fltSemantics &format);
Term isNan(const Term &bits, const llvm::fltSemantics &format);
/// Whether a float is of one of these classes.
Term isOfClass(const Term &bits, const llvm::fltSemantics &format,
               llvm::FPClassTest classes);
/// Whether the bits are a NaN, whatever the run's choices were.
bool isCertainlyNan(const Term &bits, const llvm::fltSemantics &format);

} // namespace plumb::semantics
