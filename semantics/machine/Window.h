// The elements of a memref, by their indices. Unlike a `View`, it also works
// while bytecode is made, where the offset and the sizes may be variables.
#pragma once

#include "semantics/machine/View.h"

namespace plumb::semantics {

class Window {
public:
  Window(Execution &execution, Value memref);
  explicit Window(const View &view)
      : Window(view.machine, view.element, view.lanes(), view) {}

  /// Only bytecode has accesses that may be off.
  Lanes load(ArrayRef<Term> index, const Term &isOn = Term::truth(true)) const;
  void store(ArrayRef<Term> index, ArrayRef<Lane> lanes,
             const Term &isOn = Term::truth(true)) const;

  const Form *element;
  Point sizes;

private:
  Window(Machine &machine, const Form *element, ArrayRef<Lane> lanes,
         std::optional<View> view);

  Machine &machine;
  /// Unset for bytecode.
  std::optional<View> view;
  Address aligned;
  Term offset;
  Point strides;
};

} // namespace plumb::semantics
