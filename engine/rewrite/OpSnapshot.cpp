#include "engine/rewrite/OpSnapshot.h"

namespace plumb::engine {

void OpSnapshot::take(Operation *op) {
  release();
  location = op->getLoc();
  attributes = op->getRawDictionaryAttrs();
  operands.assign(op->operand_begin(), op->operand_end());
  resultTypes.assign(op->result_type_begin(), op->result_type_end());
  successors.clear();
  for (BlockOperand &edge : op->getBlockOperands())
    successors.push_back(edge.get());
  if (OpaqueProperties current = op->getPropertiesStorage()) {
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
  op->setOperands(operands);
  for (auto [result, type] : llvm::zip(op->getResults(), resultTypes))
    result.setType(type);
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
