// An op such as `arith.addi` on tensors is its twin on each of their elements.
#include "semantics/machine/Machine.h"

namespace plumb::semantics {

void Execution::mapElements() {
  SmallVector<const Tensor *> operands;
  for (Value value : op->getOperands()) {
    operands.push_back(&tensor(value));
    machine.require(areEqual(operands.front()->sizes, operands.back()->sizes),
                    "has operands of different shapes");
  }
  Machine::Closure twin = machine.capture(*instruction.twin);
  size_t first = 0;
  for (OpResult result : op->getResults()) {
    ArrayRef<Scalar> scalars = tensors.scalarsOf(result.getType());
    auto compute = [=, &machine = machine](ArrayRef<Term> index) {
      Lanes arguments;
      for (const Tensor *operand : operands)
        arguments.append(operand->at(index));
      Lanes all = machine.run(twin, arguments);
      return machine.isRunning()
                 ? Lanes(ArrayRef(all).slice(first, scalars.size()))
                 : poisonOf(scalars);
    };
    give(tensors.computed(operands.front()->sizes, scalars, compute,
                          twin.isTotal),
         result.getResultNumber());
    first += scalars.size();
  }
}

} // namespace plumb::semantics
