#include "properties/results/Subjects.h"

#include "mlir/IR/OperationSupport.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "semantics/machine/Function.h"
#include "llvm/ADT/SetVector.h"

namespace plumb {
using namespace mlir;

static StringAttr symbolNameOf(Operation *op) {
  return op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
}

/// A script is no part of the program.
static bool isScript(Operation *op) {
  return op->getName().getDialectNamespace() == "transform";
}

static SmallVector<Operation *> looseOpsOf(Operation *table) {
  SmallVector<Operation *> ops;
  for (Region &region : table->getRegions())
    for (Operation &op : region.getOps())
      if (!symbolNameOf(&op) && !semantics::holdsSymbols(&op) &&
          !isScript(&op) &&
          !(op.hasTrait<OpTrait::IsTerminator>() && op.getNumOperands() == 0))
        ops.push_back(&op);
  return ops;
}

static void collect(Operation *table, const std::string &path,
                    std::vector<Subject> &subjects) {
  subjects.push_back({path, table, nullptr, /*isSymbol=*/false});
  unsigned unnamed = 0;
  for (Region &region : table->getRegions())
    for (Operation &op : region.getOps()) {
      StringAttr name = symbolNameOf(&op);
      if (semantics::holdsSymbols(&op) && !isScript(&op))
        collect(&op,
                path + (name ? name.str() : std::to_string(unnamed++)) + "::",
                subjects);
      else if (name && !isScript(&op))
        subjects.push_back({path + name.str(), &op, nullptr});
    }
}

static SmallVector<Operation *> opsOf(const Subject &subject, Operation *op) {
  if (!op)
    return {};
  return subject.isSymbol ? SmallVector<Operation *>{op} : looseOpsOf(op);
}

static Attribute dataLayoutOf(Operation *op) {
  if (auto module = dyn_cast_if_present<ModuleOp>(op))
    return module.getDataLayoutSpec();
  auto owner = dyn_cast_if_present<DataLayoutOpInterface>(op);
  return owner ? owner.getDataLayoutSpec() : nullptr;
}

Operation *findDataLayout(Operation *op) {
  while (op && !dataLayoutOf(op))
    op = op->getParentOp();
  return op;
}

static bool differs(const Subject &subject) {
  DenseMap<Value, Value> partners;
  auto areEquivalent = [&](Operation *a, Operation *b) {
    if (subject.isSymbol && a->getNumOperands() == 0)
      return OperationEquivalence::isEquivalentTo(
          a, b, OperationEquivalence::IgnoreLocations);
    // In a graph region, a use may come before its definition.
    auto pair = [&](Value one, Value other) {
      return success(partners.try_emplace(one, other).first->second == other);
    };
    return OperationEquivalence::isEquivalentTo(
        a, b, pair, [&](Value one, Value other) { (void)pair(one, other); },
        OperationEquivalence::IgnoreLocations);
  };
  return !llvm::equal(opsOf(subject, subject.before),
                      opsOf(subject, subject.after), areEquivalent);
}

bool hasOtherDataLayout(const Subject &subject) {
  Operation *old = findDataLayout(subject.before),
            *now = findDataLayout(subject.after);
  return subject.isSymbol && old && subject.after &&
         dataLayoutOf(old) != dataLayoutOf(now);
}

static void
forEachUse(const Subject &subject, SymbolTableCollection &tables,
           function_ref<void(Operation *user, Operation *used)> visit) {
  for (Operation *top : opsOf(subject, subject.before))
    top->walk([&](Operation *op) {
      semantics::attributesOf(op).walk<WalkOrder::PreOrder>(
          [&](SymbolRefAttr symbol) {
            if (Operation *used = semantics::lookUpSymbol(
                    subject.isSymbol ? top->getParentOp() : subject.before,
                    symbol, tables))

              visit(op, used);
            return WalkResult::skip();
          });
    });
}

static bool isPrivate(const Subject &subject) {
  return subject.isSymbol && SymbolTable::getSymbolVisibility(subject.before) !=
                                 SymbolTable::Visibility::Public;
}

static bool hasUnusedStranger(ModuleOp after,
                              const llvm::StringMap<size_t> &known) {
  std::vector<Subject> subjects;
  collect(after, "", subjects);
  llvm::SmallPtrSet<Operation *, 4> strangers;
  for (const Subject &subject : subjects)
    if (subject.isSymbol && !known.contains(subject.path) &&
        llvm::any_of(subject.before->getRegions(), std::not_fn(&Region::empty)))
      strangers.insert(subject.before);
  SymbolTableCollection tables;
  for (const Subject &subject : subjects)
    if (!strangers.empty() && known.contains(subject.path))
      forEachUse(subject, tables,
                 [&](Operation *, Operation *used) { strangers.erase(used); });
  return !strangers.empty();
}

Subjects::Subjects(ModuleOp before, ModuleOp after) {
  std::vector<Subject> later;
  collect(before, "", all);
  collect(after, "", later);
  DenseMap<Operation *, size_t> numbers;
  for (auto [number, subject] : llvm::enumerate(all)) {
    byPath[subject.path] = number;
    numbers[subject.before] = number;
  }
  for (const Subject &subject : later)
    if (auto known = byPath.find(subject.path); known != byPath.end())
      all[known->second].after = subject.before;

  SymbolTableCollection tables;
  std::vector<SmallVector<size_t>> users(all.size());
  SetVector<size_t> changed, reached;
  for (auto [number, subject] : llvm::enumerate(all)) {
    if (differs(subject) || hasOtherDataLayout(subject))
      changed.insert(number);
    if (!isPrivate(subject))
      reached.insert(number);
    // The module and a single function leave nothing to find.
    if (all.size() <= 2)
      continue;
    forEachUse(subject, tables,
               [&, number = number](Operation *user, Operation *used) {
                 auto known = numbers.find(used);
                 if (known == numbers.end() || known->second == number)
                   return;
                 all[number].uses.push_back(known->second);
                 users[known->second].push_back(number);
                 // An op that MLIR does not have may well be a call.
                 if ((user->isRegistered() && !isa<CallOpInterface>(user)) ||
                     !all[number].isSymbol)
                   reached.insert(known->second);
               });
  }
  for (auto [number, callers] : llvm::enumerate(users))
    if (callers.empty())
      reached.insert(number);
  // Both lists grow as users and callees come into view.
  for (size_t next = 0; next < changed.size(); ++next) {
    all[changed[next]].isChanged = true;
    changed.insert_range(users[changed[next]]);
  }
  for (size_t next = 0, roots = reached.size(); next < reached.size(); ++next) {
    all[reached[next]].isOnlyCalled = next >= roots;
    reached.insert_range(all[reached[next]].uses);
  }
  hasNewUnusedSymbol = hasUnusedStranger(after, byPath);
}

} // namespace plumb
