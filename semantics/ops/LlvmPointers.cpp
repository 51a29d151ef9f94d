// The pointers and the aggregates of the LLVM dialect.
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "semantics/ops/Meanings.h"

namespace plumb::semantics {
using namespace LLVM;

static size_t firstLaneOf(Layout &layout, Type type,
                          ArrayRef<int64_t> position) {
  size_t first = 0;
  for (int64_t index : position) {
    if (auto array = dyn_cast<LLVMArrayType>(type)) {
      type = array.getElementType();
      first += index * layout.formOf(type)->lanes.size();
      continue;
    }
    ArrayRef<Type> fields = cast<LLVMStructType>(type).getBody();
    for (Type before : fields.take_front(index))
      first += layout.formOf(before)->lanes.size();
    type = fields[index];
  }
  return first;
}

namespace {
/// One lane of a `getelementptr`, as its indices are added one by one.
class PointerSum {
public:
  PointerSum(Machine &machine, Lane base, GEPNoWrapFlags flags)
      : pointer(std::move(base)), machine(machine),
        isInBounds(bitEnumContainsAny(flags, GEPNoWrapFlags::inboundsFlag)),
        nusw(bitEnumContainsAny(flags, GEPNoWrapFlags::nusw)),
        nuw(bitEnumContainsAny(flags, GEPNoWrapFlags::nuw)),
        total(pointer.bits.like(0)) {}

  void add(const Lane &index, int64_t bytes) {
    unsigned width = pointer.bits.width();
    Term count = index.bits.sext(width), size = count.like(bytes),
         step = bytes == 1 ? count : count * size;
    Term &poison = pointer.poison |= index.poison;
    if (step.isFalse() && step.taint() == 0 && index.bits.width() <= width)
      return;
    for (bool isSigned : {true, false}) {
      if (!(isSigned ? nusw : nuw))
        continue;
      if (unsigned given = index.bits.width(); given > width)
        poison |=
            ne(isSigned ? count.sext(given) : count.zext(given), index.bits);
      poison |= mulOverflows(count, size, isSigned) |
                addOverflows(total, step, isSigned);
    }
    total = total + step;
    Lane before = pointer;
    pointer.bits = pointer.bits + step;
    checkAddress(before, step);
  }

  Lane pointer;

private:
  void checkAddress(const Lane &before, const Term &step) {
    Memory &memory = machine.memory;
    ObjectId object = pointer.provenance.object;
    Term &poison = pointer.poison;
    if (nuw)
      poison |= addOverflows(before.bits, step, /*isSigned=*/false);
    if (nusw && (object == 0 || !isInBounds))
      poison |= ne(ult(pointer.bits, before.bits), step.isNegative());
    if (isInBounds && object != 0) {
      poison |= ~isZero(step) &
                ~(memory.hasBytes(object, memory.offsetOf(before), 0) &
                  memory.hasBytes(object, memory.offsetOf(pointer), 0));
    } else if (isInBounds && !pointer.provenance.isForged) {
      poison |= ~isZero(step);
    } else if (isInBounds || ((nuw || nusw) && object != 0)) {
      // Whether it wraps, or stays in an object, depends on where that lies.
      machine.narrow(Narrowing::Addresses);
    }
  }

  Machine &machine;
  bool isInBounds, nusw, nuw;
  Term total;
};
} // namespace

static void offsetPointer(GEPOp op, Execution &execution) {
  Machine &machine = execution.machine;
  Layout &layout = machine.layout;
  for (auto [position, result] : llvm::enumerate(execution.results)) {
    auto laneOf = [&, position = position](Value value) {
      return execution[value][position % execution[value].size()];
    };
    PointerSum sum(machine, laneOf(op.getBase()), op.getNoWrapFlags());
    Type type;
    for (auto index : op.getIndices()) {
      auto constant = dyn_cast<IntegerAttr>(index);
      if (auto record = dyn_cast_if_present<LLVMStructType>(type)) {
        sum.add({APInt(64, 1)},
                (*layout.offsetsOfFields(record))[constant.getInt()]);
        type = record.getBody()[constant.getInt()];
        continue;
      }
      auto array = dyn_cast_if_present<LLVMArrayType>(type);
      if (type && !array)
        return execution.refuse();
      type = array ? array.getElementType() : op.getElemType();
      std::optional<Layout::Size> size = layout.sizeOf(type);
      if (!size)
        return execution.refuse();
      if (size->isScalable)
        machine.narrow(Narrowing::Vscale);
      sum.add(constant ? Lane{constant.getValue()} : laneOf(cast<Value>(index)),
              size->bytes);
    }
    result = sum.pointer;
  }
}

static void comparePointers(Execution &execution) {
  Machine &machine = execution.machine;
  Memory &memory = machine.memory;
  const Flags &flags = execution.instruction.flags;
  for (auto [a, b, result] : llvm::zip(
           execution.operand(0), execution.operand(1), execution.results)) {
    ObjectId left = a.provenance.object, right = b.provenance.object;
    auto isOwnAndNull = [&](const Lane &one, const Lane &other) {
      ObjectId object = one.provenance.object;
      // An allocation on the heap may fail.
      return object != 0 && !isOutside(object) &&
             memory.find(object)->kind != Buffer::Heap &&
             other.bits.isFalse() &&
             memory.hasBytes(object, memory.offsetOf(one), 0).isTrue();
    };
    bool isEquality = flags.ifLess == flags.ifGreater;
    bool needsAddresses =
        !isEquality ||
        (left != right && !isOwnAndNull(a, b) && !isOwnAndNull(b, a));
    // Within one object, the order of two addresses is that of their offsets.
    if (needsAddresses && left == right && left != 0)
      machine.narrow(Narrowing::Addresses);
    auto integerOf = [&](const Lane &lane) {
      return Lane{needsAddresses && left != right ? memory.toInteger(lane)
                                                  : lane.bits,
                  lane.poison};
    };
    result =
        applyOp("arith.cmpi", machine, {}, integerOf(a), integerOf(b), flags);
    // The caller may have passed one pointer twice.
    machine.world.hidShared |=
        left != right && isOutside(left) && isOutside(right);
  }
}

static void convertToInteger(Execution &execution) {
  bool isMemRef = isa<MemRefType>(execution.op->getOperand(0).getType());
  unsigned width = execution.instruction.out.width;
  for (auto [pointer, result] :
       llvm::zip(execution.operand(0).drop_front(isMemRef ? 1 : 0),
                 execution.results)) {
    // No narrower integer could hold the addresses that we give to objects.
    if (pointer.provenance.object != 0 && width < pointer.bits.width())
      return execution.machine.assume(false, Narrowing::Addresses);
    result = {execution.memory.toInteger(pointer).zext(width), pointer.poison};
  }
}

/// For pointers and for memrefs.
static void changeAddressSpace(Execution &execution) {
  Memory &memory = execution.memory;
  const Form &form =
      *execution.machine.layout.formOf(execution.op->getResult(0).getType());
  for (auto [lane, scalar, result] :
       llvm::zip(execution.operand(0), form.lanes, execution.results)) {
    result = lane;
    if (scalar.width != lane.bits.width())
      result.bits = memory.pointerTo({lane.provenance}, scalar.width).bits +
                    memory.offsetOf(lane).sext(scalar.width);
  }
}

void addLlvmPointerOps(Table &table) {
  table
      .add(+[](ExtractValueOp op, Execution &execution) {
        size_t first =
            firstLaneOf(execution.machine.layout, op.getContainer().getType(),
                        op.getPosition());
        execution.give(
            execution.operand(0).slice(first, execution.results.size()));
      })
      .consuming("position");
  table
      .add(+[](InsertValueOp op, Execution &execution) {
        execution.give(execution.operand(0));
        llvm::copy(execution.operand(1),
                   execution.results.begin() +
                       firstLaneOf(execution.machine.layout, op.getType(),
                                   op.getPosition()));
      })
      .consuming("position");
  table.add(offsetPointer)
      .consuming("rawConstantIndices elem_type noWrapFlags");
  table
      .add("llvm.icmp",
           [onIntegers =
                table.meanings.at("arith.cmpi").run](Execution &execution) {
             if (execution.instruction.in.kind == Scalar::Pointer)
               comparePointers(execution);
             else
               onIntegers(execution);
           })
      .consuming("predicate");
  table.add("llvm.ptrtoint memref.extract_aligned_pointer_as_index",
            convertToInteger);
  table
      .add("llvm.inttoptr",
           [](Execution &execution) {
             for (auto [integer, result] :
                  llvm::zip(execution.operand(0), execution.results))
               result = execution.memory.fromInteger(
                   {integer.bits.zext(execution.instruction.out.width),
                    integer.poison});
           })
      .trusting("dereferenceable");
  table.add("llvm.addrspacecast memref.memory_space_cast", changeAddressSpace);
}

} // namespace plumb::semantics
