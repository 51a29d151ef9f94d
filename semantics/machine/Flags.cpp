#include "semantics/machine/Flags.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexAttrs.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace plumb::semantics {

/// A comparison's predicate, such as "eq", "slt", "uge", "one" or "uno".
static StringRef predicateOf(Operation *op) {
  if (auto compare = dyn_cast<arith::CmpIOp>(op))
    return stringifyEnum(compare.getPredicate());
  if (auto compare = dyn_cast<arith::CmpFOp>(op))
    return stringifyEnum(compare.getPredicate());
  if (auto compare = dyn_cast<LLVM::ICmpOp>(op))
    return stringifyEnum(compare.getPredicate());
  if (auto compare = dyn_cast<LLVM::FCmpOp>(op))
    return stringifyEnum(compare.getPredicate());
  auto predicate = op->getAttrOfType<index::IndexCmpPredicateAttr>("pred");
  return predicate ? stringifyEnum(predicate.getValue()) : "";
}

static void readPredicate(StringRef name, Flags &flags) {
  StringRef order = name.take_back(2);
  bool always = name.ends_with("true"), ifOrdered = always || name == "ord";
  flags.isSigned = name.starts_with("s");
  flags.ifUnordered = always || name.starts_with("u");
  flags.ifLess = ifOrdered || llvm::is_contained({"lt", "le", "ne"}, order);
  flags.ifEqual = ifOrdered || llvm::is_contained({"eq", "le", "ge"}, order);
  flags.ifGreater = ifOrdered || llvm::is_contained({"gt", "ge", "ne"}, order);
}

template <typename FastMath>
static void readFastMath(FastMath given, Flags &flags) {
  flags.nnan = bitEnumContainsAll(given, FastMath::nnan);
  flags.ninf = bitEnumContainsAll(given, FastMath::ninf);
  flags.nsz = bitEnumContainsAll(given, FastMath::nsz);
  for (auto [flag, kind] : {std::pair(FastMath::reassoc, taint::reassociation),
                            {FastMath::contract, taint::contraction},
                            {FastMath::arcp, taint::reciprocal},
                            {FastMath::afn, taint::approximation}})
    flags.latitude |= bitEnumContainsAll(given, flag) ? kind : 0;
}

static void readAttribute(StringRef name, Attribute value, Flags &flags) {
  auto number = dyn_cast<IntegerAttr>(value);
  if (auto given = dyn_cast<arith::FastMathFlagsAttr>(value)) {
    readFastMath(given.getValue(), flags);
  } else if (auto given = dyn_cast<LLVM::FastmathFlagsAttr>(value)) {
    readFastMath(given.getValue(), flags);
  } else if (name == "roundingmode") {
    using enum llvm::RoundingMode;
    flags.rounding =
        std::array{NearestTiesToEven, TowardNegative, TowardPositive,
                   TowardZero, NearestTiesToAway}[number.getInt()];
  } else if (name == "alignment") {
    flags.access.alignment = llvm::bit_floor(number.getValue().getZExtValue());
  } else if (name == "ordering" || name == "success_ordering") {
    flags.access.isAtomic = !number.getValue().isZero();
  } else if (name == "volatile_" || name == "isVolatile") {
    flags.access.isVolatile = !number || !number.getValue().isZero();
  }
  flags.exact |= name == "isExact";
  flags.disjoint |= name == "isDisjoint";
  flags.nneg |= name == "nonNeg";
}

Flags flagsOf(Operation *op, DictionaryAttr properties) {
  Flags flags;
  if (!properties)
    return flags;
  auto readWrapping = [&](auto wraps) {
    flags.nsw |= wraps && wraps.hasNoSignedWrap();
    flags.nuw |= wraps && wraps.hasNoUnsignedWrap();
  };
  readWrapping(dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op));
  readWrapping(dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op));
  for (NamedAttribute attribute : properties)
    readAttribute(attribute.getName(), attribute.getValue(), flags);
  if (StringRef predicate = predicateOf(op); !predicate.empty())
    readPredicate(predicate, flags);
  return flags;
}

} // namespace plumb::semantics
