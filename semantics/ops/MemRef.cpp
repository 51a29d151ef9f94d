// The ops of the memref dialect that allocate, read and write memory.
#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include "semantics/ops/Meanings.h"

namespace plumb::semantics {
using namespace memref;

template <typename Op>
static void allocate(Op op, Execution &execution) {
  if (!op.getSymbolOperands().empty())
    return execution.refuse();
  execution.give(
      layOut(execution, op.getDynamicSizes())
          .allocate(std::same_as<Op, AllocOp> ? Buffer::Heap : Buffer::Stack,
                    execution.instruction.flags.access.alignment)
          .lanes());
}

static void release(Execution &execution) {
  constexpr StringRef manual = "bufferization.manual_deallocation";
  Address address = execution.memory.resolve(execution.operand(0)[0]);
  // The attribute promises that the allocation has it too.
  if (const Buffer *buffer = execution.memory.find(address.object());
      buffer && buffer->maker && execution.op->hasAttr(manual) &&
      !execution.machine.isOutput())
    execution.machine.specifiedIf(buffer->maker->hasAttr(manual));
  // Nothing says that a caller's buffer in a named memory space lies on a heap.
  Attribute space = cast<BaseMemRefType>(execution.op->getOperand(0).getType())
                        .getMemorySpace();
  execution.machine.specifiedIf(execution.machine.isOutput() ||
                                !isOutside(address.object()) || !space ||
                                isa<IntegerAttr>(space));
  execution.memory.free(address);
}

static void reallocate(ReallocOp op, Execution &execution) {
  View old(execution, op.getSource()),
      fresh = layOut(execution, op->getOperands().drop_front());
  execution.give(
      fresh.allocate(Buffer::Heap, execution.instruction.flags.access.alignment)
          .lanes());
  old.sizes[0] = fresh.sizes[0] = std::min(old.sizes[0], fresh.sizes[0]);
  fresh.storeAll(old.loadAll());
  release(execution);
  for (const View *view : {&old, &fresh})
    if (Buffer *buffer = execution.memory.find(view->aligned.object()))
      buffer->isReallocated = true;
}

static void copy(CopyOp op, Execution &execution) {
  Machine &machine = execution.machine;
  View source(execution, op.getSource()), target(execution, op.getTarget());
  machine.require(source.sizes == target.sizes,
                  "has operands of different shapes");
  // Nothing says in which order it copies, and its lowering is `memcpy`.
  if (source.aligned.object() == target.aligned.object()) {
    DenseMap<int64_t, int64_t> targets;
    forEachIndex(source.sizes, [&](ArrayRef<int64_t> index) {
      targets[source.addressOf(index).offset] = target.addressOf(index).offset;
      return machine.spend(1);
    });
    for (auto [from, to] : targets)
      machine.specifiedIf(from == to || !targets.contains(to));
  }
  machine.world.promisedNoOverlap |= machine.isOutput();
  target.storeAll(source.loadAll());
}

template <typename Op>
static Lanes updateElement(Op op, Execution &execution, StringRef kind,
                           function_ref<Lanes(ArrayRef<Lane>)> update) {
  View view(execution, op.getMemref());
  return updateAtomically(execution,
                          view.addressOf(execution.lanesOf(op.getIndices())),
                          *view.element, kind, update);
}

static void updateByKind(AtomicRMWOp op, Execution &execution) {
  StringRef kind = stringifyEnum(op.getKind());
  execution.give(updateElement(op, execution, kind, [&](ArrayRef<Lane> old) {
    return Lanes{combine(kind, execution, execution.instruction.out, old[0],
                         execution[op.getValue()][0])};
  }));
}

static void updateWithRegion(GenericAtomicRMWOp op, Execution &execution) {
  Lanes fresh;
  execution.give(updateElement(op, execution, "", [&](ArrayRef<Lane> old) {
    return fresh = execution.machine.run(op.getRegion(), old).operands;
  }));
  // The op's documentation says that it gives the new value, and its lowering
  // gives the old.
  if (!op->use_empty() && execution.machine.isRunning())
    execution.machine.specifiedIf(eq(fresh[0].bits, execution.results[0].bits));
}

void addMemRefOps(Table &table) {
  table.addPassive("memref.atomic_yield");
  table.add(allocate<AllocOp>).consuming("alignment");
  table.add(allocate<AllocaOp>).consuming("alignment");
  table.add(reallocate).consuming("alignment");
  table.add("memref.dealloc", release);
  table
      .add(+[](LoadOp op, Execution &execution) {
        View view(execution, op.getMemref());
        execution.give(execution.memory.load(
            view.addressOf(execution.lanesOf(op.getIndices())), *view.element,
            execution.instruction.flags.access));
      })
      .consuming("alignment nontemporal");
  table
      .add(+[](StoreOp op, Execution &execution) {
        View view(execution, op.getMemref());
        execution.memory.store(
            view.addressOf(execution.lanesOf(op.getIndices())), *view.element,
            execution.operand(0), execution.instruction.flags.access);
      })
      .consuming("alignment nontemporal");
  table.add(copy);
  table.add(updateByKind).consuming("kind");
  table.add(updateWithRegion);
}

} // namespace plumb::semantics
