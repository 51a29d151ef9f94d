#include "semantics/machine/Compilation.h"

namespace plumb::semantics {

/// Whether a loop may update the tensor in the array that it has: another loop
/// keeps it there, and nothing else will look at it.
static bool mayTakeOver(Value start, Operation *loop, const Tensor &tensor) {
  Operation *owner = start.getDefiningOp();
  return tensor.array && start.hasOneUse() &&
         start.getParentBlock() == loop->getBlock() && owner != loop &&
         (owner ? owner : loop->getParentOp())->getName() == loop->getName();
}

Lanes compileLoop(Machine &machine, Region &body, const Lane &lower,
                  const Lane &upper, const Lane &step, bool isSigned,
                  Lanes carried) {
  Tensors &tensors = machine.tensors;
  Operation *loop = body.getParentOp();
  Term first = machine.defined(lower), end = machine.defined(upper),
       stride = machine.defined(step);
  machine.require(less(stride.like(0), stride, isSigned),
                  "has a step that is not positive");
  machine.assume(~addOverflows(end, stride, /*isSigned=*/true) &
                     Term::truth(isSigned),
                 Narrowing::Steps);

  // A tensor keeps its handle, and its array changes. A memref has to stay the
  // same.
  SmallVector<std::pair<size_t, Type>> handles;
  SmallVector<const Tensor *> targets;
  SmallVector<size_t> fixed;
  size_t lane = 0;
  for (Value start : loop->getOperands().take_back(loop->getNumResults())) {
    ArrayRef<Scalar> scalars = machine.layout.formOf(start.getType())->lanes;
    if (llvm::is_contained(llvm::map_range(scalars, std::mem_fn(&Scalar::kind)),
                           Scalar::Pointer)) {
      llvm::append_range(fixed, llvm::seq(lane, lane + scalars.size()));
    } else if (isa<TensorType>(start.getType())) {
      const Tensor &tensor = tensors.find(carried[lane], start.getType());
      targets.push_back(
          mayTakeOver(start, loop, tensor) ? &tensor : &tensors.stored(tensor));
      handles.emplace_back(lane, start.getType());
    }
    lane += scalars.size();
  }
  auto withHandles = [&](Lanes lanes) {
    for (auto [handle, target] : llvm::zip(handles, targets))
      lanes[handle.first] = target->handle;
    for (size_t index : fixed)
      lanes[index] = carried[index];
    return lanes;
  };
  if (!machine.isRunning())
    return carried;
  return withHandles(machine.bytecode->loop(
      first, end, stride, carried,
      [&](const Term &counter, ArrayRef<Lane> old) {
        Lanes arguments = withHandles(Lanes(old));
        arguments.insert(arguments.begin(), {counter});
        Lanes next = machine.run(body, arguments).operands;
        for (size_t index : fixed)
          if (machine.isRunning())
            machine.assume(eq(next[index].bits, carried[index].bits),
                           Narrowing::Steps);
        if (machine.isRunning())
          tensors.update(
              targets, llvm::map_to_vector(handles, [&](auto handle) {
                return &tensors.find(next[handle.first], handle.second);
              }));
        return next;
      }));
}

void chooseRegion(Execution &execution, const Term &condition) {
  Machine &machine = execution.machine;
  Operation *op = execution.op;
  if (!machine.bytecode || condition.isKnown())
    return execution.give(
        machine.run(op->getRegion(machine.branch(condition) ? 0 : 1), {})
            .operands);
  std::array<Lanes, 2> arms;
  for (unsigned way : {0, 1})
    machine.bytecode->when(way == 0 ? condition : ~condition, [&] {
      arms[way] = machine.run(op->getRegion(way), {}).operands;
    });
  if (!machine.isRunning())
    return;
  size_t lane = 0;
  for (Type type : op->getResultTypes())
    for (const Scalar &scalar : machine.layout.formOf(type)->lanes) {
      const Lane &yes = arms[0][lane], &no = arms[1][lane];
      Lane &result = execution.results[lane++];
      if (scalar.kind != Scalar::Handle) {
        result = machine.select(condition, yes, no);
        continue;
      }
      const Tensor &one = machine.tensors.find(yes, type),
                   &other = machine.tensors.find(no, type);
      Point sizes = one.sizes;
      for (auto [size, otherSize] : llvm::zip(sizes, other.sizes))
        size = select(condition, size, otherSize);
      result = machine.tensors
                   .view(sizes, one.scalars,
                         [condition, &one, &other](ArrayRef<Term> index) {
                           return one.owner.either(
                               condition, [&] { return one.at(index); },
                               [&] { return other.at(index); });
                         })
                   .handle;
    }
}

Lanes runBytecode(Machine &machine, TypeRange types, ArrayRef<Lane> results) {
  Tensors &tensors = machine.tensors;
  Bytecode &bytecode = *machine.bytecode;
  // Each of these gives a lane, once the bytecode has run.
  std::vector<std::function<Lane()>> readers;
  for (Type type : types)
    for (const Scalar &scalar : machine.layout.formOf(type)->lanes) {
      if (!machine.isRunning())
        break;
      const Lane &lane = results[readers.size()];
      // An argument may come back untouched.
      if (auto memref = dyn_cast<MemRefType>(type);
          memref && lane.provenance.object != 0)
        machine.memory.arrayOf(
            {lane.provenance},
            machine.layout.formOf(memref.getElementType())->lanes,
            /*isWritten=*/false);
      if (scalar.kind != Scalar::Handle) {
        readers.emplace_back([&scalar, &lane, word = bytecode.wordOf(lane)] {
          Lane number = word->lane(scalar);
          number.provenance = lane.provenance;
          return number;
        });
        continue;
      }
      const Tensor &given = tensors.find(lane, type),
                   &tensor = given.array ? given : tensors.stored(given);
      auto sizes = llvm::map_to_vector(tensor.sizes, [&](const Term &size) {
        return bytecode.wordOf(size);
      });
      readers.emplace_back([&tensors, &tensor, sizes] {
        Tensor &made = tensors.view({}, tensor.scalars, nullptr);
        for (const Word *size : sizes)
          made.sizes.push_back(APInt(64, size->bits));
        made.array = tensor.array;
        made.compute = [&made](ArrayRef<Term> index) {
          uint64_t first =
              linearize(index, made.sizes).number().getZExtValue() *
              made.scalars.size();
          Lanes lanes;
          for (const Scalar &part : made.scalars)
            lanes.push_back(made.array->words[first + lanes.size()].lane(part));
          return lanes;
        };
        return made.handle;
      });
    }

  // The bytecode finds out whether a run gets to what is undefined.
  if (machine.ending == Ending::Undefined)
    machine.resume();
  machine.assume(bytecode.canRun(), Narrowing::Steps);
  machine.bytecode = nullptr;
  if (machine.options.onlyCompiles)
    machine.stop(Ending::Cut);
  if (machine.isRunning())
    machine.assume(bytecode.run(), Narrowing::Steps);
  Lanes numbers;
  for (const auto &read : readers)
    if (machine.isRunning())
      numbers.push_back(read());
  return numbers;
}

} // namespace plumb::semantics
