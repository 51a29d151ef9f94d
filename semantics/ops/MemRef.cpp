// The memref dialect.
#include "semantics/ops/Meanings.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace plumb::semantics {
using namespace memref;

static MemRefType resultTypeOf(Execution &execution) {
  return cast<MemRefType>(execution.op->getResult(0).getType());
}

/// `dynamic` has a value for each of `fixed` that is not static.
static Shape numbersOf(Execution &execution, ArrayRef<int64_t> fixed,
                       ValueRange dynamic) {
  Shape numbers(fixed);
  auto next = dynamic.begin();
  for (int64_t &number : numbers) {
    if (!ShapedType::isDynamic(number))
      continue;
    number = execution.machine.numberOf(execution[*next++][0]);
    // No buffer is larger, and sums and products of the rest do not overflow.
    execution.machine.assume(
        Term::truth(number + Machine::mostBytes < 2 * Machine::mostBytes));
  }
  return numbers;
}

/// Lowerings take from the type what it says. So that counts in an output, and
/// an input that belies it is not judged.
static void giveView(Execution &execution, View view) {
  execution.machine.assume(Term::truth(
      llvm::all_of(view.sizes, [](int64_t size) { return size >= 0; })));
  execution.machine.assumeOfInput(
      Term::truth(view.conformsTo(resultTypeOf(execution))));
  execution.give(view.lanes());
}

static View layOut(Execution &execution, ValueRange dynamicSizes) {
  MemRefType type = resultTypeOf(execution);
  return {execution.machine, type,
          numbersOf(execution, type.getShape(), dynamicSizes)};
}

template <typename Op>
static void allocate(Op op, Execution &execution) {
  if (!op.getSymbolOperands().empty())
    return execution.refuse();
  execution.give(layOut(execution, op.getDynamicSizes())
                     .allocate(std::same_as<Op, AllocOp> ? Buffer::Kind::Heap
                                                         : Buffer::Kind::Stack)
                     .lanes());
}

static void reallocate(ReallocOp op, Execution &execution) {
  View old(execution, op.getSource()),
      fresh = layOut(execution, op->getOperands().drop_front());
  execution.give(fresh.allocate(Buffer::Kind::Heap).lanes());
  old.sizes[0] = fresh.sizes[0] = std::min(old.sizes[0], fresh.sizes[0]);
  fresh.storeAll(old.loadAll());
  execution.machine.free(old.allocated);
}

static void copy(CopyOp op, Execution &execution) {
  View source(execution, op.getSource()), target(execution, op.getTarget());
  execution.machine.require(Term::truth(source.sizes == target.sizes),
                            "has operands of different shapes");
  target.storeAll(source.loadAll());
}

uint64_t addressOfGlobal(Machine &machine, Operation *global,
                         function_ref<uint64_t()> allocate) {
  StringRef name = SymbolTable::getSymbolName(global);
  if (!machine.globals.contains(name)) {
    uint64_t address = allocate();
    machine.globals[name] = address;
    // An earlier call may have changed it.
    machine.isSample |=
        machine.bufferAt(address)->kind != Buffer::Kind::Constant;
  }
  return machine.globals[name];
}

static void getGlobal(GetGlobalOp op, Execution &execution) {
  auto global =
      cast<GlobalOp>(execution.machine.program.lookUp(op, op.getNameAttr()));
  View view = layOut(execution, {});
  view.allocated = view.aligned =
      addressOfGlobal(execution.machine, global, [&] {
        Buffer::Contents contents;
        auto dense = dyn_cast_if_present<DenseElementsAttr>(
            global.getInitialValueAttr());
        if (dense && dense.getElementType().isIntOrIndexOrFloat())
          contents = [dense,
                      scalar = view.element->lanes.front()](uint64_t lane) {
            return lanesOfConstant(dense.getValues<Attribute>()[lane], scalar)
                ->front();
          };
        else if (!global.isUninitialized())
          execution.refuse();
        return view
            .allocate(global.getConstant() ? Buffer::Kind::Constant
                                           : Buffer::Kind::Global,
                      contents)
            .aligned;
      });
  execution.give(view.lanes());
}

static void subView(SubViewOp op, Execution &execution) {
  View source(execution, op.getSource()), view = source;
  Shape offsets = numbersOf(execution, op.getStaticOffsets(), op.getOffsets()),
        sizes = numbersOf(execution, op.getStaticSizes(), op.getSizes()),
        steps = numbersOf(execution, op.getStaticStrides(), op.getStrides());
  if (!execution.machine.isRunning())
    return;
  llvm::SmallBitVector dropped = op.getDroppedDims();
  view.sizes = view.strides = {};
  for (auto [dimension, first, size, step] :
       llvm::enumerate(offsets, sizes, steps)) {
    int64_t last = first + ((size - 1) * step), bound = source.sizes[dimension];
    execution.machine.assumeOfInput(
        Term::truth(size > 0 && step > 0 && first >= 0 && last < bound));
    view.offset += first * source.strides[dimension];
    if (dropped.test(dimension))
      continue;
    view.sizes.push_back(size);
    view.strides.push_back(step * source.strides[dimension]);
  }
  giveView(execution, view);
}

static void reinterpret(ReinterpretCastOp op, Execution &execution) {
  View view(execution, op.getSource());
  view.offset =
      numbersOf(execution, op.getStaticOffsets(), op.getOffsets()).front();
  view.sizes = numbersOf(execution, op.getStaticSizes(), op.getSizes());
  view.strides = numbersOf(execution, op.getStaticStrides(), op.getStrides());
  giveView(execution, view);
}

static void expand(ExpandShapeOp op, Execution &execution) {
  View source(execution, op.getSrc()), view = source;
  view.sizes =
      numbersOf(execution, op.getStaticOutputShape(), op.getOutputShape());
  view.strides.assign(view.sizes.size(), 1);
  for (auto [dimension, group] :
       llvm::enumerate(op.getReassociationIndices())) {
    uint64_t count = 1;
    for (int64_t part : llvm::reverse(group)) {
      view.strides[part] =
          static_cast<int64_t>(count * source.strides[dimension]);
      count *= view.sizes[part];
    }
    execution.machine.assume(
        Term::truth(std::cmp_equal(count, source.sizes[dimension])));
  }
  giveView(execution, view);
}

static void collapse(CollapseShapeOp op, Execution &execution) {
  View source(execution, op.getSrc()), view = source;
  view.sizes = view.strides = {};
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    int64_t count = 1, stride = source.strides[group.back()];
    bool isInnermost = true;
    for (int64_t part : llvm::reverse(group)) {
      // Lowerings pass over a dimension of one element only if its type says
      // so.
      if (execution.machine.options.isOutput
              ? source.sizes[part] == 1
              : op.getSrcType().getDimSize(part) == 1)
        continue;
      if (std::exchange(isInnermost, false))
        stride = source.strides[part];
      execution.machine.assume(
          Term::truth(source.strides[part] == count * stride));
      count *= source.sizes[part];
    }
    view.sizes.push_back(count);
    view.strides.push_back(stride);
  }
  giveView(execution, view);
}

static void transpose(TransposeOp op, Execution &execution) {
  View source(execution, op.getIn()), view = source;
  for (unsigned dimension = 0; dimension < view.sizes.size(); ++dimension) {
    view.sizes[dimension] =
        source.sizes[op.getPermutation().getDimPosition(dimension)];
    view.strides[dimension] =
        source.strides[op.getPermutation().getDimPosition(dimension)];
  }
  giveView(execution, view);
}

static void viewBytes(ViewOp op, Execution &execution) {
  View source(execution, op.getSource()),
      view = layOut(execution, op.getSizes());
  view.allocated = source.allocated;
  view.aligned =
      source.aligned +
      numbersOf(execution, ShapedType::kDynamic, op.getByteShift()).front();
  giveView(execution, view);
}

static void reshape(ReshapeOp op, Execution &execution) {
  View source(execution, op.getSource());
  Shape sizes;
  for (const Lane &size : View(execution, op.getShape()).loadAll())
    sizes.push_back(execution.machine.numberOf(size));
  if (!execution.machine.isRunning())
    return;
  View view(execution.machine, resultTypeOf(execution), sizes);
  execution.machine.assume(
      Term::truth(ShapedType::getNumElements(sizes) ==
                  ShapedType::getNumElements(source.sizes)));
  view.allocated = source.allocated;
  view.aligned = source.aligned;
  giveView(execution, view);
}

static void castView(CastOp op, Execution &execution) {
  View view(execution, op.getSource());
  execution.machine.require(
      Term::truth(view.conformsTo(resultTypeOf(execution))),
      "is to a type that the memref does not have");
  execution.give(view.lanes());
}

/// The base has the two pointers and no offset.
static void takeApart(ExtractStridedMetadataOp, Execution &execution) {
  Lanes lanes(execution.operand(0));
  lanes.insert(lanes.begin() + 2, execution.machine.index(0));
  execution.give(lanes);
}

/// `update` makes the new element out of the old, which is the result.
template <typename Op>
static void updateElement(Op op, Execution &execution,
                          function_ref<Lanes(ArrayRef<Lane>)> update) {
  View view(execution, op.getMemref());
  uint64_t address = view.addressOf(execution.lanesOf(op.getIndices()));
  Lanes old = execution.machine.load(address, *view.element);
  execution.machine.store(address, *view.element, update(old));
  execution.give(old);
}

static void updateAtomically(AtomicRMWOp op, Execution &execution) {
  updateElement(op, execution, [&](ArrayRef<Lane> old) {
    return Lanes{combine(stringifyEnum(op.getKind()), execution,
                         execution.instruction.out, old[0],
                         execution[op.getValue()][0])};
  });
}

static void updateWithRegion(GenericAtomicRMWOp op, Execution &execution) {
  Lanes fresh;
  updateElement(op, execution, [&](ArrayRef<Lane> old) {
    return fresh = execution.machine.run(op.getRegion(), old).operands;
  });
  // Its documentation says that it gives the new value, and its lowering gives
  // the old.
  if (!op->use_empty() && execution.machine.isRunning())
    execution.machine.assumeOfInput(
        eq(fresh[0].bits, execution.results[0].bits));
}

void addMemRefOps(Table &table) {
  table.addTerminators("memref.atomic_yield");
  table.add(allocate<AllocOp>);
  table.add(allocate<AllocaOp>);
  table.add(+[](DeallocOp, Execution &execution) {
    execution.machine.free(execution.machine.numberOf(execution.operand(0)[0]));
  });
  table.add(+[](LoadOp op, Execution &execution) {
    View view(execution, op.getMemref());
    execution.give(execution.machine.load(
        view.addressOf(execution.lanesOf(op.getIndices())), *view.element));
  });
  table.add(+[](StoreOp op, Execution &execution) {
    View view(execution, op.getMemref());
    execution.machine.store(view.addressOf(execution.lanesOf(op.getIndices())),
                            *view.element, execution.operand(0));
  });
  table.add(+[](DimOp op, Execution &execution) {
    int64_t dimension = execution.machine.indexBelow(
        execution.operand(1)[0],
        cast<MemRefType>(op.getSource().getType()).getRank());
    if (execution.machine.isRunning())
      execution.give(execution.operand(0)[3 + dimension]);
  });
  table.add(+[](RankOp op, Execution &execution) {
    execution.give(execution.machine.index(
        cast<MemRefType>(op.getMemref().getType()).getRank()));
  });
  table.add("memref.extract_aligned_pointer_as_index llvm.ptrtoint",
            [](Execution &execution) {
              bool isMemRef =
                  isa<MemRefType>(execution.op->getOperand(0).getType());
              for (auto [pointer, result] :
                   llvm::zip(execution.operand(0).drop_front(isMemRef ? 1 : 0),
                             execution.results)) {
                Buffer *buffer = execution.machine.bufferAt(
                    pointer.bits.number().getZExtValue());
                if (buffer && execution.instruction.out.width < pointerWidth)
                  execution.refuse();
                execution.machine.sawAddress |=
                    buffer && buffer->kind != Buffer::Kind::Argument;
                execution.machine.isSample |= buffer != nullptr;
                result = {pointer.bits.zext(execution.instruction.out.width),
                          pointer.poison};
              }
            });
  table.add(reallocate);
  table.add(copy);
  table.add(getGlobal);
  table.add(subView);
  table.add(reinterpret);
  table.add(expand);
  table.add(collapse);
  table.add(transpose);
  table.add(viewBytes);
  table.add(reshape);
  table.add(castView);
  table.add(takeApart);
  table.add(updateAtomically);
  table.add(updateWithRegion);
}

} // namespace plumb::semantics
