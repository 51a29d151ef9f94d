// Calls, branches and structured control flow.
#include "semantics/ops/Meanings.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace plumb::semantics {

/// What lowerings call of the C library. Returns whether it is one of those.
static bool callLibrary(Execution &execution, StringRef name) {
  Machine &machine = execution.machine;
  size_t count = execution.op->getNumOperands();
  if ((name == "malloc" && count == 1) ||
      (name == "aligned_alloc" && count == 2))
    execution.give(
        Lane{APInt(pointerWidth,
                   machine.allocate({Buffer::Kind::Heap,
                                     static_cast<uint64_t>(machine.numberOf(
                                         execution.operand(count - 1)[0]))}))});
  else if (name == "free" && count == 1)
    machine.free(machine.numberOf(execution.operand(0)[0]));
  else if (name == "abort")
    machine.stop(Ending::Undefined, "aborts");
  else
    return false;
  return true;
}

static void call(Execution &execution) {
  Machine &machine = execution.machine;
  auto symbol = execution.op->getAttrOfType<SymbolRefAttr>("callee");
  Operation *callee =
      symbol ? machine.program.lookUp(execution.op, symbol) : nullptr;
  if (!callee || callee->getNumRegions() != 1)
    return execution.refuse();
  if (!callee->getRegion(0).empty())
    return execution.give(
        machine.call(callee, execution.lanesOf(execution.op->getOperands())));
  StringRef name = symbol.getLeafReference();
  if (!callLibrary(execution, name) && !machine.world.callOut(execution, name))
    machine.stop(Ending::NoSemantics, ("a call of @" + name).str());
}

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

/// Lowerings take the distance between the bounds and add the step without a
/// check.
static void count(Machine &machine, const Lane &lower, const Lane &upper,
                  const Lane &step, bool isSigned,
                  function_ref<void(const Term &)> visit) {
  Term counter = machine.defined(lower), end = machine.defined(upper),
       stride = machine.defined(step);
  machine.require(less(stride.like(0), stride, isSigned),
                  "has a step that is not positive");
  if (counter.width() == machine.layout.indexWidth && isSigned)
    for (const Term *bound : {&counter, &end, &stride})
      machine.assumeModest(*bound);
  if (isSigned)
    machine.assume(~subOverflows(end, counter, isSigned));
  while (machine.spend(1) && machine.branch(less(counter, end, isSigned))) {
    visit(counter);
    machine.assume(~addOverflows(counter, stride, isSigned));
    counter = counter + stride;
  }
}

Lanes runLoop(Machine &machine, Region &body, const Lane &lower,
              const Lane &upper, const Lane &step, bool isSigned,
              Lanes carried) {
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
  for (Lanes carried = execution.lanesOf(op.getInits()); machine.isRunning();) {
    Lanes tested = machine.run(op.getBefore(), carried).operands;
    if (!machine.isRunning())
      return;
    if (!isTrue(machine, tested.front()))
      return execution.give(ArrayRef(tested).drop_front());
    carried =
        machine.run(op.getAfter(), ArrayRef(tested).drop_front()).operands;
  }
}

void forEachPoint(Machine &machine, ArrayRef<Lane> lower, ArrayRef<Lane> upper,
                  ArrayRef<Lane> steps,
                  function_ref<void(ArrayRef<Lane>)> visit) {
  machine.ranParallelLoop = true;
  SmallVector<Lanes> counters(lower.size());
  Shape shape;
  for (auto [dimension, list] : llvm::enumerate(counters)) {
    count(machine, lower[dimension], upper[dimension], steps[dimension],
          /*isSigned=*/true,
          [&list = list](const Term &counter) { list.push_back({counter}); });
    if (machine.options.reversesParallelLoops)
      std::ranges::reverse(list);
    shape.push_back(std::ssize(list));
  }
  forEachIndex(shape, [&](ArrayRef<int64_t> index) {
    Lanes point;
    for (auto [list, position] : llvm::zip(counters, index))
      point.push_back(list[position]);
    visit(point);
    return machine.isRunning();
  });
}

static void loopParallel(scf::ParallelOp op, Execution &execution) {
  Machine &machine = execution.machine;
  Lanes totals = execution.lanesOf(op.getInitVals());
  machine.isLoose |= !totals.empty();
  forEachPoint(machine, execution.lanesOf(op.getLowerBound()),
               execution.lanesOf(op.getUpperBound()),
               execution.lanesOf(op.getStep()), [&](ArrayRef<Lane> point) {
                 Machine::Exit exit = machine.run(op.getRegion(), point);
                 if (!machine.isRunning())
                   return;
                 size_t first = 0;
                 for (auto [reducer, operand] :
                      llvm::zip(exit.terminator->getRegions(),
                                exit.terminator->getOperands())) {
                   ArrayRef<Lane> part = execution[operand];
                   Lanes pair(ArrayRef(totals).slice(first, part.size()));
                   llvm::append_range(pair, part);
                   llvm::copy(machine.run(reducer, pair).operands,
                              totals.begin() + first);
                   first += part.size();
                 }
               });
  execution.give(totals);
}

static void loopForAll(scf::ForallOp op, Execution &execution) {
  Machine &machine = execution.machine;
  forEachPoint(
      machine,
      execution.lanesOf(op.getStaticLowerBound(), op.getDynamicLowerBound()),
      execution.lanesOf(op.getStaticUpperBound(), op.getDynamicUpperBound()),
      execution.lanesOf(op.getStaticStep(), op.getDynamicStep()),
      [&](ArrayRef<Lane> point) { machine.run(op.getRegion(), point); });
}

void addControlOps(Table &table) {
  table.addTerminators("func.return llvm.return scf.yield scf.condition "
                       "scf.reduce scf.reduce.return "
                       "scf.forall.in_parallel memref.alloca_scope.return");
  table.add("func.call llvm.call", call);
  table.add("vector.print", [](Execution &execution) {
    if (!execution.machine.world.callOut(execution, "vector.print"))
      execution.refuse();
  });
  table.add("cf.br llvm.br",
            [](Execution &execution) { execution.successor = 0; });
  table.add("cf.cond_br llvm.cond_br", [](Execution &execution) {
    execution.successor =
        isTrue(execution.machine, execution.operand(0)[0]) ? 0 : 1;
  });
  table.add("cf.switch llvm.switch", switchBlocks);
  table.add("cf.assert llvm.intr.assume", [](Execution &execution) {
    execution.machine.require(
        execution.machine.defined(execution.operand(0)[0]), "fails");
  });
  table.add("ub.unreachable llvm.unreachable", [](Execution &execution) {
    execution.machine.stop(Ending::Undefined, "is reached");
  });
  table.add("scf.if", [](Execution &execution) {
    giveResultsOf(
        execution,
        execution.op->getRegion(
            isTrue(execution.machine, execution.operand(0)[0]) ? 0 : 1));
  });
  table.add("scf.execute_region", [](Execution &execution) {
    giveResultsOf(execution, execution.op->getRegion(0));
  });
  table.add("memref.alloca_scope", [](Execution &execution) {
    execution.machine.inStackScope(
        [&] { giveResultsOf(execution, execution.op->getRegion(0)); });
  });
  table.add(switchRegions);
  table.add(loopFor);
  table.add(loopWhile);
  table.add(loopParallel);
  table.add(loopForAll);
}

} // namespace plumb::semantics
