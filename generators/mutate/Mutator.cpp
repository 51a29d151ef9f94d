#include "generators/mutate/Mutator.h"

#include "generators/mutate/Mutation.h"
#include "generators/mutate/TypeChange.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb::mutate {

/// A script with other handles would only crash its interpreter.
static bool isScript(Operation *op) {
  if (op->getName().getDialectNamespace() == "transform")
    return true;
  return isa<ModuleOp>(op) && op->getParentOp() &&
         !op->getRegion(0).front().empty() &&
         llvm::all_of(llvm::make_pointer_range(op->getRegion(0).front()),
                      isScript);
}

static void collect(Operation *root, std::vector<Operation *> &ops,
                    std::vector<Operation *> &scriptOps,
                    std::vector<Block *> &blocks) {
  for (Region &region : root->getRegions())
    for (Block &block : region) {
      blocks.push_back(&block);
      llvm::copy_if(llvm::make_pointer_range(block), std::back_inserter(ops),
                    std::not_fn(isScript));
      for (Operation &op : block)
        if (isScript(&op))
          op.walk([&](Operation *step) { scriptOps.push_back(step); });
        else
          collect(&op, ops, scriptOps, blocks);
    }
}

Subject::Subject(Operation *root, Operation *donor, gen::Choices &choices)
    : root(root), choices(choices) {
  collect(root, ops, scriptOps, blocks);
  std::vector<Operation *> otherSteps;
  std::vector<Block *> otherBlocks;
  collect(donor ? donor : root, donorOps, otherSteps, otherBlocks);
}

bool endsBlock(Operation *op) {
  return op->hasTrait<OpTrait::IsTerminator>() || op->getNumSuccessors() != 0 ||
         (!op->isRegistered() && !op->getNextNode());
}

bool isMovable(Operation *op) {
  return !endsBlock(op) && !isa<SymbolOpInterface>(op);
}

bool isSimple(Operation *op) {
  return op->getNumRegions() == 0 && !endsBlock(op) &&
         !isa<SymbolOpInterface, SymbolUserOpInterface>(op);
}

Operation *createUnknown(OpBuilder &builder, Location loc, ValueRange operands,
                         TypeRange types, unsigned regions) {
  OperationState state(loc, unknownOpName, operands, types);
  while (state.regions.size() < regions)
    state.addRegion();
  return builder.create(state);
}

Operation *Subject::pickPlace() const {
  return pickIf(ops, [](Operation *op) { return !isa<SymbolOpInterface>(op); });
}

OpOperand *Subject::pickUse() const {
  Operation *op = pickIf(ops, std::mem_fn(&Operation::getNumOperands));
  return op ? &op->getOpOperand(choices.below(op->getNumOperands())) : nullptr;
}

Type Subject::pickType() const {
  Operation *op =
      pickIf(choices.chance(50) ? ops : donorOps, [](Operation *op) {
        return op->getNumResults() + op->getNumOperands() != 0;
      });
  if (!op || choices.chance(25))
    if (Type type = pickBuiltinType(root->getContext(), choices);
        !op || allows(type))
      return type;
  return op->getNumResults() != 0 ? choices.pick(op->getResults()).getType()
                                  : choices.pick(op->getOperands()).getType();
}

bool Subject::allows(Type type) const {
  auto check = [&](Type part) {
    if (!isa<BuiltinDialect>(part.getDialect()) || isa<FunctionType>(part))
      return WalkResult::advance();
    return WalkResult(success(llvm::is_contained(
        *builtinTypes, StringRef(llvm::to_string(part)).split('<').first)));
  };
  return !builtinTypes || !type.walk(check).wasInterrupted();
}

SmallVector<Value> Subject::valuesAt(Operation *place, bool withLater) {
  SmallVector<Value> values;
  for (Operation *op = place; op->getBlock(); op = op->getParentOp()) {
    Region *region = op->getParentRegion();
    bool isGraph =
        withLater && region->hasOneBlock() && mayBeGraphRegion(*region);
    auto add = [&](Block &block, Operation *end) {
      llvm::append_range(values, block.getArguments());
      for (Operation &earlier : block) {
        if (&earlier == end)
          break;
        llvm::append_range(values, earlier.getResults());
      }
    };
    add(*op->getBlock(), isGraph ? nullptr : op);
    if (!op->getBlock()->isEntryBlock())
      add(region->front(), nullptr);
    if (op->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>())
      break;
  }
  return values;
}

Value Subject::valueAt(Operation *place, Type type) const {
  // A later value mostly closes a cycle, and then no result can be compared.
  SmallVector<Value> values = valuesAt(place, /*withLater=*/choices.chance(20));
  llvm::erase_if(values, [&](Value value) { return value.getType() != type; });
  return values.empty() ? shrink::substituteAt(place, type)
                        : choices.pick(values);
}

namespace {
struct Weighted {
  unsigned weight;
  bool (*apply)(Subject &);
  bool addsUnknownOp = false;
};
} // namespace

static constexpr std::array<Weighted, 23> mutations{
    {{24, retypeOps},
     {16, retypeEverything},
     {3, addUnreachableBlock},
     {3, splitBlock},
     {1, reorderBlocks},
     {3, addArgument},
     {4, addResult},
     {3, wrapInUnknownRegion, true},
     {4, wrapInKnownRegion},
     {3, addUnknownProducer, true},
     {3, addUnknownUser, true},
     {5, rewireOperand},
     {2, duplicateOp},
     {5, dropOp},
     {7, spliceOp},
     {5, renameOp},
     {9, varyAttribute},
     {24, varyScript},
     {12, varyIndexing},
     {4, insertUnaryOp},

     {4, emptyRegion},
     {6, feedPoison},
     {10, feedBoundary}}};

static const Weighted &pickMutation(gen::Choices &choices) {
  unsigned total = 0;
  for (const Weighted &mutation : mutations)
    total += mutation.weight;
  unsigned left = choices.below(total);
  return *llvm::find_if(mutations, [&](const Weighted &mutation) {
    return std::exchange(left, left - mutation.weight) < mutation.weight;
  });
}

bool mutate(Operation *root, Operation *donor, gen::Choices &choices,
            std::optional<ArrayRef<std::string>> builtinTypes) {
  ScopedDiagnosticHandler silence(root->getContext(), [](Diagnostic &) {});

  constexpr unsigned mostMisses = 16;
  unsigned left = 1 + choices.streak(30);
  for (unsigned misses = 0; misses < mostMisses;) {
    Subject subject(root, donor, choices);
    subject.builtinTypes = builtinTypes;
    if (const Weighted &mutation = pickMutation(choices);
        (builtinTypes && mutation.addsUnknownOp) || !mutation.apply(subject)) {
      ++misses;
      continue;
    }
    if (shrink::hasLooseEnd(root) || failed(verify(root)))
      return false;
    if (--left == 0)
      return true;
  }
  return succeeded(verify(root));
}

} // namespace plumb::mutate
