#include "scenario/Rewrite.h"

namespace plumb::scn {

SmallVector<Value> Rewrite::flatOperands() const {
  SmallVector<Value> flat;
  for (auto [original, values] : llvm::zip(op->getOperands(), operands)) {
    if (converter || rest.empty() || keepsType(original, values))
      llvm::append_range(flat, values);
    else
      flat.push_back(original);
  }
  return flat;
}

bool Rewrite::keepsType(Value original, ValueRange values) {
  return values.size() == 1 && values.front().getType() == original.getType();
}

SmallVector<Type> Rewrite::convert(TypeRange types) const {
  SmallVector<Type> converted;
  for (Type type : types)
    if (!converter || failed(converter->convertType(type, converted)))
      converted.push_back(type);
  return converted;
}

Rewrite::Groups Rewrite::group(ValueRange values) const {
  Groups groups;
  for (Type type : op->getResultTypes()) {
    size_t count = convert(type).size();
    groups.emplace_back(values.take_front(count));
    values = values.drop_front(count);
  }
  return groups;
}

void Rewrite::finishInPlace(ArrayRef<Attribute> steps) const {
  rewriter.modifyOpInPlace(op, [&] { setSteps(op, steps); });
}

Operation *Rewrite::create(OperationName name, TypeRange types,
                           unsigned regions) const {
  OperationState state(op->getLoc(), name, flatOperands(), types);
  if (!rest.empty())
    state.addAttribute(stepsAttrName, rewriter.getArrayAttr(rest));
  for (unsigned count = 0; count < regions; ++count)
    state.addRegion();
  return rewriter.create(state);
}

Operation *Rewrite::createHeir(TypeRange types) const {
  Operation *heir = create(op->getName(), types, op->getNumRegions());
  for (auto [from, to] : llvm::zip(op->getRegions(), heir->getRegions()))
    rewriter.inlineRegionBefore(from, to, to.end());
  return heir;
}

ValueRange Rewrite::createPaddedHeir() const {
  SmallVector<Type> types = convert(op->getResultTypes());
  types.insert(types.begin(), rewriter.getIndexType());
  types.push_back(rewriter.getIndexType());
  return ValueRange(createHeir(types)->getResults()).drop_front().drop_back();
}

void Rewrite::replaceBy(Groups groups) const {
  if (!llvm::all_of(groups, llvm::hasSingleElement<ArrayRef<Value>>))
    return rewriter.replaceOpWithMultiple(op, std::move(groups));
  rewriter.replaceOp(op, llvm::map_to_vector(groups, [](ArrayRef<Value> one) {
                       return one.front();
                     }));
}

} // namespace plumb::scn
