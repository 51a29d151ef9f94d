// A mutable global may hold anything that its module lets it: it keeps its
// initial value only if it is private and no op writes to it.
#include "semantics/ops/Globals.h"

#include "compat/IR.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "semantics/ops/Meanings.h"

namespace plumb::semantics {

std::optional<Global> Global::of(Operation *op) {
  if (auto global = dyn_cast_if_present<memref::GlobalOp>(op))
    return Global{op,
                  global.getType(),
                  global.getConstant(),
                  global.isPublic() || global.isExternal(),
                  !global.isExternal(),
                  static_cast<int64_t>(global.getAlignment().value_or(0))};
  auto global = dyn_cast_if_present<LLVM::GlobalOp>(op);
  if (!global)
    return std::nullopt;
  using enum LLVM::Linkage;
  bool isLocal = llvm::is_contained({Private, Internal}, global.getLinkage());
  // The linker may put another definition in the place of a weak one.
  bool isWeak = llvm::is_contained(
      {Weak, Linkonce, ExternWeak, Common, Appending}, global.getLinkage());
  bool hasValue = global.getValueOrNull() || global.getInitializerBlock();
  return Global{op,
                global.getGlobalType(),
                global.getConstant(),
                !isLocal,
                (hasValue || isLocal) && !isWeak &&
                    !global.getExternallyInitialized(),
                static_cast<int64_t>(global.getAlignment().value_or(0))};
}

namespace {
/// A global's memory: elements of one form, some of which a memref has.
struct Storage {
  Strided elements;
  int64_t bytes, alignment;
};
} // namespace

static std::optional<Storage> storageOf(Machine &machine,
                                        const Global &global) {
  Layout &layout = machine.layout;
  if (auto type = dyn_cast<MemRefType>(global.type)) {
    if (!layout.formOf(type))
      return std::nullopt;
    View view(machine, type, Shape(type.getShape()));
    return Storage{
        view.strided(), view.bytes(),
        std::max(global.alignment, view.element->preferredAlignment)};
  }
  Type inner = global.type;
  while (auto array = dyn_cast<LLVM::LLVMArrayType>(inner))
    inner = array.getElementType();
  std::optional<Layout::Size> size = layout.sizeOf(global.type);
  const Form *element = layout.formOf(inner);
  if (!size || !element || element->bytes == 0)
    return std::nullopt;
  return Storage{{{}, element, {size->bytes / element->bytes}, {1}},
                 size->bytes,
                 global.alignment != 0 ? global.alignment
                                       : size->preferredAlignment};
}

/// Null if the attribute is not one that lists elements.
static Image *imageOf(World &world, Attribute value, const Storage &storage) {
  const Form *element = storage.elements.element;
  auto dense = dyn_cast<compat::DenseNumbersAttr>(value);
  auto text = dyn_cast<StringAttr>(value);
  int64_t lanes = storage.bytes / element->bytes * std::ssize(element->lanes);
  if (text ? std::cmp_not_equal(text.size(), storage.bytes)
           : !dense || !dense.getElementType().isIntOrIndexOrFloat() ||
                 (!dense.isSplat() && dense.getNumElements() != lanes) ||
                 (!dense.empty() &&
                  !lanesOfConstant(*dense.value_begin<Attribute>(),
                                   element->lanes.front())))
    return nullptr;
  return &world.constantImage(
      value.getAsOpaquePointer(), element,
      [=](int64_t, const Scalar &scalar, std::optional<int64_t> lane) {
        if (!lane || *lane < 0 || *lane >= lanes)
          return Lane{Term(APInt(scalar.width, 0)).openUp(taint::undef)};
        if (text)
          return Lane{Term(scalar.width, text.getValue()[*lane])};
        return lanesOfConstant(
                   dense.getValues<Attribute>()[dense.isSplat() ? 0 : *lane],
                   scalar)
            ->front();
      });
}

static void refuse(Machine &machine, const Global &global) {
  machine.stop(Ending::NoSemantics, global.op->getName().getStringRef());
}

static void initialize(Machine &machine, const Global &global,
                       const Storage &storage, Buffer &buffer) {
  auto llvmGlobal = dyn_cast<LLVM::GlobalOp>(global.op);
  Attribute value = global.op->getAttr(llvmGlobal ? "value" : "initial_value");
  bool hasRegion = llvmGlobal && llvmGlobal.getInitializerBlock();
  buffer.element = storage.elements.element;
  buffer.unwritten = llvmGlobal ? taint::undef : taint::unwritten;
  if (!hasRegion && (!value || isa<UnitAttr>(value)))
    return;
  buffer.image = hasRegion ? nullptr : imageOf(machine.world, value, storage);
  if (buffer.image)
    return;
  const Form *form = llvmGlobal ? machine.layout.formOf(global.type) : nullptr;
  std::optional<Lanes> lanes;
  if (form)
    lanes = hasRegion ? machine.call(global.op, {})
                      : lanesOfConstant(value, form->lanes);
  if (!lanes || lanes->size() != form->lanes.size())
    return refuse(machine, global);
  for (auto [scalar, lane] : llvm::zip(form->lanes, *lanes))
    buffer.cells.write(scalar.offset, scalar, lane);
}

static Address allocate(Machine &machine, const Global &global,
                        const Storage &storage) {
  // An initializer may take the address of its own global.
  Address address = machine.globals[global.op] = machine.memory.allocate(
      global.isConstant ? Buffer::Constant : Buffer::Global, storage.bytes,
      storage.alignment);
  initialize(machine, global, storage, *machine.memory.find(address.object()));
  return address;
}

Strided makeInitialContents(Machine &machine, const Global &global) {
  std::optional<Storage> storage = storageOf(machine, global);
  if (!storage) {
    refuse(machine, global);
    return {};
  }
  storage->elements.start =
      allocate(machine, global, *storage) + storage->elements.start.offset;
  return storage->elements;
}

/// Whether the global's contents come from the world, and go back to it.
static bool isShared(Machine &machine, const Global &global) {
  std::optional<Global> other =
      Global::of(machine.program.pairing.counterparts.lookup(global.op));
  // A private one that a pass has declared is its scratch memory.
  bool isScratch = machine.isOutput() && !other && !global.isConstant &&
                   SymbolTable::getSymbolVisibility(global.op) ==
                       SymbolTable::Visibility::Private;
  if ((!global.isDefined && !isScratch) || global.isConstant)
    return !global.isDefined;
  auto isState = [&](const Global &each) {
    GlobalUses uses = each.isPublic ? GlobalUses{true, true}
                                    : machine.program.usesOf(each.op);
    return uses.mayRead && uses.mayWrite;
  };
  if (other && isState(machine.isOutput() ? *other : global))
    return true;
  // Nothing ties what earlier calls left here to the other version's state.
  if (isState(global))
    machine.narrow(Narrowing::FirstCall);
  return false;
}

static Address addressOf(Execution &execution, SymbolRefAttr symbol) {
  Machine &machine = execution.machine;
  Operation *op = machine.program.lookUp(execution.op, symbol);
  if (auto known = machine.globals.find(op); known != machine.globals.end())
    return known->second;
  std::optional<Global> global = Global::of(op);
  std::optional<Storage> storage =
      global ? storageOf(machine, *global) : std::nullopt;
  if (!storage) {
    execution.refuse();
    return {};
  }
  machine.narrowings.add(machine.program.routineOf(op).narrowings);
  if (!isShared(machine, *global))
    return allocate(machine, *global, *storage);
  std::string name = "@" + SymbolTable::getSymbolName(op).str();
  Address address = machine.world.place({.name = name,
                                         .key = keyOf(name),
                                         .element = storage->elements.element,
                                         .high = storage->bytes,
                                         .alignment = {storage->alignment},
                                         .isGlobal = true,
                                         .isConstant = global->isConstant,
                                         .isPublished = true});
  // The output may ask the linker for more than the input did.
  KnownAlignment &known = machine.world[address.object()].alignment;
  if (global->isDefined && known.remainder == 0)
    known.modulus = std::max(known.modulus, storage->alignment);
  return machine.globals[op] = address;
}

void addGlobalOps(Table &table) {
  table.addPassive("memref.global")
      .consuming(
          "sym_name sym_visibility type initial_value constant alignment");
  table.addPassive("llvm.mlir.global")
      .consuming(
          "sym_name global_type constant linkage value alignment addr_space "
          "externally_initialized")
      // The remaining attributes concern the linker or the debugger.
      .consuming("dso_local unnamed_addr section comdat dbg_exprs visibility_")
      .trusting("thread_local_ target_specific_attrs");
  table
      .add(+[](memref::GetGlobalOp op, Execution &execution) {
        execution.give(layOut(execution, {})
                           .placeAt(addressOf(execution, op.getNameAttr()))
                           .lanes());
      })
      .consuming("name");
  table
      .add(+[](LLVM::AddressOfOp op, Execution &execution) {
        execution.give(execution.memory.pointerTo(
            addressOf(execution, op.getGlobalNameAttr()),
            execution.instruction.out.width));
      })
      .consuming("global_name");
}

} // namespace plumb::semantics
