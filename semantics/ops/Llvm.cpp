// The aggregates and the memory of the LLVM dialect, as far as lowerings use
// them.
#include "semantics/ops/Meanings.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace plumb::semantics {
using namespace LLVM;

namespace {
/// A field of an aggregate: its type, its first lane, and where it lies in
/// memory.
struct Field {
  Type type;
  size_t lane = 0;
  uint64_t offset = 0;
};
} // namespace

static Field fieldOf(Layout &layout, LLVMStructType record, size_t index) {
  Field field{record.getBody()[index]};
  for (Type before : record.getBody().take_front(index))
    field.lane += layout.formOf(before)->lanes.size();
  const Form &form = *layout.formOf(record);
  field.offset = field.lane < form.lanes.size() ? form.lanes[field.lane].offset
                                                : form.bytes;
  return field;
}

static size_t firstLaneOf(Layout &layout, Type type,
                          ArrayRef<int64_t> position) {
  size_t first = 0;
  for (int64_t index : position) {
    if (auto array = dyn_cast<LLVMArrayType>(type)) {
      type = array.getElementType();
      first += index * layout.formOf(type)->lanes.size();
    } else {
      Field field = fieldOf(layout, cast<LLVMStructType>(type), index);
      type = field.type;
      first += field.lane;
    }
  }
  return first;
}

/// An array in memory may have more lanes than a value can.
static std::optional<uint64_t> bytesOf(Layout &layout, Type type) {
  if (auto array = dyn_cast<LLVMArrayType>(type)) {
    std::optional<uint64_t> element = bytesOf(layout, array.getElementType());
    return element ? std::optional(*element * array.getNumElements())
                   : std::nullopt;
  }
  const Form *form = layout.formOf(type);
  return form && !form->isPacked ? std::optional(form->bytes) : std::nullopt;
}

/// Its flags are left out, so an address out of bounds shows only when it is
/// used.
static void offsetPointer(GEPOp op, Execution &execution) {
  Layout &layout = execution.machine.layout;
  for (auto [position, result] : llvm::enumerate(execution.results)) {
    auto laneOf = [&, position = position](Value value) {
      return execution[value][position % execution[value].size()];
    };
    result = laneOf(op.getBase());
    Type type;
    for (auto index : op.getIndices()) {
      auto constant = dyn_cast<IntegerAttr>(index);
      if (auto record = dyn_cast_if_present<LLVMStructType>(type)) {
        Field field = fieldOf(layout, record, constant.getInt());
        result.bits = result.bits + APInt(pointerWidth, field.offset);
        type = field.type;
        continue;
      }
      auto array = dyn_cast_if_present<LLVMArrayType>(type);
      if (type && !array)
        return execution.refuse();
      type = array ? array.getElementType() : op.getElemType();
      std::optional<uint64_t> bytes = bytesOf(layout, type);
      if (!bytes)
        return execution.refuse();
      Lane count =
          constant ? Lane{constant.getValue()} : laneOf(cast<Value>(index));
      Term distance =
          count.bits.sext(pointerWidth) * APInt(pointerWidth, *bytes);
      // Otherwise the address might land in another buffer.
      execution.machine.assumeOfInput(
          ult(count.bits.sext(pointerWidth) + APInt(pointerWidth, 1 << 24),
              APInt(pointerWidth, 1 << 25)));
      result = {result.bits + distance, result.poison | count.poison};
    }
  }
}

static uint64_t addressIn(Execution &execution, Value pointer) {
  return execution.machine.numberOf(execution[pointer][0]);
}

/// Null, and the run stops, if the type cannot lie in memory.
static const Form *formInMemory(Execution &execution, Type type) {
  const Form *form = execution.machine.layout.formOf(type);
  if (form && !form->isPacked)
    return form;
  execution.refuse();
  return nullptr;
}

static void allocate(AllocaOp op, Execution &execution) {
  Machine &machine = execution.machine;
  std::optional<uint64_t> bytes = bytesOf(machine.layout, op.getElemType());
  if (!bytes)
    return execution.refuse();
  uint64_t total = llvm::SaturatingMultiply<uint64_t>(
      *bytes, machine.numberOf(execution.operand(0)[0]));
  execution.give(Lane{
      APInt(pointerWidth, machine.allocate({Buffer::Kind::Stack, total}))});
}

static void takeAddress(AddressOfOp op, Execution &execution) {
  Machine &machine = execution.machine;
  auto global = dyn_cast_if_present<GlobalOp>(
      machine.program.lookUp(op, op.getGlobalNameAttr()));
  const Form *form =
      global ? formInMemory(execution, global.getGlobalType()) : nullptr;
  // An initializer may take the address of its own global.
  if (!form || op->getParentOfType<GlobalOp>())
    return execution.refuse();
  uint64_t address = addressOfGlobal(machine, global, [&] {
    std::optional<Lanes> lanes;
    if (auto text = dyn_cast_if_present<StringAttr>(global.getValueOrNull()))
      lanes = Lanes(llvm::map_range(
          text.getValue(), [](char letter) { return Lane{Term(8, letter)}; }));
    else if (Attribute value = global.getValueOrNull())
      lanes = lanesOfConstant(value, form->lanes);
    else if (global.getInitializerBlock())
      lanes = machine.call(global, {});
    if (!lanes || lanes->size() != form->lanes.size())
      execution.refuse();
    return machine.allocate(
        {global.getConstant() ? Buffer::Kind::Constant : Buffer::Kind::Global,
         form->bytes, form, [lanes](uint64_t lane) { return (*lanes)[lane]; }});
  });
  execution.give(Lane{APInt(pointerWidth, address)});
}

static void fillBytes(Execution &execution,
                      function_ref<Lane(uint64_t)> byteAt) {
  Machine &machine = execution.machine;
  Lanes bytes;
  for (uint64_t count = machine.numberOf(execution.operand(2)[0]);
       bytes.size() < count && machine.spend(1);)
    bytes.push_back(byteAt(bytes.size()));
  for (auto [offset, byte] : llvm::enumerate(bytes))
    machine.store(addressIn(execution, execution.op->getOperand(0)) + offset,
                  Scalar{Scalar::Integer, 8}, byte);
}

static void updateAtomically(AtomicRMWOp op, Execution &execution) {
  Machine &machine = execution.machine;
  const Scalar &scalar = execution.instruction.out;
  execution.give(machine.load(addressIn(execution, op.getPtr()), scalar));
  machine.store(addressIn(execution, op.getPtr()), scalar,
                combine(stringifyEnum(op.getBinOp()), execution, scalar,
                        execution.results[0], execution.operand(1)[0]));
}

static void exchange(AtomicCmpXchgOp op, Execution &execution) {
  Machine &machine = execution.machine;
  const Scalar &scalar = execution.instruction.out;
  Lane old = machine.load(addressIn(execution, op.getPtr()), scalar);
  Term isSame =
      eq(machine.defined(old), machine.defined(execution.operand(1)[0]));
  machine.store(addressIn(execution, op.getPtr()), scalar,
                select(isSame, execution.operand(2)[0], old));
  execution.give({old, {isSame}});
}

namespace {
enum class Spread : uint8_t { SideBySide, ByPointers, Compressed };
} // namespace

/// A load takes the pointer, the mask and perhaps the other lanes. A store
/// takes the lanes first.
static Meaning accessMasked(Spread spread) {
  return [=](Execution &execution) {
    Machine &machine = execution.machine;
    bool isLoad = !execution.results.empty();
    const Scalar &scalar =
        isLoad ? execution.instruction.out : execution.instruction.in;
    ArrayRef<Lane> pointers = execution.operand(isLoad ? 0 : 1),
                   mask = execution.operand(isLoad ? 1 : 2);
    if (scalar.width != 8 * scalar.bytes())
      return execution.refuse();
    if (isLoad && execution.op->getNumOperands() == 3)
      execution.give(execution.operand(2));
    else
      llvm::fill(execution.results, Lane::poisonOf(scalar.width));
    uint64_t count = 0;
    for (auto [position, isOn] : llvm::enumerate(mask)) {
      if (!machine.branch(machine.defined(isOn)))
        continue;
      uint64_t address =
          spread == Spread::ByPointers
              ? machine.numberOf(pointers[position])
              : machine.numberOf(pointers[0]) +
                    (scalar.bytes() *
                     (spread == Spread::Compressed ? count++ : position));
      if (isLoad)
        execution.results[position] = machine.load(address, scalar);
      else
        machine.store(address, scalar, execution.operand(0)[position]);
    }
  };
}

void addLlvmOps(Table &table) {
  table.add(+[](ExtractValueOp op, Execution &execution) {
    size_t first = firstLaneOf(execution.machine.layout,
                               op.getContainer().getType(), op.getPosition());
    execution.give(execution.operand(0).slice(first, execution.results.size()));
  });
  table.add(+[](InsertValueOp op, Execution &execution) {
    execution.give(execution.operand(0));
    llvm::copy(execution.operand(1),
               execution.results.begin() + firstLaneOf(execution.machine.layout,
                                                       op.getType(),
                                                       op.getPosition()));
  });
  table.add(+[](LoadOp op, Execution &execution) {
    if (const Form *form = formInMemory(execution, op.getType()))
      execution.give(
          execution.machine.load(addressIn(execution, op.getAddr()), *form));
  });
  table.add(+[](StoreOp op, Execution &execution) {
    if (const Form *form = formInMemory(execution, op.getValue().getType()))
      execution.machine.store(addressIn(execution, op.getAddr()), *form,
                              execution.operand(0));
  });
  table.add("llvm.intr.memcpy llvm.intr.memmove", [](Execution &execution) {
    fillBytes(execution, [&](uint64_t offset) {
      return execution.machine.load(
          addressIn(execution, execution.op->getOperand(1)) + offset,
          Scalar{Scalar::Integer, 8});
    });
  });
  table.add("llvm.intr.memset", [](Execution &execution) {
    fillBytes(execution, [&](uint64_t) { return execution.operand(1)[0]; });
  });
  table.add("llvm.intr.masked.load llvm.intr.masked.store",
            accessMasked(Spread::SideBySide));
  table.add("llvm.intr.masked.gather llvm.intr.masked.scatter",
            accessMasked(Spread::ByPointers));
  table.add("llvm.intr.masked.expandload llvm.intr.masked.compressstore",
            accessMasked(Spread::Compressed));
  table.add(offsetPointer);
  table.add(allocate);
  table.add(takeAddress);
  table.add(updateAtomically);
  table.add(exchange);
}

} // namespace plumb::semantics
