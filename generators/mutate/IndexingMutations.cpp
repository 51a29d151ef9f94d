// Mutations of what tensor compilers go by: tile sizes and indexing maps.
#include "generators/mutate/Mutation.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Verifier.h"

namespace plumb::mutate {

static bool holdsSizes(NamedAttribute attribute) {
  StringRef name = attribute.getName();
  return isa<IntegerAttr, DenseI64ArrayAttr, ArrayAttr>(attribute.getValue()) &&
         llvm::any_of(std::array{"size", "factor", "num_threads", "multiple"},
                      [&](StringRef word) { return name.contains(word); });
}

/// A 0 stays, since it decides how many loops there are, and so how many
/// handles.
static int64_t varySize(int64_t size, gen::Choices &choices) {
  return size <= 0 || size > INT32_MAX || choices.chance(30)
             ? size
             : choices.pick(std::array<int64_t, 8>{1, 2, 3, 4, 5, 7, size + 1,
                                                   2 * size});
}

static Attribute varySizes(Attribute sizes, gen::Choices &choices) {
  if (auto number = dyn_cast<IntegerAttr>(sizes);
      number && number.getType().isSignlessInteger(64))
    return IntegerAttr::get(number.getType(),
                            varySize(number.getInt(), choices));
  if (auto list = dyn_cast<DenseI64ArrayAttr>(sizes))
    return DenseI64ArrayAttr::get(
        sizes.getContext(),
        llvm::map_to_vector(list.asArrayRef(), [&](int64_t size) {
          return varySize(size, choices);
        }));
  if (auto list = dyn_cast<ArrayAttr>(sizes))
    return ArrayAttr::get(sizes.getContext(),
                          llvm::map_to_vector(list, [&](Attribute size) {
                            return varySizes(size, choices);
                          }));
  return sizes;
}

bool varyScript(Subject &subject) {
  SmallVector<std::pair<Operation *, NamedAttribute>> places;
  for (Operation *op : subject.scriptOps)
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (holdsSizes(attribute))
        places.emplace_back(op, attribute);
  if (places.empty())
    return false;
  auto [op, old] = subject.choices.pick(places);
  op->setAttr(old.getName(), varySizes(old.getValue(), subject.choices));
  return op->getAttr(old.getName()) != old.getValue();
}

/// The new expression has no greater values than the old, so the operand is
/// still large enough.
bool varyIndexing(Subject &subject) {
  constexpr StringRef name = "indexing_maps";
  gen::Choices &choices = subject.choices;
  Operation *op = subject.pickIf(subject.ops, [&](Operation *each) {
    return each->hasAttrOfType<ArrayAttr>(name);
  });
  for (unsigned tries = 0; op && tries < 6; ++tries) {
    auto old = op->getAttrOfType<ArrayAttr>(name);
    SmallVector<Attribute> maps(old.getValue());
    // The last is for a result, whose elements must each have one writer.
    if (maps.size() < 2)
      return false;
    Attribute &chosen = maps[choices.below(maps.size() - 1)];
    auto map = dyn_cast<AffineMapAttr>(chosen);
    if (!map || map.getValue().getNumResults() == 0)
      continue;
    SmallVector<AffineExpr> results(map.getValue().getResults());
    AffineExpr &result = results[choices.below(results.size())];
    if (unsigned way = choices.below(4), by = 2 + choices.below(2); way == 0)
      std::swap(result, results.front());
    else
      result = way == 1   ? result.floorDiv(by)
               : way == 2 ? result % by
                          : result * 0;
    chosen = AffineMapAttr::get(AffineMap::get(map.getValue().getNumDims(),
                                               map.getValue().getNumSymbols(),
                                               results, op->getContext()));
    op->setAttr(name, ArrayAttr::get(op->getContext(), maps));
    if (op->getAttr(name) != old && succeeded(verify(op)))
      return true;
    op->setAttr(name, old);
  }
  return false;
}

} // namespace plumb::mutate
