#include "semantics/machine/Flags.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexAttrs.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace plumb::semantics {
using namespace mlir;

/// Such as "eq", "slt", "uge", "one" or "uno".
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
  flags.isLoose =
      bitEnumClear(given, FastMath::nnan | FastMath::ninf) != FastMath::none;
}

Flags flagsOf(Operation *op) {
  Flags flags;
  if (!op->getPropertiesStorageSize())
    return flags;
  if (auto wraps = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    flags = {.nsw = wraps.hasNoSignedWrap(), .nuw = wraps.hasNoUnsignedWrap()};
  if (auto wraps = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op))
    flags = {.nsw = wraps.hasNoSignedWrap(), .nuw = wraps.hasNoUnsignedWrap()};
  flags.exact = op->hasAttr("isExact");
  flags.disjoint = op->hasAttr("isDisjoint");
  flags.nneg = op->hasAttr("nonNeg");
  if (auto given = op->getAttrOfType<arith::FastMathFlagsAttr>("fastmath"))
    readFastMath(given.getValue(), flags);
  if (auto given = op->getAttrOfType<LLVM::FastmathFlagsAttr>("fastmathFlags"))
    readFastMath(given.getValue(), flags);
  if (StringRef predicate = predicateOf(op); !predicate.empty())
    readPredicate(predicate, flags);
  if (auto given = op->getAttrOfType<arith::RoundingModeAttr>("roundingmode")) {
    using enum llvm::RoundingMode;
    flags.rounding = std::array{
        NearestTiesToEven, TowardNegative, TowardPositive, TowardZero,
        NearestTiesToAway}[static_cast<size_t>(given.getValue())];
  }
  return flags;
}

} // namespace plumb::semantics
