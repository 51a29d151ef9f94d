#include "semantics/Arithmetic.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/IR/Instructions.h"

namespace plumb::semantics {
using llvm::StringSwitch;
using Result = std::optional<APInt>;

unsigned widthOf(Type type) {
  type = getElementTypeOrSelf(type);
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

Result computeOnIntegers(StringRef name, const APInt &left,
                         const APInt &right) {
  bool isSigned = name.ends_with("si");
  if (name.starts_with("div") || name.starts_with("rem")) {
    if (right.isZero() ||
        (isSigned && left.isMinSignedValue() && right.isAllOnes()))
      return std::nullopt;
    if (name.starts_with("div"))
      return isSigned ? left.sdiv(right) : left.udiv(right);
    return isSigned ? left.srem(right) : left.urem(right);
  }
  if (name.starts_with("sh")) {
    if (right.uge(left.getBitWidth()))
      return std::nullopt;
    if (name == "shli")
      return left.shl(right);
    return isSigned ? left.ashr(right) : left.lshr(right);
  }
  return StringSwitch<Result>(name)
      .Case("addi", left + right)
      .Case("subi", left - right)
      .Case("muli", left * right)
      .Case("andi", left & right)
      .Case("ori", left | right)
      .Case("xori", left ^ right)
      .Case("minsi", left.slt(right) ? left : right)
      .Case("maxsi", left.sgt(right) ? left : right)
      .Case("minui", left.ult(right) ? left : right)
      .Case("maxui", left.ugt(right) ? left : right)
      .Default(std::nullopt);
}

static Result computeOnFloats(StringRef name, const APFloat &left,
                              const APFloat &right) {
  std::optional<APFloat> result = StringSwitch<std::optional<APFloat>>(name)
                                      .Case("addf", left + right)
                                      .Case("subf", left - right)
                                      .Case("mulf", left * right)
                                      .Case("divf", left / right)
                                      .Case("maximumf", maximum(left, right))
                                      .Case("minimumf", minimum(left, right))
                                      .Default(std::nullopt);
  return result ? Result(result->bitcastToAPInt()) : std::nullopt;
}

static const llvm::fltSemantics *semanticsOf(Type type) {
  auto number = dyn_cast<FloatType>(getElementTypeOrSelf(type));
  return number ? &number.getFloatSemantics() : nullptr;
}

static Result convert(StringRef name, const APInt &input, Type from, Type to) {
  constexpr auto nearest = APFloat::rmNearestTiesToEven;
  if (name == "extsi")
    return input.sext(widthOf(to));
  if (name == "extui" || name == "trunci" || name == "index_castui")
    return input.zextOrTrunc(widthOf(to));
  if (name == "sitofp" || name == "uitofp") {
    APFloat number(*semanticsOf(to));
    number.convertFromAPInt(input, name == "sitofp", nearest);
    return number.bitcastToAPInt();
  }
  if (!semanticsOf(from))
    return std::nullopt;
  APFloat number(*semanticsOf(from), input);
  if (name == "bitcast")
    return number.isNaN() ? std::nullopt : Result(input);
  if (name != "extf" && name != "truncf")
    return std::nullopt;
  bool isInexact = false;
  number.convert(*semanticsOf(to), nearest, &isInexact);
  return number.bitcastToAPInt();
}

static Result computeOne(Operation *op, StringRef name,
                         ArrayRef<APInt> operands) {
  using llvm::CmpInst;
  Type type = op->getOperand(0).getType();
  if (operands.size() == 1)
    return convert(name, operands[0], type, op->getResult(0).getType());
  if (name == "select")
    return operands[operands[0].isOne() ? 1 : 2];
  auto predicate = [&] {
    return op->getAttrOfType<IntegerAttr>("predicate").getInt();
  };
  if (name == "cmpi") {
    static constexpr std::array predicates{
        CmpInst::ICMP_EQ,  CmpInst::ICMP_NE,  CmpInst::ICMP_SLT,
        CmpInst::ICMP_SLE, CmpInst::ICMP_SGT, CmpInst::ICMP_SGE,
        CmpInst::ICMP_ULT, CmpInst::ICMP_ULE, CmpInst::ICMP_UGT,
        CmpInst::ICMP_UGE};
    return APInt(1, llvm::ICmpInst::compare(operands[0], operands[1],
                                            predicates[predicate()]));
  }
  if (!semanticsOf(type))
    return computeOnIntegers(name, operands[0], operands[1]);
  APFloat left(*semanticsOf(type), operands[0]),
      right(*semanticsOf(type), operands[1]);
  if (name != "cmpf")
    return computeOnFloats(name, left, right);
  static constexpr std::array predicates{
      CmpInst::FCMP_FALSE, CmpInst::FCMP_OEQ, CmpInst::FCMP_OGT,
      CmpInst::FCMP_OGE,   CmpInst::FCMP_OLT, CmpInst::FCMP_OLE,
      CmpInst::FCMP_ONE,   CmpInst::FCMP_ORD, CmpInst::FCMP_UEQ,
      CmpInst::FCMP_UGT,   CmpInst::FCMP_UGE, CmpInst::FCMP_ULT,
      CmpInst::FCMP_ULE,   CmpInst::FCMP_UNE, CmpInst::FCMP_UNO,
      CmpInst::FCMP_TRUE};
  return APInt(1,
               llvm::FCmpInst::compare(left, right, predicates[predicate()]));
}

SmallVector<APInt, 2> compute(Operation *op, ArrayRef<APInt> operands) {
  StringRef name = op->getName().stripDialect();
  if (name == "mului_extended")
    return {operands[0] * operands[1],
            llvm::APIntOps::mulhu(operands[0], operands[1])};
  if (name == "mulsi_extended")
    return {operands[0] * operands[1],
            llvm::APIntOps::mulhs(operands[0], operands[1])};
  if (Result result = computeOne(op, name, operands))
    return {*result};
  return {};
}

} // namespace plumb::semantics
