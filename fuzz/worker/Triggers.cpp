#include "fuzz/worker/Triggers.h"

#include "fuzz/protocol/Triggers.h"
#include "mlir/IR/BuiltinOps.h"
#include "properties/ir/Legality.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb {

/// Takes away the ops that nothing uses. Those that stay lead to a cycle.
static bool hasCycle(Block &block) {
  DenseMap<Operation *, SmallVector<Operation *, 2>> sources;
  DenseMap<Operation *, unsigned> uses;
  SmallVector<Operation *> unused;
  for (Operation &op : block) {
    for (Operation *user : op.getUsers())
      if (Operation *neighbour = block.findAncestorOpInBlock(*user)) {
        sources[neighbour].push_back(&op);
        ++uses[&op];
      }
    if (!uses.contains(&op))
      unused.push_back(&op);
  }
  for (size_t next = 0; next < unused.size(); ++next)
    for (Operation *source : sources.lookup(unused[next]))
      if (--uses[source] == 0)
        unused.push_back(source);
  return unused.size() != block.getOperations().size();
}

llvm::StringSet<> findTriggers(Operation *root) {
  llvm::StringSet<> found;
  auto note = [&](const Trigger &trigger, bool isThere) {
    if (isThere)
      found.insert(trigger.name);
  };
  auto noteName = [&](StringRef name) {
    found.insert(name);
    found.insert((name.split('.').first + ".*").str());
  };
  DenseSet<Type> types;
  root->walk([&](Operation *op) {
    noteName(op->getName().getStringRef());
    note(trigger::poison, op->getName().stripDialect() == "poison");
    note(trigger::unknown, !op->isRegistered());
    note(trigger::casts, isa<UnrealizedConversionCastOp>(op));
    types.insert_range(op->getResultTypes());
    for (Region &region : op->getRegions()) {
      note(trigger::cycles, region.hasOneBlock() && hasCycle(region.front()));
      note(trigger::unreachable,
           !region.empty() &&
               findReachableBlocks(region).size() != region.getBlocks().size());
      for (Block &block : region)
        types.insert_range(block.getArgumentTypes());
    }
  });
  for (Type type : types)
    type.walk([&](Type part) {
      note(trigger::zeroWidth, part.isInteger(0));
      noteName(StringRef(llvm::to_string(part)).ltrim('!').split('<').first);
    });
  return found;
}

} // namespace plumb
