#include "semantics/foreign/Circuit.h"

#include "semantics/foreign/Fields.h"
#include "semantics/ops/Meanings.h"

namespace plumb::semantics {
namespace {

/// Computes each node when it is first needed.
class Evaluation {
  using Node = Circuit::Node;

public:
  Evaluation(const Circuit &circuit, Execution &execution,
             Machine::Registers &registers)
      : circuit(circuit), execution(execution), machine(execution.machine),
        registers(registers) {}

  const Lane &operator[](unsigned id) {
    if (!registers.values[id])
      registers.values[id] = compute(id, circuit.nodes[id]);
    return *registers.values[id];
  }

private:
  Lane compute(unsigned id, const Node &node) {
    unsigned width = node.scalar.width;
    if (width == 0)
      return {Term::truth(false)};
    auto operand = [&](size_t index) { return (*this)[node.operands[index]]; };
    switch (node.kind) {
    case Node::Field: {
      auto [fields, isNew] = operands.try_emplace(node.operand);
      if (isNew)
        fields->second =
            readFields(execution, execution.op->getOperand(node.operand));
      if (machine.isRunning() && !circuit.takesPoison && !machine.isOutput())
        machine.specifiedIf(~fields->second[node.offset].poison);
      return machine.isRunning() ? fields->second[node.offset]
                                 : Lane::poisonOf(width);
    }
    case Node::Constant:
      return {node.number};
    case Node::Anything: {
      // So the same op of the input can make the same choice as the output's.
      StringRef name = execution.op->getName().getStringRef();
      return {machine.choose(taint::pick,
                             keyOf(keyOf(name), machine.picks[name]++), width)};
    }
    case Node::Register: {
      auto held = registers.held.find(id);
      return held != registers.held.end() ? held->second : operand(0);
    }
    case Node::Applied:
      return applyOp(node.name, machine, node.from, node.scalar, operand(0),
                     operand(node.operands.size() - 1), {});
    case Node::PoisonIf: {
      Lane condition = operand(0), value = operand(1);
      (value.poison |= condition.bits) |= condition.poison;
      return value;
    }
    case Node::Operator:
      break;
    }
    Lane a = operand(0), b = operand(node.operands.size() > 1);
    if (node.which != plugin::Op::Select)
      return {operate(node, a.bits, b.bits), a.poison | b.poison};
    Lane chosen = machine.select(a.bits, b, operand(2));
    chosen.poison |= a.poison;
    return chosen;
  }

  static Term operate(const Node &node, const Term &a, const Term &b) {
    using Binary = Term (*)(const Term &, const Term &);
    // In the order of `Op::Operator`.
    static constexpr std::array<Binary, plugin::Op::Select>
        binary{operator+, operator-, operator*, udiv,      sdiv,  urem,
               srem,      operator&, operator|, operator^, shl,   lshr,
               ashr,      eq,        ult,       slt,       concat};
    if (node.which == plugin::Op::Slice)
      return a.bits(node.offset, node.scalar.width);
    if (node.which == plugin::Op::ZExt)
      return a.zext(node.scalar.width);
    if (node.which == plugin::Op::SExt)
      return a.sext(node.scalar.width);
    return binary[node.which](a, b);
  }

  const Circuit &circuit;
  Execution &execution;
  Machine &machine;
  Machine::Registers &registers;
  std::map<unsigned, Lanes> operands;
};

Machine::Registers &registersOf(Execution &execution) {
  SmallVector<Operation *> path = execution.machine.callers;
  path.push_back(execution.op);
  return execution.machine.registers[path];
}

} // namespace

void Circuit::run(Execution &execution) const {
  Machine &machine = execution.machine;
  machine.assume(!machine.bytecode, Narrowing::Steps);
  if (!machine.spend(nodes.size() / 4))
    return;
  Machine::Registers scratch,
      &registers = next.empty() ? scratch : registersOf(execution);
  registers.values.assign(nodes.size(), std::nullopt);
  Evaluation values(*this, execution, registers);
  for (const auto &[condition, why] : undefined)
    machine.require(~machine.defined(values[condition]), why);
  Lanes given;
  for (unsigned id : results)
    given.push_back(values[id]);
  SmallVector<Scalar> scalars;
  for (Type type : execution.op->getResultTypes())
    scalars.append(*fieldsOf(machine.layout, type));
  giveFields(execution, regroup(given, scalars));
}

void Circuit::advance(Execution &execution) const {
  Machine::Registers &registers = registersOf(execution);
  Evaluation values(*this, execution, registers);
  DenseMap<unsigned, Lane> held;
  for (auto [id, value] : next)
    held[id] = values[value];
  registers.held = std::move(held);
}

SmallVector<unsigned, 0> Circuit::findLateOperands(unsigned count) const {
  std::vector<bool> isNeeded(nodes.size());
  for (unsigned id : results)
    isNeeded[id] = true;
  for (unsigned id : llvm::make_first_range(undefined))
    isNeeded[id] = true;
  std::vector<bool> isRead(count);
  // A node comes after its operands.
  for (size_t id = nodes.size(); id-- > 0;) {
    if (isNeeded[id] && nodes[id].kind == Node::Field)
      isRead[nodes[id].operand] = true;
    for (unsigned operand : nodes[id].operands)
      isNeeded[operand] = isNeeded[operand] || isNeeded[id];
  }
  SmallVector<unsigned, 0> late;
  for (unsigned operand : llvm::seq(count))
    if (!isRead[operand])
      late.push_back(operand);
  return late;
}

} // namespace plumb::semantics
