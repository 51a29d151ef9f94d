// Mutations that give an op the operands on which folders go wrong.
#include "generators/mutate/Mutation.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Verifier.h"

namespace plumb::mutate {

/// Feeds `use` from an op whose name ends in `suffix`: one of the user's own
/// dialect if that takes the type, or else one of the `common` dialect.
static bool feed(OpOperand &use, StringRef suffix, StringRef common,
                 Attribute value) {
  Operation *user = use.getOwner();
  MLIRContext *context = user->getContext();
  for (StringRef dialect : {user->getName().getDialectNamespace(), common}) {
    if (!context->getOrLoadDialect(dialect))
      continue;
    // getRegisteredOperationsByDialect misses most dialects, since its search
    // is wrong.
    for (RegisteredOperationName name : context->getRegisteredOperations()) {
      if (name.getDialectNamespace() != dialect ||
          !name.hasTrait<OpTrait::ConstantLike>() ||
          !name.getStringRef().ends_with(suffix))
        continue;
      OperationState state(user->getLoc(), name, {}, use.get().getType());
      Operation *constant = OpBuilder(user).create(state);
      if (value)
        constant->setAttr("value", value);
      if (succeeded(verify(constant))) {
        use.set(constant->getResult(0));
        return true;
      }
      constant->erase();
    }
  }
  return false;
}

bool feedPoison(Subject &subject) {
  OpOperand *use = subject.pickUse();
  return use && feed(*use, ".poison", "ub", nullptr);
}

Attribute pickBoundary(Type type, gen::Choices &choices) {
  if (auto real = dyn_cast<FloatType>(type)) {
    const llvm::fltSemantics &format = real.getFloatSemantics();
    APFloat number = choices.pick(std::array{
        APFloat(0.0), APFloat(-0.0), APFloat(1.0), APFloat(-1.0),
        APFloat::getInf(APFloat::IEEEdouble()), APFloat::getLargest(format),
        APFloat::getSmallest(format), APFloat::getNaN(APFloat::IEEEdouble())});
    // The narrowest formats lack zeros, signs or infinities.
    if (real.getWidth() < 16)
      number = APFloat::getLargest(format);
    bool isInexact = false;
    number.convert(format, APFloat::rmNearestTiesToEven, &isInexact);
    return FloatAttr::get(real, number);
  }
  if (!type.isIntOrIndex())
    return nullptr;
  unsigned width = type.isIndex() ? IndexType::kInternalStorageBitWidth
                                  : type.getIntOrFloatBitWidth();
  if (width == 0)
    return nullptr;
  auto low = [&](uint64_t number) {
    return APInt(64, number).zextOrTrunc(width);
  };
  return IntegerAttr::get(
      type, choices.pick(std::array{low(0), low(1), low(2), low(width),
                                    APInt::getAllOnes(width),
                                    APInt::getSignedMinValue(width),
                                    APInt::getSignedMaxValue(width)}));
}

bool feedBoundary(Subject &subject) {
  OpOperand *use = subject.pickUse();
  if (!use)
    return false;
  Type type = use->get().getType();
  auto shaped = dyn_cast<ShapedType>(type);
  bool isSplat =
      isa<VectorType, RankedTensorType>(type) && shaped.hasStaticShape();
  Attribute value =
      pickBoundary(isSplat ? shaped.getElementType() : type, subject.choices);
  return value && feed(*use, ".constant", "arith",
                       isSplat ? DenseElementsAttr::get(shaped, value) : value);
}

} // namespace plumb::mutate
