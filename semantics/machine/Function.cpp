#include "semantics/machine/Function.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace plumb::semantics {

static StringAttr nameOfSymbol(Operation *op) {
  return op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
}

static bool onlyHoldsRegion(Operation *op) {
  return !op->isRegistered() && op->getNumRegions() == 1 &&
         op->getNumOperands() + op->getNumResults() == 0;
}

std::optional<Function> Function::of(Operation *op) {
  if (auto known = dyn_cast<FunctionOpInterface>(op))
    return Function{op, llvm::to_vector(known.getArgumentTypes()),
                    llvm::to_vector(known.getResultTypes()),
                    known.isExternal()};
  if (!onlyHoldsRegion(op) || !nameOfSymbol(op))
    return std::nullopt;
  Region &body = op->getRegion(0);
  if (body.empty())
    return Function{.op = op, .isDeclaration = true};
  for (Block &block : body)
    if (Operation *last = block.empty() ? nullptr : &block.back();
        last && last->getNumSuccessors() + last->getNumResults() +
                        last->getNumRegions() ==
                    0)
      return Function{op, llvm::to_vector(body.getArgumentTypes()),
                      llvm::to_vector(last->getOperandTypes())};
  return std::nullopt;
}

Attribute Function::attributeOfArgument(unsigned index, StringRef name) const {
  auto known = dyn_cast<FunctionOpInterface>(op);
  return known ? known.getArgAttr(index, name) : nullptr;
}

Attribute attributesOf(Operation *op) {
  Attribute listed = op->getAttrDictionary(),
            properties =
                op->isRegistered() ? nullptr : op->getPropertiesAsAttribute();
  return properties ? ArrayAttr::get(op->getContext(), {listed, properties})
                    : listed;
}

bool holdsSymbols(Operation *op) {
  if (!onlyHoldsRegion(op))
    return op->hasTrait<OpTrait::SymbolTable>();
  Region &body = op->getRegion(0);
  return body.hasOneBlock() && body.getNumArguments() == 0 &&
         llvm::any_of(body.front(), [](Operation &member) {
           return Function::of(&member).has_value();
         });
}

Operation *lookUpSymbol(Operation *user, SymbolRefAttr symbol,
                        SymbolTableCollection &tables) {
  for (Operation *table = user; table; table = table->getParentOp()) {
    if (table->hasTrait<OpTrait::SymbolTable>()) {
      if (Operation *found = tables.lookupSymbolIn(table, symbol))
        return found;
    } else if (isa<FlatSymbolRefAttr>(symbol) && holdsSymbols(table)) {
      for (Operation &member : table->getRegion(0).front())
        if (nameOfSymbol(&member) == symbol.getRootReference())
          return &member;
    }
  }
  return nullptr;
}

} // namespace plumb::semantics
