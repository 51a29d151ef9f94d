#include "generators/drills/Drill.h"

#include "compat/IR.h"

namespace plumb::drill {

Operation *Drill::makeOp(StringRef name, TypeRange results, ValueRange operands,
                         unsigned regions) const {
  return Operation::create(nowhere(), OperationName(name, context), results,
                           operands, NamedAttrList(), compat::noProperties,
                           /*successors=*/{}, regions);
}

Operation *Drill::append(Block &block, StringRef name, TypeRange results,
                         ValueRange operands, unsigned regions) const {
  block.push_back(makeOp(name, results, operands, regions));
  return &block.back();
}

Value Drill::addValue(Block &block, unsigned width) const {
  return append(block, "drill.value", type(width))->getResult(0);
}

OwningOpRef<Operation *> Drill::makeRoot(TypeRange arguments,
                                         StringRef name) const {
  Operation *root = makeOp(name, {}, {}, 1);
  addBlock(root->getRegion(0), arguments);
  return root;
}

Block *Drill::addBlock(Region &region, TypeRange arguments) const {
  Block &block = region.emplaceBlock();
  for (Type argument : arguments)
    block.addArgument(argument, nowhere());
  return &block;
}

Operation *Drill::addBranch(Block &block, BlockRange successors,
                            TypeRange results) const {
  OperationState branch(nowhere(), "drill.branch", {}, results);
  branch.addSuccessors(successors);
  block.push_back(Operation::create(branch));
  return &block.back();
}

size_t countOps(Operation *root, StringRef name) {
  size_t count = 0;
  root->walk([&](Operation *op) {
    count += op->getName().getStringRef() == name ? 1 : 0;
  });
  return count;
}

void setNumber(Operation *op, StringRef name, unsigned number) {
  op->setDiscardableAttr(name, Builder(op).getIndexAttr(number));
}

unsigned numberOf(Operation *op, StringRef name) {
  auto number = dyn_cast_if_present<IntegerAttr>(op->getDiscardableAttr(name));
  return number ? number.getInt() : 0;
}

} // namespace plumb::drill
