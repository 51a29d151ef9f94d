#include "semantics/machine/Program.h"

#include "compat/Release.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "semantics/machine/GraphOrder.h"
#include "semantics/machine/ParameterAttributes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb::semantics {

Program::Program(const Meanings &meanings, const Pairing &pairing,
                 Operation *module, int64_t vscale)
    : pairing(pairing), layout(module, pairing.target.indexWidth, vscale),
      meanings(meanings) {
  if (pairing.foreign)
    layout.formOfOther = [this](Type type) {
      return this->pairing.foreign->formOf(type, layout);
    };
}

Slice Program::place(ValueRange values, Routine &routine) {
  unsigned first = routine.lanes;
  for (Value value : values) {
    const Form *form = layout.formOf(value.getType());
    Slice slice = routine.values[value] = {
        routine.lanes, form ? static_cast<unsigned>(form->lanes.size()) : 0};
    routine.lanes += slice.count;
    if (form && form->isScalable)
      routine.narrowings.add(Narrowing::Vscale);
  }
  return {first, routine.lanes - first};
}

/// A type's kind, such as "!pair.of" or "tensor".
static std::string nameOfKind(Type type) {
  return StringRef(llvm::to_string(type)).split('<').first.str();
}

static void addLeftoverParameterAttributes(Attribute lists, Leftovers &found) {
  auto array = dyn_cast_if_present<ArrayAttr>(lists);
  for (Attribute list : array ? array.getValue() : ArrayRef<Attribute>())
    for (NamedAttribute attribute : cast<DictionaryAttr>(list)) {
      Treatment treatment = treatmentOfParameterAttribute(attribute.getName());
      found.isTrusted |= treatment == Treatment::Trusted;
      if (treatment == Treatment::Refused)
        found.refused = attribute.getName();
    }
}

static DictionaryAttr propertiesOf(Operation *op) {
  return op->isRegistered() && op->getPropertiesStorageSize()
             ? dyn_cast_if_present<DictionaryAttr>(
                   op->getPropertiesAsAttribute())
             : nullptr;
}

const Meaning *Program::lookUpMeaning(Operation *op) const {
  if (!op || !op->isRegistered())
    return nullptr;
  auto found = meanings.find(op->getName().getStringRef());
  if (found != meanings.end())
    return &found->second;
  found = meanings.find((op->getName().getDialectNamespace() + ".*").str());
  return found != meanings.end() && found->second.appliesTo(op) ? &found->second
                                                                : nullptr;
}

const Meaning *Program::findMeaning(Operation *op, DictionaryAttr properties,
                                    Routine &routine) {
  StringRef name = op->getName().getStringRef();
  if (name.consume_front(unknownFormPrefix)) {
    routine.missing.insert((name + " in a form that MLIR " +
                            Twine(compat::release) + " does not know")
                               .str());
    return nullptr;
  }
  const Meaning *meaning = lookUpMeaning(op);
  if (!meaning) {
    Lack lack{.remedy = op->isRegistered() ? Remedy::None : Remedy::Folders};
    if (pairing.foreign)
      meaning = pairing.foreign->meaningOf(op, *this, lack);
    if (meaning) {
      routine.narrowings.add(meaning->narrowings);
      return meaning;
    }
    routine.missing.insert(name.str() + lack.remark);
    routine.remedy = std::max(routine.remedy, lack.remedy);
    return nullptr;
  }
  Leftovers left = findLeftovers(op, properties, *meaning);
  if (properties)
    for (StringRef lists : {"arg_attrs", "res_attrs"})
      addLeftoverParameterAttributes(properties.get(lists), left);
  if (left.isTrusted)
    routine.narrowings.add(Narrowing::TrustedAttribute);
  if (name.ends_with(".vscale"))
    routine.narrowings.add(Narrowing::Vscale);
  if (left.refused.empty())
    return meaning;
  routine.missing.insert((name + " with " + left.refused).str());
  return nullptr;
}

static SymbolRefAttr symbolIn(DictionaryAttr properties) {
  for (StringRef attribute : {"callee", "name", "global_name", "kernel"})
    if (auto symbol =
            properties ? properties.getAs<SymbolRefAttr>(attribute) : nullptr)
      return symbol;
  return nullptr;
}

void Program::compile(Block &block, Routine &routine) {
  Routine::Code &code = routine.blocks[&block];
  code.scalars =
      layout.lanesOf(block.getArgumentTypes()).value_or(SmallVector<Scalar>());
  const Meaning *around = lookUpMeaning(block.getParentOp());
  for (Operation &op : block) {
    DictionaryAttr properties = propertiesOf(&op);
    const Meaning *meaning = findMeaning(&op, properties, routine);
    if (!meaning)
      continue;
    Instruction &instruction = code.instructions.emplace_back(
        Instruction{&op, meaning, flagsOf(&op, properties)});
    Flags &flags = instruction.flags;
    flags.isUnordered = around && around->mayReorder && around->mayReorder(&op);
    if (auto twin = routine.twins.find(&op); twin != routine.twins.end())
      instruction.twin = twin->second.get();
    instruction.isSpeculatable =
        !isa<RegionBranchOpInterface>(op) &&
        llvm::any_of(op.getOperandTypes(), llvm::IsaPred<TensorType>) &&
        isPure(&op);
    // With `nsz`, each run of an op makes a choice of its own.
    code.isTotal &= (meaning->isTotal || !meaning->run) && !flags.nsz;
    auto note = [&](Value value, Scalar &first) {
      const Form *form = layout.formOf(value.getType());
      // Our own meanings take it that an integer has a lane.
      if (!form ||
          (value.getType().isInteger(0) && op.isRegistered() && meaning->run))
        routine.missing.insert(
            (op.getName().getStringRef() + " on " + nameOfKind(value.getType()))
                .str());
      else if (first.width == 0 && !form->lanes.empty())
        first = form->lanes.front();
      code.isTotal &= !isa<TensorType, BaseMemRefType>(value.getType());
      if (value.getParentBlock() != &block)
        code.captures.push_back(routine.values.lookup(value));
      return routine.values.lookup(value);
    };
    for (Value operand : op.getOperands())
      instruction.operands.push_back(note(operand, instruction.in));
    for (OpResult result : op.getResults()) {
      Slice slice = note(result, instruction.out);
      if (result.getResultNumber() == 0)
        instruction.results.first = slice.first;
      instruction.results.count += slice.count;
    }
    if (SymbolRefAttr symbol = symbolIn(properties))
      if (Operation *used = lookUp(&op, symbol))
        routine.symbols.push_back(used);
    if (meaning->callee)
      routine.symbols.push_back(meaning->callee);
  }
  if (!pairing.foreign || code.instructions.empty())
    return;
  std::vector<GraphNode> nodes;
  nodes.reserve(code.instructions.size());
  for (const Instruction &instruction : code.instructions)
    nodes.push_back({instruction.op, instruction.meaning->lateOperands});
  if (std::optional<std::vector<size_t>> order = sortByUses(nodes)) {
    std::vector<Instruction> unsorted = code.instructions;
    for (auto [instruction, place] : llvm::zip(code.instructions, *order))
      instruction = unsorted[place];
  } else {
    routine.missing.insert("a cycle of uses");
    routine.remedy = std::max(routine.remedy, Remedy::Plugin);
  }
  for (size_t index = 0, count = code.instructions.size(); index < count;
       ++index)
    if (Instruction last = code.instructions[index]; last.meaning->ending) {
      last.meaning = last.meaning->ending;
      code.instructions.insert(code.instructions.end() - 1, last);
    }
}

/// Null unless the op is elementwise, and on tensors.
static std::unique_ptr<Region> makeTwin(Operation &op) {
  if (!op.hasTrait<OpTrait::Elementwise>() || op.getNumOperands() == 0 ||
      op.getNumRegions() != 0 ||
      !llvm::all_of(op.getOperandTypes(), llvm::IsaPred<TensorType>))
    return nullptr;
  auto region = std::make_unique<Region>();
  Block &block = region->emplaceBlock();
  Operation *twin = op.clone();
  block.push_back(twin);
  for (OpOperand &operand : twin->getOpOperands())
    operand.set(
        block.addArgument(getElementTypeOrSelf(operand.get()), op.getLoc()));
  for (Value result : twin->getResults())
    result.setType(getElementTypeOrSelf(result));
  return region;
}

const Routine &Program::routineOf(Operation *symbol) {
  std::unique_ptr<Routine> &routine = routines[symbol];
  if (routine)
    return *routine;
  routine = std::make_unique<Routine>();
  findMeaning(symbol, propertiesOf(symbol), *routine);
  SmallVector<Block *> blocks;
  symbol->walk([&](Block *block) {
    blocks.push_back(block);
    for (Operation &op : *block)
      if (std::unique_ptr<Region> twin = makeTwin(op))
        blocks.push_back(&(routine->twins[&op] = std::move(twin))->front());
  });
  for (Block *block : blocks) {
    routine->blocks[block].arguments = place(block->getArguments(), *routine);
    for (Operation &op : *block)
      place(op.getResults(), *routine);
  }
  for (Block *block : blocks)
    compile(*block, *routine);
  return *routine;
}

const Program::Needs &Program::needsOf(Operation *symbol) {
  if (auto known = needs.find(symbol); known != needs.end())
    return known->second;
  Needs all;
  SetVector<Operation *> reached;
  reached.insert(symbol);
  // The list grows as callees come into view.
  for (size_t index = 0; index < reached.size(); ++index) {
    if (auto known = needs.find(reached[index]); known != needs.end()) {
      all.missing.insert(known->second.missing.begin(),
                         known->second.missing.end());
      all.needsVscale |= known->second.needsVscale;
      all.hasState |= known->second.hasState;
      all.remedy = std::max(all.remedy, known->second.remedy);
      continue;
    }
    const Routine &routine = routineOf(reached[index]);
    all.missing.insert(routine.missing.begin(), routine.missing.end());
    all.needsVscale |= routine.narrowings.has(Narrowing::Vscale);
    all.remedy = std::max(all.remedy, routine.remedy);
    all.hasState |= routine.narrowings.has(Narrowing::Cycles);
    reached.insert_range(routine.symbols);
  }
  if (all.missing.empty() && !all.needsVscale && !all.hasState)
    for (Operation *callee : reached)
      needs.try_emplace(callee);
  return needs[symbol] = all;
}

/// Follows a memref or a pointer through the ops that only make a view of it.
static void addUses(Value pointer, GlobalUses &uses) {
  for (OpOperand &use : pointer.getUses()) {
    Operation *user = use.getOwner();
    bool isAccessed = false;
    if (auto effects = dyn_cast<MemoryEffectOpInterface>(user)) {
      SmallVector<MemoryEffects::EffectInstance> found;
      effects.getEffects(found);
      for (const MemoryEffects::EffectInstance &effect : found)
        if (effect.getEffectValue<OpOperand *>() == &use) {
          isAccessed = true;
          (isa<MemoryEffects::Read>(effect.getEffect()) ? uses.mayRead
                                                        : uses.mayWrite) = true;
        }
    }
    if (isAccessed)
      continue;
    if (user->getNumResults() == 1 && user->getNumRegions() == 0 &&
        isMemoryEffectFree(user) &&
        user->getResult(0).getType().getTypeID() ==
            pointer.getType().getTypeID())
      addUses(user->getResult(0), uses);
    else
      uses = {true, true};
  }
}

GlobalUses Program::usesOf(Operation *global) {
  Operation *root = global;
  while (root->getParentOp())
    root = root->getParentOp();
  if (scanned.insert(root).second)
    root->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr symbol) {
        GlobalUses &uses = globalUses[lookUp(op, symbol)];
        if (op->getNumResults() == 1 && isMemoryEffectFree(op))
          addUses(op->getResult(0), uses);
        else
          uses = {true, true};
      });
    });
  return globalUses.lookup(global);
}

} // namespace plumb::semantics
