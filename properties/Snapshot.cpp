#include "properties/Snapshot.h"

namespace plumb {

uint64_t hashContents(Operation *op) {
  uint64_t hash =
      op->getPropertiesStorageSize() ? size_t{op->hashProperties()} : 1;
  mix(hash, op->getRawDictionaryAttrs().getAsOpaquePointer());
  for (OpOperand &operand : op->getOpOperands())
    mix(hash, operand.get().getAsOpaquePointer());
  for (unsigned index : llvm::seq(op->getNumResults()))
    mix(hash, op->getResult(index).getType().getAsOpaquePointer());
  return hash;
}

static void append(Operation *op, std::vector<Snapshot::Unit> &units) {
  uint64_t state = hashContents(op);
  mix(state, op->getBlock());
  mix(state, op->getLoc().getAsOpaquePointer());
  for (BlockOperand &edge : op->getBlockOperands())
    mix(state, edge.get());
  units.push_back({op, true, state});
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      uint64_t signature = 1;
      mix(signature, &region);
      for (Value argument : block.getArguments()) {
        mix(signature, argument.getAsOpaquePointer());
        mix(signature, argument.getType().getAsOpaquePointer());
      }
      units.push_back({&block, false, signature});
      for (Operation &nested : block)
        append(&nested, units);
    }
  }
}

Snapshot::Snapshot(Operation *root, size_t expectedSize) {
  units.reserve(expectedSize);
  append(root, units);
}

} // namespace plumb
