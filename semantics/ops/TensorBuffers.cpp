// The bufferization dialect: the ways between tensors and memrefs, and who
// frees a buffer.
//
// Most of these ops may or may not copy. Each copies here, and a run is not
// judged once a write could tell the difference.
#include "semantics/machine/TensorBoundary.h"
#include "semantics/machine/Window.h"
#include "semantics/ops/TensorOps.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb::semantics {

const Tensor &loadTensor(const View &view) {
  if (Window window(view); view.machine.bytecode)
    return view.machine.tensors.stored(
        window.sizes, view.element->lanes,
        [&](Coordinates index) { return window.load(index); });
  return view.machine.tensors.listed(pointOf(view.sizes), view.element->lanes,
                                     view.loadAll());
}

void storeTensor(const View &view, const Tensor &tensor) {
  requireSameSizes(view.machine, pointOf(view.sizes), tensor.sizes);
  if (Window window(view); view.machine.bytecode)
    return view.machine.tensors.repeat(window.sizes, [&](Coordinates index) {
      window.store(index, tensor.at(index));
    });
  view.storeAll(view.machine.tensors.elementsOf(tensor));
}

static Buffer &bufferOf(const View &view) {
  static Buffer none{Buffer::Heap, Cells(/*isBigEndian=*/false)};
  Buffer *buffer = view.machine.memory.find(view.aligned.object());
  return buffer ? *buffer : none;
}

static void convertToTensor(Execution &execution) {
  Machine &machine = execution.machine;
  View view(execution, execution.op->getOperand(0));
  const Tensor &tensor = loadTensor(view);
  execution.give(tensor);
  // Whatever is made from a writable tensor may end up in its buffer.
  if (execution.op->hasAttr("writable") && machine.isOutput()) {
    machine.narrow(Narrowing::Picks);
  } else if (execution.op->hasAttr("writable")) {
    bufferOf(view).mayBeShared = false;
    storeTensor(view, machine.tensors.unwritten(tensor.sizes, tensor.scalars));
  }
  bufferOf(view).mayBeShared = true;
}

static void giveCopy(Execution &execution, const Tensor &tensor) {
  Machine &machine = execution.machine;
  auto type = cast<MemRefType>(execution.op->getResult(0).getType());
  View view =
      layOutFromOutside(machine, type, machine.tensors.numbersOf(tensor.sizes),
                        machine.freshKey());
  machine.require(view.conformsTo(type), "is to a type that it does not have");
  storeTensor(view.allocate(Buffer::Heap), tensor);
  Buffer &buffer = bufferOf(view);
  buffer.mayBeShared = buffer.mayBeNoCopy = buffer.isReallocated = true;
  execution.give(view.lanes());
}

static void cloneBuffer(Execution &execution) {
  // Deallocation passes clone whatever a function returns.
  if (execution.machine.branch(execution.operand(0)[1].poison))
    return execution.give(execution.operand(0));
  View source(execution, execution.op->getOperand(0));
  giveCopy(execution, loadTensor(source));
  bufferOf(source).mayBeShared = bufferOf(source).isReallocated = true;
}

static void materialize(Execution &execution) {
  const Tensor &source = execution.tensor(0);
  if (!execution.results.empty()) {
    requireSameSizes(execution.machine, source.sizes,
                     execution.tensor(1).sizes);
    return execution.give(source);
  }
  View view(execution, execution.op->getOperand(1));
  // Bufferization knows of this write, and keeps it from any other tensor.
  llvm::SaveAndRestore known(bufferOf(view).mayBeShared, false);
  storeTensor(view, source);
}

static void allocateTensor(Execution &execution) {
  ValueRange operands = execution.op->getOperands();
  if (!operands.empty() && isa<TensorType>(operands.front().getType()))
    return execution.give(execution.tensor(0));
  execution.give(execution.tensors.unwritten(
      sizesOfResult(execution, operands),
      execution.tensors.scalarsOf(execution.op->getResult(0).getType())));
}

/// It has memrefs, a condition for each, and one retained memref for each
/// result.
static void deallocate(Execution &execution) {
  Machine &machine = execution.machine;
  size_t count =
      (execution.op->getNumOperands() - execution.results.size()) / 2;
  llvm::fill(execution.results, Lane{Term::truth(false)});
  llvm::SmallDenseSet<std::pair<ObjectId, int64_t>> freed;
  for (size_t index : llvm::seq(count)) {
    if (!machine.branch(machine.defined(execution.operand(count + index)[0])))
      continue;
    Address base = machine.memory.resolve(execution.operand(index)[0]);
    auto placeOf = [](Address address) {
      return std::pair(address.object(), address.offset);
    };
    bool isRetained = false;
    for (auto [number, isOwned] : llvm::enumerate(execution.results))
      if (placeOf(machine.memory.resolve(
              execution.operand((2 * count) + number)[0])) == placeOf(base)) {
        isOwned = {Term::truth(true)};
        isRetained = true;
      }
    // The caller may have passed one buffer twice.
    machine.world.hidShared |= isOutside(base.object());
    if (!isRetained && freed.insert(placeOf(base)).second)
      machine.memory.free(base);
  }
}

void addBufferizationOps(Table &table) {
  table.add("bufferization.to_tensor", convertToTensor)
      .consuming("restrict writable");
  table
      .add("bufferization.to_buffer",
           [](Execution &execution) {
             giveCopy(execution, execution.tensor(0));
           })
      .consuming("read_only");
  table.add("bufferization.clone", cloneBuffer);
  table.add("bufferization.materialize_in_destination", materialize)
      .consuming("restrict writable");
  table.add("bufferization.alloc_tensor", allocateTensor)
      .consuming("memory_space");
  table.add("bufferization.dealloc_tensor", [](Execution &) {});
  table.add("bufferization.dealloc", deallocate);
}

} // namespace plumb::semantics
