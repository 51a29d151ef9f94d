#include "semantics/machine/Window.h"

namespace plumb::semantics {

Window::Window(Execution &execution, Value memref)
    : Window(execution.machine,
             execution.machine.layout.formOf(getElementTypeOrSelf(memref)),
             execution[memref],
             execution.machine.bytecode
                 ? std::nullopt
                 : std::optional(View(execution, memref))) {}

Window::Window(Machine &machine, const Form *element, ArrayRef<Lane> lanes,
               std::optional<View> given)
    : element(element), machine(machine), view(std::move(given)) {
  if (!machine.bytecode) {
    sizes = pointOf(view->sizes);
    return;
  }
  view.reset();
  aligned = machine.memory.resolve(lanes[1]);
  offset = machine.tensors.coordinateOf(lanes[2]);
  size_t rank = (lanes.size() - 3) / 2;
  sizes = machine.tensors.coordinatesOf(lanes.slice(3, rank));
  strides = machine.tensors.coordinatesOf(lanes.take_back(rank));
  machine.assume(aligned.offset == 0, Narrowing::Steps);
}

Lanes Window::load(ArrayRef<Term> index, const Term &isOn) const {
  if (view)
    return machine.memory.load(view->addressOf(machine.tensors.lanesOf(index)),
                               *element);
  Array *array =
      machine.memory.arrayOf(aligned, element->lanes, /*isWritten=*/false);
  return array ? machine.bytecode->load(
                     {*array, offset, index, sizes, strides,
                      machine.undefinedLater("is out of bounds"), isOn},
                     element->lanes)
               : poisonOf(element->lanes);
}

void Window::store(ArrayRef<Term> index, ArrayRef<Lane> lanes,
                   const Term &isOn) const {
  if (view)
    machine.memory.store(view->addressOf(machine.tensors.lanesOf(index)),
                         *element, lanes);
  else if (Array *array = machine.memory.arrayOf(aligned, element->lanes,
                                                 /*isWritten=*/true))
    machine.bytecode->store({*array, offset, index, sizes, strides,
                             machine.undefinedLater("is out of bounds"), isOn},
                            lanes);
}

} // namespace plumb::semantics
