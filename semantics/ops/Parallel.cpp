// Parallel loops and atomic updates.
//
// Without a race, the order of the iterations can show only through reductions,
// atomic updates and calls. Those say so themselves.
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "semantics/ops/Meanings.h"

namespace plumb::semantics {

static void compilePoints(Machine &machine, ArrayRef<Lane> lower,
                          ArrayRef<Lane> upper, ArrayRef<Lane> steps,
                          Aliasing::Race race,
                          function_ref<void(ArrayRef<Lane>)> visit) {
  Tensors &tensors = machine.tensors;
  Box box{tensors.coordinatesOf(lower), {}, tensors.coordinatesOf(steps)};
  for (auto [first, end, step] :
       llvm::zip(box.offsets, tensors.coordinatesOf(upper), box.strides)) {
    machine.require(slt(coordinate(0), step),
                    "has a step that is not positive");
    machine.assume(~subOverflows(end, first, /*isSigned=*/true),
                   Narrowing::Steps);
    box.sizes.push_back(ceilDiv(end - first, step));
  }
  machine.memory.aliasing.beginLoop(race);
  tensors.repeat(box.sizes, [&](ArrayRef<Term> index) {
    machine.memory.aliasing.nextIteration();
    visit(tensors.lanesOf(box.toOuter(index)));
  });
  machine.memory.aliasing.endLoop();
}

void forEachPoint(Machine &machine, ArrayRef<Lane> lower, ArrayRef<Lane> upper,
                  ArrayRef<Lane> steps, Aliasing::Race race,
                  function_ref<void(ArrayRef<Lane>)> visit) {
  if (machine.bytecode)
    return compilePoints(machine, lower, upper, steps, race, visit);
  bool goesBackwards = machine.chooseWay(keyOf("order"));
  std::vector<Lanes> counters(lower.size());
  Shape shape;
  for (auto [dimension, list] : llvm::enumerate(counters)) {
    count(machine, lower[dimension], upper[dimension], steps[dimension],
          /*isSigned=*/true,
          [&list = list](const Term &counter) { list.push_back({counter}); });
    if (goesBackwards)
      std::ranges::reverse(list);
    shape.push_back(std::ssize(list));
  }
  Aliasing &aliasing = machine.memory.aliasing;
  aliasing.beginLoop(race);
  forEachIndex(shape, [&](ArrayRef<int64_t> index) {
    Lanes point;
    for (auto [list, position] : llvm::zip(counters, index))
      point.push_back(list[position]);
    aliasing.nextIteration();
    visit(point);
    return machine.isRunning();
  });
  aliasing.endLoop();
}

/// Marks a total whose parts may have been combined in any order. `combiner` is
/// the one op that combines two, such as "addi", if there is one.
static void allowAnyOrder(Machine &machine, StringRef combiner,
                          MutableArrayRef<Lane> total) {
  if (llvm::is_contained({"addi", "muli", "andi", "ori", "xori", "minsi",
                          "maxsi", "minui", "maxui", "minimumf", "maximumf",
                          "minnumf", "maxnumf"},
                         combiner))
    return;
  bool onlyRounds = combiner == "addf" || combiner == "mulf";
  if (onlyRounds && machine.isOutput())
    return machine.narrow(Narrowing::Rounding);
  for (Lane &lane : total)
    if (onlyRounds)
      lane.bits.addTaint(taint::reassociation | taint::contraction);
    else
      lane.bits.openUp(taint::order | taint::computed);
}

static StringRef combinerOf(Region &reducer) {
  Block &block = reducer.front();
  Operation &op = block.front();
  auto wraps =
      op.getAttrOfType<arith::IntegerOverflowFlagsAttr>("overflowFlags");
  bool isPlain =
      block.getOperations().size() == 2 && op.getNumOperands() == 2 &&
      op.getNumResults() == 1 && !op.use_empty() &&
      op.getName().getDialectNamespace() == "arith" &&
      (!wraps || wraps.getValue() == arith::IntegerOverflowFlags::none) &&
      llvm::all_of(block.getArguments(), std::mem_fn(&Value::hasOneUse));
  return isPlain ? op.getName().stripDialect() : "";
}

static void loopParallel(scf::ParallelOp op, Execution &execution) {
  Machine &machine = execution.machine;
  Lanes totals = execution.lanesOf(op.getInitVals());
  machine.assume(!machine.bytecode || totals.empty(), Narrowing::Steps);
  auto visit = [&](ArrayRef<Lane> point) {
    Machine::Exit exit = machine.run(op.getRegion(), point);
    if (!machine.isRunning())
      return;
    MutableArrayRef<Lane> rest = totals;
    for (auto [reducer, operand] : llvm::zip(exit.terminator->getRegions(),
                                             exit.terminator->getOperands())) {
      ArrayRef<Lane> part = execution[operand];
      MutableArrayRef<Lane> total = rest.take_front(part.size());
      rest = rest.drop_front(part.size());
      Lanes pair(total);
      llvm::append_range(pair, part);
      llvm::copy(machine.run(reducer, pair).operands, total.begin());
      allowAnyOrder(machine, combinerOf(reducer), total);
    }
  };
  forEachPoint(machine, execution.lanesOf(op.getLowerBound()),
               execution.lanesOf(op.getUpperBound()),
               execution.lanesOf(op.getStep()), Aliasing::Race::Undefined,
               visit);
  execution.give(totals);
}

/// Slices that overlap leave it open what their elements become.
static void checkSlicesAreApart(Machine &machine, const Tensor *top,
                                const Tensor &start) {
  constexpr size_t mostCompared = 64;
  std::vector<const Box *> boxes;
  for (; top != &start && top->under; top = top->under)
    boxes.push_back(top->box.get());
  Term overlap;
  for (auto [index, box] : llvm::enumerate(boxes))
    for (const Box *other :
         ArrayRef(boxes).take_front(index).take_back(mostCompared))
      overlap |= box->mayOverlap(*other);
  machine.hasRaced |= overlap.isTrue();
  if (boxes.size() > mostCompared || (machine.isOutput() && !overlap.isFalse()))
    machine.narrow(Narrowing::Order);
  if (!machine.isOutput())
    machine.specifiedIf(~overlap);
}

static void loopForAll(scf::ForallOp op, Execution &execution) {
  Machine &machine = execution.machine;
  Lanes shared = execution.lanesOf(op.getOutputs()), updated = shared;
  SmallVector<const Tensor *> arrays;
  for (auto [start, lane] : llvm::zip(op.getOutputs(), updated))
    if (machine.bytecode) {
      lane =
          arrays.emplace_back(&machine.tensors.stored(execution.tensor(start)))
              ->handle;
      arrays.back()->array->isShared = !machine.isOutput();
    }
  auto visit = [&](ArrayRef<Lane> point) {
    Lanes arguments(point);
    arguments.append(shared);
    machine.run(op.getRegion(), arguments);
    if (shared.empty())
      return;
    // Each iteration reads the tensors as they came in, and adds its slices to
    // those of the others.
    for (auto [argument, lane] : llvm::zip(op.getRegionIterArgs(), updated))
      machine.valueOf(argument)[0] = lane;
    machine.run(op.getTerminator().getRegion(), {});
    if (!machine.bytecode)
      updated = execution.lanesOf(op.getRegionIterArgs());
    else if (machine.isRunning())
      machine.tensors.update(
          arrays, llvm::map_to_vector(op.getRegionIterArgs(), [&](Value value) {
            return &execution.tensor(value);
          }));
  };
  forEachPoint(
      machine,
      execution.lanesOf(op.getStaticLowerBound(), op.getDynamicLowerBound()),
      execution.lanesOf(op.getStaticUpperBound(), op.getDynamicUpperBound()),
      execution.lanesOf(op.getStaticStep(), op.getDynamicStep()),
      Aliasing::Race::Unspecified, visit);
  execution.give(updated);
  for (auto [result, start] : llvm::zip(op.getResults(), op.getOutputs()))
    checkSlicesAreApart(machine, &execution.tensor(result),
                        execution.tensor(start));
}

Lanes updateAtomically(Execution &execution, Address address, const Form &form,
                       StringRef kind,
                       function_ref<Lanes(ArrayRef<Lane>)> update) {
  Machine &machine = execution.machine;
  Access access = execution.instruction.flags.access;
  access.isAtomic = true;
  Lanes old = machine.memory.load(address, form, access), fresh = update(old);
  if (machine.parallelDepth != 0) {
    // Even updates that commute with their own kind need not do so with others.
    machine.narrow(Narrowing::Order);
    allowAnyOrder(machine, nameOfCombiner(kind, form.lanes.front()), fresh);
    allowAnyOrder(machine, "", old);
  }
  machine.memory.store(address, form, fresh, access);
  return old;
}

void addParallelOps(Table &table) {
  table.addPassive("scf.reduce scf.reduce.return scf.forall.in_parallel");
  table.add(loopParallel);
  // The mapping to processors is left to the lowering.
  table.add(loopForAll)
      .consuming("staticLowerBound staticUpperBound staticStep mapping");
}

} // namespace plumb::semantics
