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

static void forEachUnit(Operation *op, auto visit) {
  uint64_t state = hashContents(op);
  mix(state, op->getBlock());
  mix(state, op->getLoc().getAsOpaquePointer());
  for (BlockOperand &edge : op->getBlockOperands())
    mix(state, edge.get());
  visit(Snapshot::Unit{op, state});
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      uint64_t signature = hashSignature(&block);
      mix(signature, &region);
      visit(Snapshot::Unit{&block, signature});
      for (Operation &nested : block)
        forEachUnit(&nested, visit);
    }
  }
}

Snapshot::Snapshot(Operation *root, size_t expectedSize) {
  units.reserve(expectedSize);
  forEachUnit(root, [&](Unit unit) { units.push_back(unit); });
}

uint64_t fingerprintOf(Operation *root) {
  uint64_t hash = 1;
  forEachUnit(root, [&](Snapshot::Unit unit) {
    hash += unit.state;
    mix(hash, unit.address.getOpaqueValue());
    // A new op may have the address of an old one.
    if (auto *op = dyn_cast<Operation *>(unit.address))
      mix(hash, op->getName().getAsOpaquePointer());
  });
  return hash;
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
