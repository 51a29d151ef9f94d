#include "scenario/Dialect.h"

using namespace mlir;
using namespace plumb::scn;

/// Parses `^first(%a : i1), ^second`.
static ParseResult
parseEdges(OpAsmParser &parser, SmallVectorImpl<Block *> &targets,
           SmallVectorImpl<SmallVector<OpAsmParser::UnresolvedOperand>> &passed,
           SmallVectorImpl<SmallVector<Type>> &types) {
  return parser.parseCommaSeparatedList([&]() -> ParseResult {
    passed.emplace_back();
    types.emplace_back();
    if (parser.parseSuccessor(targets.emplace_back()))
      return failure();
    if (failed(parser.parseOptionalLParen()))
      return success();
    return failure(parser.parseOperandList(passed.back()) ||
                   parser.parseColonTypeList(types.back()) ||
                   parser.parseRParen());
  });
}

static void printEdges(OpAsmPrinter &printer, BranchOp, SuccessorRange targets,
                       OperandRangeRange passed, const TypeRangeRange &) {
  llvm::interleaveComma(llvm::zip(targets, passed), printer, [&](auto edge) {
    printer.printSuccessorAndUseList(std::get<0>(edge), std::get<1>(edge));
  });
}

#include "scenario/Dialect.cpp.inc"
#define GET_OP_CLASSES
#include "scenario/Ops.cpp.inc"

void ScnDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "scenario/Ops.cpp.inc"
      >();
}

LogicalResult BranchOp::verify() {
  if (getPassed().size() != getTargets().size())
    return emitOpError("needs one list of operands for each successor");
  for (auto [target, passed] : llvm::zip(getTargets(), getPassed()))
    if (!llvm::equal(passed.getTypes(), target->getArgumentTypes()))
      return emitOpError() << "passes (" << passed.getTypes()
                           << ") to a block that takes ("
                           << TypeRange(target->getArguments()) << ")";
  return success();
}

SuccessorOperands BranchOp::getSuccessorOperands(unsigned index) {
  return SuccessorOperands(getPassedMutable()[index]);
}

Operation *ScnDialect::materializeConstant(OpBuilder &builder, Attribute,
                                           Type type, Location loc) {
  return ConstantOp::create(builder, loc, type);
}

OpFoldResult ConstantOp::fold(FoldAdaptor) {
  return UnitAttr::get(getContext());
}
