#include "semantics/foreign/Fields.h"

namespace plumb::semantics {

std::optional<SmallVector<Scalar>> fieldsOf(Layout &layout, Type type) {
  constexpr int64_t mostElements = 1024;
  const Form *form = layout.formOf(type);
  if (!form || form->isScalable)
    return std::nullopt;
  if (auto tensor = dyn_cast<RankedTensorType>(type);
      tensor && tensor.hasStaticShape() &&
      countOf(pointOf(tensor.getShape())) <= mostElements) {
    SmallVector<Scalar> fields;
    for (int64_t left = tensor.getNumElements(); left > 0; --left)
      fields.append(layout.formOf(tensor.getElementType())->lanes);
    return fields;
  }
  if (llvm::any_of(form->lanes, [](const Scalar &lane) {
        return lane.kind == Scalar::Pointer || lane.kind == Scalar::Handle;
      }))
    return std::nullopt;
  return SmallVector<Scalar>(ArrayRef(form->lanes));
}

Lanes readFields(Execution &execution, Value value) {
  return isa<TensorType>(value.getType())
             ? execution.tensors.elementsOf(execution.tensor(value))
             : Lanes(execution[value]);
}

void giveFields(Execution &execution, ArrayRef<Lane> fields) {
  Tensors &tensors = execution.tensors;
  Lanes lanes;
  for (Type type : execution.op->getResultTypes()) {
    size_t count = fieldsOf(execution.machine.layout, type)->size();
    if (auto tensor = dyn_cast<RankedTensorType>(type))
      lanes.push_back(tensors.handleOf(
          tensors.listed(pointOf(tensor.getShape()), tensors.scalarsOf(type),
                         fields.take_front(count)),
          type));
    else
      llvm::append_range(lanes, fields.take_front(count));
    fields = fields.drop_front(count);
  }
  execution.give(lanes);
}

} // namespace plumb::semantics
