// The ops of the LLVM dialect that allocate, read and write memory.
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "semantics/machine/Parameters.h"
#include "semantics/ops/Meanings.h"

namespace plumb::semantics {
using namespace LLVM;

static Address addressIn(Execution &execution, Value pointer) {
  return execution.memory.resolve(execution[pointer][0]);
}

/// Runs `body` unless the type cannot lie in memory. An access that states no
/// alignment has that of the ABI.
static void accessAs(Execution &execution, Type type,
                     function_ref<void(const Form &, Access)> body) {
  const Form *form = execution.machine.layout.formOf(type);
  if (!form || form->isPacked)
    return execution.refuse();
  Access access = execution.instruction.flags.access;
  access.alignment = access.alignment != 0 ? access.alignment : form->alignment;
  body(*form, access);
}

static void allocate(AllocaOp op, Execution &execution) {
  Machine &machine = execution.machine;
  std::optional<Layout::Size> size = machine.layout.sizeOf(op.getElemType());
  if (!size)
    return execution.refuse();
  if (size->isScalable)
    machine.narrow(Narrowing::Vscale);
  const Lane &count = execution.operand(0)[0];
  int64_t alignment = execution.instruction.flags.access.alignment;
  Address address = machine.memory.allocate(
      Buffer::Stack,
      multiplyAdd(machine, size->bytes,
                  machine.numberOf({count.bits.zext(64), count.poison})),
      alignment != 0 ? alignment : size->preferredAlignment);
  machine.memory.find(address.object())->isDormant =
      llvm::any_of(op->getUsers(), llvm::IsaPred<LifetimeStartOp>);
  execution.give(
      machine.memory.pointerTo(address, execution.instruction.out.width));
}

static void markLifetime(Execution &execution) {
  const Lane &pointer = execution.operand(0)[0];
  if (pointer.poison.isTrue())
    return;
  Address address = execution.memory.resolve(pointer);
  Buffer *buffer = execution.memory.find(address.object());
  execution.machine.specifiedIf(buffer && buffer->kind == Buffer::Stack &&
                                address.offset == 0);
  if (!execution.machine.isRunning())
    return;
  buffer->isDormant = isa<LifetimeEndOp>(execution.op);
  buffer->cells.byOffset.clear();
  buffer->image = nullptr;
  ++execution.memory.changes;
}

static void restoreStack(Execution &execution) {
  const Lane &saved = execution.operand(0)[0];
  uint64_t height = execution.machine.numberOf(saved) - 1;
  execution.machine.specifiedIf(saved.provenance.object == 0 &&
                                height <= execution.memory.stackHeight());
  execution.memory.unwind(height);
}

static int64_t lengthOf(Execution &execution) {
  const Lane &length = execution.operand(2)[0];
  int64_t bytes =
      execution.machine.numberOf({length.bits.zext(64), length.poison});
  execution.machine.assume(bytes >= 0 && bytes < mostBytes,
                           Narrowing::HugeObject);
  return execution.machine.isRunning() ? bytes : 0;
}

/// The operands of an intrinsic, as its `arg_attrs` make them.
static Lanes operandsOf(Execution &execution) {
  Lanes lanes;
  auto lists = execution.op->getAttrOfType<ArrayAttr>("arg_attrs");
  for (auto [index, operand] : llvm::enumerate(execution.op->getOperands())) {
    Lanes own(execution[operand]);
    if (lists && index < lists.size())
      applyParameter(execution.machine, cast<DictionaryAttr>(lists[index]),
                     operand.getType(), own);
    lanes.append(own);
  }
  return lanes;
}

static void copyBytes(Execution &execution) {
  Memory &memory = execution.memory;
  int64_t bytes = lengthOf(execution);
  if (bytes == 0)
    return;
  Lanes operands = operandsOf(execution);
  Address to = memory.resolve(operands[0]), from = memory.resolve(operands[1]);
  if (isa<MemcpyOp>(execution.op)) {
    execution.machine.require(to.object() != from.object() ||
                                  to.offset == from.offset ||
                                  std::abs(to.offset - from.offset) >= bytes,
                              "copies between ranges that overlap");
    execution.machine.world.promisedNoOverlap |= execution.machine.isOutput();
  }
  memory.copy(to, from, bytes, execution.instruction.flags.access);
}

static void setBytes(Execution &execution) {
  int64_t bytes = lengthOf(execution);
  if (bytes == 0)
    return;
  Address start = execution.memory.resolve(operandsOf(execution)[0]);
  for (int64_t offset = 0; offset < bytes && execution.machine.isRunning();
       ++offset)
    execution.memory.store(start + offset, byteScalar, execution.operand(1)[0],
                           execution.instruction.flags.access);
}

static void modify(AtomicRMWOp op, Execution &execution) {
  StringRef kind = stringifyEnum(op.getBinOp());
  accessAs(execution, op.getType(), [&](const Form &form, Access) {
    execution.give(updateAtomically(
        execution, addressIn(execution, op.getPtr()), form, kind,
        [&](ArrayRef<Lane> old) {
          Lanes fresh;
          for (auto [lane, other] : llvm::zip(old, execution.operand(1)))
            fresh.push_back(
                combine(kind, execution, form.lanes[0], lane, other));
          return fresh;
        }));
  });
}

static void exchange(AtomicCmpXchgOp op, Execution &execution) {
  Machine &machine = execution.machine;
  accessAs(execution, op.getVal().getType(), [&](const Form &form, Access) {
    Term isSame;
    Lanes results = updateAtomically(
        execution, addressIn(execution, op.getPtr()), form, "",
        [&](ArrayRef<Lane> old) {
          isSame = eq(machine.defined(old[0]),
                      machine.defined(execution.operand(1)[0]));
          // A weak one may fail for no reason.
          if (op.getWeak())
            isSame =
                isSame & ~machine.choose(taint::pick, machine.freshKey(), 1);
          return Lanes{machine.select(isSame, execution.operand(2)[0], old[0])};
        });
    results.push_back({isSame});
    execution.give(results);
  });
}

namespace {
enum class Spread : uint8_t { SideBySide, ByPointers, Compressed };
} // namespace

/// A load takes the pointer, the mask and perhaps the other lanes. A store
/// takes the lanes first.
static Table::Run accessMasked(Spread spread) {
  return [=](Execution &execution) {
    Machine &machine = execution.machine;
    Memory &memory = machine.memory;
    bool isLoad = !execution.results.empty();
    const Scalar &scalar =
        isLoad ? execution.instruction.out : execution.instruction.in;
    size_t count = execution.operand(isLoad ? 1 : 2).size();
    Lanes operands = operandsOf(execution);
    ArrayRef<Lane> pointers = ArrayRef(operands).drop_front(isLoad ? 0 : count),
                   mask = execution.operand(isLoad ? 1 : 2);
    if (scalar.width < 8 || !llvm::isPowerOf2_32(scalar.width))
      return execution.refuse();
    if (isLoad && execution.op->getNumOperands() == 3)
      execution.give(execution.operand(2));
    else
      llvm::fill(execution.results, Lane::poisonOf(scalar.width));
    int64_t used = 0;
    for (auto [position, isOn] : llvm::enumerate(mask)) {
      if (!machine.branch(machine.defined(isOn)))
        continue;
      Address start = memory.resolve(
                  pointers[spread == Spread::ByPointers ? position : 0]),
              address = start;
      machine.require(
          memory.isAligned(
              start, std::max<int64_t>(
                         execution.instruction.flags.access.alignment, 1)),
          "is not aligned as it says");
      if (spread != Spread::ByPointers)
        address = start + (scalar.bytes() *
                           (spread == Spread::Compressed ? used++ : position));
      if (isLoad)
        execution.results[position] = memory.load(address, scalar);
      else
        memory.store(address, scalar, execution.operand(0)[position]);
    }
  };
}

static void assumeCondition(AssumeOp op, Execution &execution) {
  Machine &machine = execution.machine;
  machine.require(machine.defined(execution.operand(0)[0]), "fails");
  for (auto [index, operands] : llvm::enumerate(op.getOpBundleOperands())) {
    StringRef tag = cast<StringAttr>((*op.getOpBundleTags())[index]);
    if (tag != "align" || operands.size() != 2)
      return execution.refuse();
    int64_t alignment = machine.numberOf(execution[operands[1]][0]);
    machine.specifiedIf(alignment > 0 && llvm::isPowerOf2_64(alignment));
    if (machine.isRunning())
      machine.require(machine.memory.isAligned(
                          addressIn(execution, operands[0]), alignment),
                      "gets a pointer that is not so aligned");
  }
}

void addLlvmMemoryOps(Table &table) {
  // Orderings and scopes concern other threads, which are a narrowing.
  constexpr StringRef common =
      "alignment volatile_ ordering syncscope nontemporal";
  table
      .add(+[](LoadOp op, Execution &execution) {
        accessAs(execution, op.getType(), [&](const Form &form, Access access) {
          execution.give(execution.memory.load(
              addressIn(execution, op.getAddr()), form, access));
        });
      })
      .consuming(common)
      .trusting(aliasMetadata)
      .trusting("invariant invariantGroup dereferenceable");
  table
      .add(+[](StoreOp op, Execution &execution) {
        accessAs(execution, op.getValue().getType(),
                 [&](const Form &form, Access access) {
                   execution.memory.store(addressIn(execution, op.getAddr()),
                                          form, execution.operand(0), access);
                 });
      })
      .consuming(common)
      .trusting(aliasMetadata)
      .trusting("invariantGroup");
  table.add(modify).consuming(common).consuming("bin_op").trusting(
      aliasMetadata);
  table.add(exchange)
      .consuming(common)
      .consuming("success_ordering failure_ordering weak")
      .trusting(aliasMetadata);
  for (Entries entries :
       {table.add("llvm.intr.memcpy llvm.intr.memmove", copyBytes),
        table.add("llvm.intr.memset", setBytes)})
    entries.consuming("isVolatile arg_attrs res_attrs").trusting(aliasMetadata);
  table
      .add("llvm.intr.masked.load llvm.intr.masked.store",
           accessMasked(Spread::SideBySide))
      .consuming("alignment nontemporal");
  table
      .add("llvm.intr.masked.gather llvm.intr.masked.scatter",
           accessMasked(Spread::ByPointers))
      .consuming("alignment");
  table
      .add("llvm.intr.masked.expandload llvm.intr.masked.compressstore",
           accessMasked(Spread::Compressed))
      .consuming("arg_attrs res_attrs");
  table.add(allocate).consuming("alignment elem_type").refusing("inalloca");
  table.add("llvm.intr.lifetime.start llvm.intr.lifetime.end", markLifetime);
  table.add("llvm.intr.stacksave", [](Execution &execution) {
    execution.give(Lane{APInt(execution.instruction.out.width,
                              execution.memory.stackHeight() + 1)});
  });
  table.add("llvm.intr.stackrestore", restoreStack);
  table.add(assumeCondition).consuming("op_bundle_sizes op_bundle_tags");
}

} // namespace plumb::semantics
