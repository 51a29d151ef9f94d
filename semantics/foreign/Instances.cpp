#include "semantics/foreign/Instances.h"

#include "semantics/foreign/Fields.h"
#include "semantics/machine/Boundary.h"
#include "semantics/machine/Parameters.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb::semantics {

/// Tells apart the instances that different paths lead to.
static std::string pathOf(const Machine &machine, const std::string &name) {
  std::string path;
  for (const std::string &outer : machine.instances)
    path += outer + ".";
  return path + name;
}

static void drawResults(Execution &execution, const std::string &name) {
  Machine &machine = execution.machine;
  Key key = keyOf(keyOf(pathOf(machine, name)), machine.cycle);
  Lanes lanes;
  for (auto [index, type] : llvm::enumerate(execution.op->getResultTypes()))
    lanes.append(makeValue(machine, type, type, {keyOf(key, index), name}));
  execution.give(lanes);
}

static void showOperands(Execution &execution, const std::string &name) {
  Machine &machine = execution.machine;
  Observation &shown = machine.shown[pathOf(machine, name)];
  for (Value value : execution.op->getOperands()) {
    shown.lanes.append(readFields(execution, value));
    shown.scalars.append(*fieldsOf(machine.layout, value.getType()));
  }
  shown.isList = shown.lanes.size() != 1;
}

Meaning *meaningOfInstance(Operation *op, SymbolRefAttr symbol,
                           const std::string &name, Program &program,
                           std::deque<Meaning> &storage) {
  Operation *callee = program.lookUp(op, symbol);
  std::optional<Function> function =
      callee ? Function::of(callee) : std::nullopt;
  if (!function)
    return nullptr;
  if (function->isDeclaration) {
    if (name.empty())
      return nullptr;
    std::string full = name + " of " + llvm::to_string(symbol);
    Meaning &ending = storage.emplace_back(
        Meaning{[=](Execution &execution) { showOperands(execution, full); }});
    return &storage.emplace_back(Meaning{
        .run = [=](Execution &execution) { drawResults(execution, full); },
        .ending = &ending,
        .lateOperands = llvm::to_vector<0>(llvm::seq(op->getNumOperands()))});
  }
  if (!llvm::equal(function->arguments, op->getOperandTypes()) ||
      !llvm::equal(function->results, op->getResultTypes()))
    return nullptr;
  auto run = [=](Execution &execution) {
    Machine &machine = execution.machine;
    machine.instances.push_back(name);
    Lanes results = callFunction(machine, *function,
                                 execution.lanesOf(op->getOperands()), op);
    machine.instances.pop_back();
    execution.give(results);
  };
  return &storage.emplace_back(Meaning{.run = run, .callee = callee});
}

} // namespace plumb::semantics
