#include "Wires.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

#include "wires/Dialect.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "wires/Types.cpp.inc"
#define GET_OP_CLASSES
#include "wires/Ops.cpp.inc"

using namespace mlir;

namespace wire {

void WireDialect::initialize() {
  addTypes<PortsType>();
  addOperations<
#define GET_OP_LIST
#include "wires/Ops.cpp.inc"
      >();
}

Operation *WireDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                            Type type, Location loc) {
  auto number = dyn_cast<IntegerAttr>(value);
  return number && number.getType() == type
             ? ConstOp::create(builder, loc, type, number)
             : nullptr;
}

Type PortsType::parse(AsmParser &parser) {
  SmallVector<StringAttr> names;
  SmallVector<Type> inputs, outputs;
  auto parsePort = [&]() -> ParseResult {
    StringRef direction, name;
    if (parser.parseKeyword(&direction) || parser.parseKeyword(&name))
      return failure();
    names.push_back(parser.getBuilder().getStringAttr(name));
    return parser.parseColonType(
        (direction == "in" ? inputs : outputs).emplace_back());
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::LessGreater,
                                     parsePort))
    return {};
  return get(parser.getContext(), names,
             parser.getBuilder().getFunctionType(inputs, outputs));
}

void PortsType::print(AsmPrinter &printer) const {
  unsigned inputs = getSignature().getNumInputs();
  printer << '<';
  for (auto [index, name] : llvm::enumerate(getNames()))
    printer << (index == 0 ? "" : ", ") << (index < inputs ? "in " : "out ")
            << name.getValue() << " : "
            << (index < inputs ? getSignature().getInput(index)
                               : getSignature().getResult(index - inputs));
  printer << '>';
}

LogicalResult CircuitOp::verify() {
  FunctionType signature = cast<PortsType>(getPorts()).getSignature();
  Block &body = (*this)->getRegion(0).front();
  if (body.empty() || signature.getInputs() != body.getArgumentTypes() ||
      signature.getResults() != body.back().getOperandTypes())
    return emitOpError("does not have the ports that it states");
  return success();
}

LogicalResult JoinOp::verify() {
  if (widthOf(getHigh()) + widthOf(getLow()) != widthOf(getResult()))
    return emitOpError("must give all the bits of its operands");
  return success();
}

LogicalResult SliceOp::verify() {
  if (uint64_t{getLowest()} + widthOf(getResult()) > widthOf(getInput()))
    return emitOpError("takes bits that are not there");
  return success();
}

static OpFoldResult foldNumbers(Value result, ArrayRef<Attribute> operands,
                                function_ref<APInt(APInt, APInt)> compute) {
  auto first = dyn_cast_if_present<IntegerAttr>(operands.front()),
       last = dyn_cast_if_present<IntegerAttr>(operands.back());
  if (!first || !last || widthOf(result) == 0)
    return {};
  return IntegerAttr::get(result.getType(),
                          compute(first.getValue(), last.getValue()));
}

OpFoldResult ConstOp::fold(FoldAdaptor) { return getValueAttr(); }

OpFoldResult AddOp::fold(FoldAdaptor adaptor) {
  return foldNumbers(*this, adaptor.getOperands(), std::plus<APInt>());
}

OpFoldResult XorOp::fold(FoldAdaptor adaptor) {
  return foldNumbers(*this, adaptor.getOperands(), std::bit_xor<APInt>());
}

OpFoldResult JoinOp::fold(FoldAdaptor adaptor) {
  return foldNumbers(*this, adaptor.getOperands(), std::mem_fn(&APInt::concat));
}

OpFoldResult SliceOp::fold(FoldAdaptor adaptor) {
  return foldNumbers(*this, adaptor.getOperands(),
                     [&](const APInt &bits, const APInt &) {
                       return bits.extractBits(widthOf(*this), getLowest());
                     });
}

ParseResult ProbeOp::parse(OpAsmParser &parser, OperationState &result) {
  StringRef label;
  if (parser.parseKeyword(&label))
    return failure();
  result.addAttribute("label", parser.getBuilder().getStringAttr(label));
  return success();
}

void ProbeOp::print(OpAsmPrinter &printer) { printer << ' ' << getLabel(); }

} // namespace wire
