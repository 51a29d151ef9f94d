// The variables and the pointers of SPIR-V. Memory is laid out as LLVM's is,
// and a type that states another layout has no semantics.
#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "semantics/ops/Meanings.h"

namespace plumb::semantics {

static Type pointeeOf(Value pointer) {
  return cast<spirv::PointerType>(pointer.getType()).getPointeeType();
}

static void makeVariable(Execution &execution) {
  Memory &memory = execution.memory;
  const Form *form =
      execution.machine.layout.formOf(pointeeOf(execution.op->getResult(0)));
  if (!form)
    return execution.refuse();
  Address address =
      memory.allocate(Buffer::Stack, form->bytes, form->preferredAlignment);
  if (execution.op->getNumOperands() != 0)
    memory.store(address, *form, execution.operand(0));
  execution.give(memory.pointerTo(address, execution.instruction.out.width));
}

static void accessVariable(Execution &execution) {
  Memory &memory = execution.memory;
  const Form &form =
      *execution.machine.layout.formOf(pointeeOf(execution.op->getOperand(0)));
  Address address = memory.resolve(execution.operand(0)[0]);
  Access access = execution.instruction.flags.access;
  access.isVolatile =
      mentions(execution.op->getAttr("memory_access"), "Volatile");
  if (execution.results.empty())
    memory.store(address, form, execution.operand(1), access);
  else
    execution.give(memory.load(address, form, access));
}

/// With `hasElement`, the first index counts whole objects.
static void followChain(Execution &execution, bool hasElement) {
  Layout &layout = execution.machine.layout;
  Lane pointer = execution.operand(0)[0];
  Type type = pointeeOf(execution.op->getOperand(0));
  for (const Lane &index :
       execution.lanesOf(execution.op->getOperands().drop_front())) {
    auto record = dyn_cast<spirv::StructType>(type);
    int64_t stride = 0;
    if (std::exchange(hasElement, false)) {
      record = nullptr;
    } else if (record) {
      unsigned member =
          execution.machine.indexBelow(index, record.getNumElements());
      // Memory that begins with its one member needs no layout.
      if (!layout.formOf(record) &&
          (member != 0 ||
           (record.hasOffset() && record.getMemberOffset(0) != 0)))
        return execution.refuse();
      size_t lane = 0;
      for (unsigned before : llvm::seq(member))
        lane += layout.formOf(record.getElementType(before))->lanes.size();
      if (member != 0)
        pointer.bits =
            pointer.bits +
            pointer.bits.like(layout.formOf(record)->lanes[lane].offset);
      type = record.getElementType(member);
      continue;
    } else {
      if (auto array = dyn_cast<spirv::ArrayType>(type))
        stride = array.getArrayStride();
      else if (auto open = dyn_cast<spirv::RuntimeArrayType>(type))
        stride = open.getArrayStride();
      type = cast<spirv::CompositeType>(type).getElementType(0);
    }
    const Form *element = layout.formOf(type);
    if (!element || (stride != 0 && stride != element->bytes))
      return execution.refuse();
    pointer.bits = pointer.bits + (index.bits.sext(pointer.bits.width()) *
                                   pointer.bits.like(element->bytes));
    pointer.poison |= index.poison;
  }
  execution.give(pointer);
}

void addSpirvMemoryOps(Table &table) {
  table.add("spirv.Variable", makeVariable).consuming("storage_class");
  table.add("spirv.Load spirv.Store", accessVariable)
      .consuming("alignment")
      .trusting("memory_access");
  table.add("spirv.AccessChain",
            [](Execution &execution) { followChain(execution, false); });
  table.add("spirv.PtrAccessChain",
            [](Execution &execution) { followChain(execution, true); });
}

} // namespace plumb::semantics
