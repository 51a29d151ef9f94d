#include "engine/rewrite/OpSnapshot.h"

#include "compat/IR.h"

namespace plumb::engine {

void OpSnapshot::take(Operation *op) {
  release();
  location = op->getLoc();
  attributes = op->getRawDictionaryAttrs();
  operands.clear();
  for (OpOperand &use : op->getOpOperands())
    operands.push_back(use.get());
  resultTypes.clear();
  for (unsigned index : llvm::seq(op->getNumResults()))
    resultTypes.push_back(op->getResult(index).getType());
  successors.clear();
  for (BlockOperand &edge : op->getBlockOperands())
    successors.push_back(edge.get());
  if (compat::Properties current = op->getPropertiesStorage()) {
    properties.resize_for_overwrite(op->getPropertiesStorageSize() /
                                    sizeof(uint64_t));
    propertiesOf = op->getName();
    op->getName().initOpProperties(properties.data(), current);
  }
}

void OpSnapshot::restore(Operation *op) {
  op->setLoc(location);
  if (op->getRawDictionaryAttrs() != attributes)
    op->setDiscardableAttrs(attributes);
  // Even unchanged operands are set, which moves them to the front of their use
  // lists. Stock does the same, and later passes follow that order.
  if (op->getNumOperands() != operands.size())
    op->setOperands(operands);
  else
    for (auto [use, value] : llvm::zip(op->getOpOperands(), operands))
      use.set(value);
  for (auto [index, type] : llvm::enumerate(resultTypes))
    op->getResult(index).setType(type);
  for (auto [edge, block] : llvm::zip(op->getBlockOperands(), successors))
    if (edge.get() != block)
      edge.set(block);
  if (propertiesOf)
    op->copyProperties(properties.data());
}

void OpSnapshot::release() {
  if (propertiesOf)
    propertiesOf->destroyOpProperties(properties.data());
  propertiesOf.reset();
}

} // namespace plumb::engine
