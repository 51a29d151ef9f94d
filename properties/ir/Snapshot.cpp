#include "properties/ir/Snapshot.h"

namespace plumb {

uint64_t hashWithoutOperands(Operation *op) {
  uint64_t hash =
      op->getPropertiesStorageSize() ? size_t{op->hashProperties()} : 1;
  mix(hash, op->getRawDictionaryAttrs().getAsOpaquePointer());

  for (unsigned index : llvm::seq(op->getNumResults()))
    mix(hash, op->getResult(index).getType().getAsOpaquePointer());
  return hash;
}

uint64_t hashSignature(Block *block) {
  uint64_t hash = 1;
  for (Value argument : block->getArguments()) {
    mix(hash, argument.getAsOpaquePointer());
    mix(hash, argument.getType().getAsOpaquePointer());
  }
  return hash;
}

uint64_t hashContents(Operation *op) {
  uint64_t hash = hashWithoutOperands(op);
  for (OpOperand &operand : op->getOpOperands())
    mix(hash, operand.get().getAsOpaquePointer());
  return hash;
}

static void append(Operation *op, std::vector<Snapshot::Unit> &units) {
  uint64_t state = hashContents(op);
  mix(state, op->getBlock());
  mix(state, op->getLoc().getAsOpaquePointer());
  for (BlockOperand &edge : op->getBlockOperands())
    mix(state, edge.get());
  units.push_back({op, state});
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      uint64_t signature = hashSignature(&block);
      mix(signature, &region);
      units.push_back({&block, signature});
      for (Operation &nested : block)
        append(&nested, units);
    }
  }
}

Snapshot::Snapshot(Operation *root, size_t expectedSize) {
  units.reserve(expectedSize);
  append(root, units);
}

std::string printGeneric(Operation *root) {
  std::string text;
  llvm::raw_string_ostream os(text);
  root->print(os, OpPrintingFlags().printGenericOpForm());
  return text;
}

std::string printForDiff(Operation *op) {
  std::string text;
  llvm::raw_string_ostream os(text);
  op->print(os, OpPrintingFlags()
                    .printGenericOpForm()
                    .useLocalScope()
                    .elideLargeElementsAttrs());
  return text;
}

} // namespace plumb
