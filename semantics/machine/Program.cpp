#include "semantics/machine/Program.h"

#include "llvm/ADT/SetVector.h"

namespace plumb::semantics {

Slice Program::place(ValueRange values, Routine &routine) {
  unsigned first = routine.lanes;
  for (Value value : values) {
    const Form *form = layout.formOf(value.getType());
    Slice slice = routine.values[value] = {
        routine.lanes, form ? static_cast<unsigned>(form->lanes.size()) : 0};
    routine.lanes += slice.count;
  }
  return {first, routine.lanes - first};
}

/// Such as "!pair.of" or "tensor".
static std::string nameOfKind(Type type) {
  std::string text;
  llvm::raw_string_ostream(text) << type;
  return StringRef(text).split('<').first.str();
}

void Program::compile(Block &block, Routine &routine) {
  Routine::Code &code = routine.blocks[&block];
  code.scalars =
      layout.lanesOf(block.getArgumentTypes()).value_or(SmallVector<Scalar>());
  for (Operation &op : block) {
    StringRef name = op.getName().getStringRef();
    auto meaning = meanings.find(name);
    if (meaning == meanings.end()) {
      routine.missing.insert(name.str());
      continue;
    }
    Instruction &instruction = code.instructions.emplace_back(
        Instruction{&op, &meaning->second, flagsOf(&op)});
    auto note = [&](Value value, Scalar &first) {
      const Form *form = layout.formOf(value.getType());
      if (!form)
        routine.missing.insert(
            (name + " on " + nameOfKind(value.getType())).str());
      else if (first.width == 0 && !form->lanes.empty())
        first = form->lanes.front();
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
    for (StringRef attribute : {"callee", "name", "global_name"})
      if (auto symbol = op.getPropertiesStorageSize()
                            ? op.getAttrOfType<SymbolRefAttr>(attribute)
                            : nullptr)
        routine.symbols.push_back(lookUp(&op, symbol));
  }
}

const Routine &Program::routineOf(Operation *function) {
  std::unique_ptr<Routine> &routine = routines[function];
  if (routine)
    return *routine;
  routine = std::make_unique<Routine>();
  function->walk([&](Block *block) {
    routine->blocks[block].arguments = place(block->getArguments(), *routine);
    for (Operation &op : *block)
      place(op.getResults(), *routine);
  });
  function->walk([&](Block *block) { compile(*block, *routine); });
  return *routine;
}

std::set<std::string> Program::findMissing(Operation *function) {
  std::set<std::string> missing;
  SetVector<Operation *> reached;
  reached.insert(function);
  // The list grows as callees come into view.
  for (size_t index = 0; index < reached.size(); ++index) {
    if (!reached[index])
      continue;
    if (auto known = allMissing.find(reached[index]);
        known != allMissing.end()) {
      missing.insert(known->second.begin(), known->second.end());
      continue;
    }
    const Routine &routine = routineOf(reached[index]);
    missing.insert(routine.missing.begin(), routine.missing.end());
    reached.insert_range(routine.symbols);
  }
  if (missing.empty())
    for (Operation *callee : reached)
      allMissing.try_emplace(callee);
  return allMissing[function] = missing;
}

} // namespace plumb::semantics
