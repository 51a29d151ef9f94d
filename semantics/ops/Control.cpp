// Branches and structured control flow.
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "semantics/machine/Compilation.h"
#include "semantics/ops/Meanings.h"

namespace plumb::semantics {

static bool isTrue(Machine &machine, const Lane &condition) {
  return machine.branch(machine.defined(condition));
}

/// The number of the first case that fits plus one, or 0 for none.
template <typename Cases>
static unsigned findCase(Execution &execution, Cases &&cases) {
  const Term &value = execution.machine.defined(execution.operand(0)[0]);
  for (auto [index, number] : llvm::enumerate(cases))
    if (execution.machine.branch(eq(value, number.sextOrTrunc(value.width()))))
      return index + 1;
  return 0;
}

static void switchBlocks(Execution &execution) {
  auto cases = execution.op->getAttrOfType<DenseIntElementsAttr>("case_values");
  cases = cases ? cases
                : execution.op->getAttrOfType<DenseIntElementsAttr>("literals");
  execution.successor = cases ? findCase(execution, cases) : 0;
}

static void giveResultsOf(Execution &execution, Region &region) {
  execution.give(execution.machine.run(region, {}).operands);
}

static void switchRegions(scf::IndexSwitchOp op, Execution &execution) {
  auto cases = llvm::map_range(
      op.getCases(), [](int64_t number) { return APInt(64, number); });
  giveResultsOf(execution, op->getRegion(findCase(execution, cases)));
}

void count(Machine &machine, const Lane &lower, const Lane &upper,
           const Lane &step, bool isSigned,
           function_ref<void(const Term &)> visit) {
  Term counter = machine.defined(lower), end = machine.defined(upper),
       stride = machine.defined(step);
  machine.require(less(stride.like(0), stride, isSigned),
                  "has a step that is not positive");
  while (machine.spend(1) && machine.branch(less(counter, end, isSigned))) {
    visit(counter);
    // Nothing says whether a counter that wraps around ends the loop.
    Term wraps = addOverflows(counter, stride, isSigned);
    machine.specifiedIf(~wraps);
    counter = counter + stride;
  }
}

Lanes runLoop(Machine &machine, Region &body, const Lane &lower,
              const Lane &upper, const Lane &step, bool isSigned,
              Lanes carried) {
  if (machine.bytecode)
    return compileLoop(machine, body, lower, upper, step, isSigned,
                       std::move(carried));
  count(machine, lower, upper, step, isSigned, [&](const Term &counter) {
    carried.insert(carried.begin(), {counter});
    carried = machine.run(body, carried).operands;
  });
  return carried;
}

static void loopFor(scf::ForOp op, Execution &execution) {
  execution.give(runLoop(execution.machine, op.getRegion(),
                         execution.operand(0)[0], execution.operand(1)[0],
                         execution.operand(2)[0], !op->hasAttr("unsignedCmp"),
                         execution.lanesOf(op.getInitArgs())));
}

static void loopWhile(scf::WhileOp op, Execution &execution) {
  Machine &machine = execution.machine;
  CycleWatch watch;
  for (Lanes carried = execution.lanesOf(op.getInits()); machine.isRunning();) {
    Lanes tested = machine.run(op.getBefore(), carried, &watch).operands;
    if (!machine.isRunning())
      return;
    if (!isTrue(machine, tested.front()))
      return execution.give(ArrayRef(tested).drop_front());
    carried =
        machine.run(op.getAfter(), ArrayRef(tested).drop_front()).operands;
  }
}

void addControlOps(Table &table) {
  table.addPassive("scf.yield scf.condition memref.alloca_scope.return");
  table
      .add("cf.br llvm.br",
           [](Execution &execution) { execution.successor = 0; })
      .trusting("loop_annotation");
  table
      .add("cf.cond_br llvm.cond_br",
           [](Execution &execution) {
             execution.successor =
                 isTrue(execution.machine, execution.operand(0)[0]) ? 0 : 1;
           })
      .consuming("branch_weights")
      .trusting("loop_annotation");
  table.add("cf.switch llvm.switch", switchBlocks)
      .consuming("case_values case_operand_segments branch_weights");
  table.add("ub.unreachable llvm.unreachable", [](Execution &execution) {
    execution.machine.stop(Ending::Undefined, "is reached");
  });
  table.add("scf.if", [](Execution &execution) {
    chooseRegion(execution, execution.machine.defined(execution.operand(0)[0]));
  });
  table
      .add("scf.execute_region memref.alloca_scope",
           [](Execution &execution) {
             giveResultsOf(execution, execution.op->getRegion(0));
           })
      .consuming("no_inline");
  table.add(switchRegions).consuming("cases");
  table.add(loopFor).consuming("unsignedCmp");
  table.add(loopWhile);
}

} // namespace plumb::semantics
