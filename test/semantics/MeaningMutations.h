// Small changes to what a program means, of the kinds that a wrong rewrite
// makes. Many change nothing that a caller can see, and those are what a prover
// must tell from the rest.
#pragma once

#include "generators/Choices.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb::test {
using namespace mlir;

/// Gives the op the name of one of its kin.
inline void renameOp(Operation *op, gen::Choices &choices) {
  for (StringRef family :
       {"addi subi muli andi ori xori minsi maxsi minui maxui shli shrsi shrui",
        "divsi divui remsi remui floordivsi ceildivsi ceildivui",
        "add sub mul and or xor shl lshr ashr", "mins maxs minu maxu",
        "sdiv udiv srem urem",
        "addf subf mulf divf maximumf minimumf maxnumf minnumf", "extsi extui",
        "sext zext", "index_cast index_castui", "sitofp uitofp",
        "fptosi fptoui", "alloc alloca", "ctlz cttz ctpop absi",
        "ceil floor trunc round roundeven absf", "min max",
        "mlir.undef mlir.poison mlir.zero", "intr.memcpy intr.memmove",
        "maskedload expandload", "maskedstore compressstore"}) {
    auto kin = llvm::to_vector(llvm::split(family, ' '));
    if (!llvm::is_contained(kin, op->getName().stripDialect()))
      continue;
    auto name = RegisteredOperationName::lookup(
        (op->getName().getDialectNamespace() + "." + choices.pick(kin)).str(),
        op->getContext());
    if (!name)
      continue;
    OperationState state(op->getLoc(), *name, op->getOperands(),
                         op->getResultTypes());
    for (StringAttr attribute : name->getAttributeNames())
      if (Attribute value = op->getAttr(attribute))
        state.addAttribute(attribute, value);
    op->replaceAllUsesWith(OpBuilder(op).create(state));
    return op->erase();
  }
}

inline void changeFlag(Operation *op, gen::Choices &choices) {
  ArrayRef<StringAttr> names = op->getName().getAttributeNames();
  StringRef name = names.empty() ? "" : choices.pick(names).getValue();
  std::string text;
  if (name == "overflowFlags")
    text = std::string("#arith.overflow<") +
           choices.pick(std::array{"none", "nsw", "nuw"}) + ">";
  else if (name.starts_with("fastmath"))
    text = std::string(name == "fastmath" ? "#arith" : "#llvm") + ".fastmath<" +
           choices.pick(std::array{"none", "nnan", "ninf", "nsz", "reassoc",
                                   "contract", "arcp", "fast"}) +
           ">";
  else if (name == "alignment")
    text = std::to_string(1 << choices.below(7));
  else if (name == "predicate")
    text = std::to_string(choices.below(10));
  else if (llvm::is_contained({"isExact", "isDisjoint", "nonNeg", "volatile_",
                               "unsignedCmp", "weak"},
                              name))
    text = "unit";
  if (text == "unit" && op->hasAttr(name))
    op->removeAttr(name);
  else if (!text.empty())
    op->setAttr(name, parseAttribute(text, op->getContext()));
}

/// A constant, which may be a bound or an index, or the step of an affine loop.
inline void changeNumber(Operation *op, gen::Choices &choices) {
  for (StringRef name : {"value", "step"})
    if (auto number = op->getAttrOfType<IntegerAttr>(name)) {
      APInt value = number.getValue();
      if (choices.chance(30))
        value.flipBit(choices.below(value.getBitWidth()));
      else
        choices.chance(50) ? ++value : --value;
      op->setAttr(name, IntegerAttr::get(number.getType(), value));
    }
}

inline void changeOperand(Operation *op, gen::Choices &choices) {
  if (op->getNumOperands() == 0)
    return;
  OpOperand &operand = op->getOpOperand(choices.below(op->getNumOperands()));
  SmallVector<Value> earlier(op->getBlock()->getArguments());
  for (Operation &other :
       llvm::make_range(op->getBlock()->begin(), op->getIterator()))
    llvm::append_range(earlier, other.getResults());
  llvm::erase_if(earlier, [&](Value value) {
    return value.getType() != operand.get().getType();
  });
  if (!earlier.empty())
    operand.set(choices.pick(earlier));
}

/// The result need not verify.
inline void mutateMeaning(ModuleOp module, gen::Choices &choices) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (op != module && !isa<ModuleOp>(op->getParentOp()))
      ops.push_back(op);
  });
  if (ops.empty())
    return;
  Operation *op = choices.pick(ops);
  bool isTerminator = op->hasTrait<OpTrait::IsTerminator>();
  switch (choices.below(8)) {
  case 0:
    return renameOp(op, choices);
  case 1:
  case 2:
    return changeFlag(op, choices);
  case 3:
    return changeNumber(op, choices);
  case 4:
    return changeOperand(op, choices);
  case 5:
    if (op->getNumOperands() >= 2 &&
        op->getOperand(0).getType() == op->getOperand(1).getType())
      op->setOperands(0, 2, {op->getOperand(1), op->getOperand(0)});
    return;
  case 6:
    if (op->use_empty() && !isTerminator)
      op->erase();
    return;
  default:
    if (op->getPrevNode() && !isTerminator)
      op->moveBefore(op->getPrevNode());
  }
}

} // namespace plumb::test
