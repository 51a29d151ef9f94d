#include "fuzz/worker/Slicer.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/SetVector.h"

namespace plumb {

static bool isScript(Operation *op) {
  return op->getName().getDialectNamespace() == "transform";
}

Slicer::Slicer(Operation *root) : root(root) {
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->hasTrait<OpTrait::SymbolTable>())
      return WalkResult::advance();
    // An op that the tool does not have may be a symbol too.
    auto symbol =
        op->isRegistered() && !isa<SymbolOpInterface>(op)
            ? nullptr
            : op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    if (!symbol || isScript(op)) {
      shared.push_back(op);
      return WalkResult::skip();
    }
    symbols[symbol.getValue()].push_back(op);
    if (llvm::any_of(op->getRegions(), std::not_fn(&Region::empty)))
      definitions.push_back(symbol.getValue().str());
    return WalkResult::skip();
  });
}

static bool isLooseRegion(Operation *op) {
  return op->getNumRegions() != 0 && op->use_empty() && !isScript(op);
}

bool Slicer::hasLooseRegions() const {
  return llvm::any_of(shared, isLooseRegion);
}

void Slicer::dropLooseRegions() { llvm::erase_if(shared, isLooseRegion); }

OwningOpRef<Operation *> Slicer::slice(StringRef name) {
  SetVector<Operation *> kept(shared.begin(), shared.end());
  kept.insert_range(symbols.lookup(name));
  // The list grows as callees come into view.
  for (size_t next = 0; next < kept.size(); ++next)
    kept[next]->walk([&](Operation *user) {
      user->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
        kept.insert_range(symbols.lookup(symbol.getRootReference()));
        kept.insert_range(symbols.lookup(symbol.getLeafReference()));
      });
    });
  DenseMap<Block *, SetVector<Operation *>> members;
  for (Operation *op : kept)
    for (; op != root; op = op->getParentOp())
      members[op->getBlock()].insert(op);

  IRMapping mapping;
  std::function<Operation *(Operation *)> copy = [&](Operation *op) {
    if (!op->hasTrait<OpTrait::SymbolTable>())
      return op->clone(mapping);
    Operation *table = op->cloneWithoutRegions(mapping);
    Block &block = table->getRegion(0).emplaceBlock();
    SmallVector<Operation *, 0> inOrder =
        members.lookup(&op->getRegion(0).front()).takeVector();
    llvm::sort(inOrder, [](Operation *a, Operation *b) {
      return a->isBeforeInBlock(b);
    });
    for (Operation *member : inOrder)
      block.push_back(copy(member));
    return table;
  };
  return copy(root);
}

} // namespace plumb
