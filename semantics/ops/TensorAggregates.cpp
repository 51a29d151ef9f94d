// The ops of linalg that are no single loop nest: `pack`, `unpack` and
// `softmax`.
#include "semantics/ops/Calculator.h"
#include "semantics/ops/TensorOps.h"

namespace plumb::semantics {

namespace {
/// How a packed tensor holds the elements of a plain one.
struct Packing {
  Packing(Execution &execution, size_t rank)
      : tiled(integersIn(execution.op, "inner_dims_pos")),
        order(integersIn(execution.op, "outer_dims_perm")) {
    Shape fixed = integersIn(execution.op, "static_inner_tiles");
    ValueRange dynamic = execution.op->getOperands().take_back(
        llvm::count_if(fixed, ShapedType::isDynamic));
    tiles = execution.tensors.coordinatesOf(execution.lanesOf(fixed, dynamic));
    hasPadding = execution.op->getNumOperands() == 3 + dynamic.size();
    if (order.empty())
      llvm::append_range(order, llvm::seq<int64_t>(rank));
    for (const Term &tile : tiles)
      execution.machine.require(slt(coordinate(0), tile),
                                "has a tile that is not positive");
  }

  /// The outer coordinates, in the order of the plain tensor.
  Point outerOf(Coordinates packed) const {
    Point outer(order.size());
    for (auto [dimension, at] : llvm::zip(order, packed))
      outer[dimension] = at;
    return outer;
  }
  Point toPlain(Coordinates packed) const {
    Point plain = outerOf(packed);
    for (auto [dimension, tile, at] :
         llvm::zip(tiled, tiles, packed.drop_front(order.size())))
      plain[dimension] = (plain[dimension] * tile) + at;
    return plain;
  }
  Point toPacked(Coordinates plain) const {
    Point outer(plain), inner;
    for (auto [dimension, tile] : llvm::zip(tiled, tiles)) {
      outer[dimension] = udiv(plain[dimension], tile);
      inner.push_back(urem(plain[dimension], tile));
    }
    Point packed = llvm::map_to_vector<4>(
        order, [&](int64_t dimension) { return outer[dimension]; });
    packed.append(inner);
    return packed;
  }
  /// The tiles must cover the plain tensor.
  void checkSizes(Machine &machine, const Tensor &plain, const Tensor &packed,
                  bool unpacks) const {
    Point needed = plain.sizes, outer = outerOf(packed.sizes);
    for (auto [dimension, tile] : llvm::zip(tiled, tiles)) {
      Term isWhole = isZero(urem(needed[dimension], tile));
      machine.require(isWhole | Term::truth(hasPadding || unpacks),
                      "has a partial tile, and nothing to pad it with");
      needed[dimension] = udiv(needed[dimension], tile) + (~isWhole).zext(64);
      // The documentation lets `unpack` have whole tiles to spare, and its
      // verifier does not.
      if (unpacks)
        machine.specifiedIf(~ult(needed[dimension], outer[dimension]));
    }
    requireSameSizes(machine, needed, outer);
    requireSameSizes(machine, tiles,
                     ArrayRef(packed.sizes).drop_front(order.size()));
  }

  Shape tiled, order;
  Point tiles;
  bool hasPadding;
};
} // namespace

static void pack(Execution &execution) {
  if (execution.results.empty())
    return execution.refuse();
  const Tensor &plain = execution.tensor(0), &packed = execution.tensor(1);
  Packing packing(execution, plain.rank());
  packing.checkSizes(execution.machine, plain, packed, /*unpacks=*/false);
  Lanes padding(packing.hasPadding ? execution.operand(2) : ArrayRef<Lane>());
  giveView(execution, packed.sizes, [=, &plain](Coordinates index) {
    Point source = packing.toPlain(index);
    return plain.owner.either(
        isWithin(source, plain.sizes) | Term::truth(!packing.hasPadding),
        [&] { return plain.at(source); }, [&] { return padding; });
  });
}

static void unpack(Execution &execution) {
  if (execution.results.empty())
    return execution.refuse();
  const Tensor &packed = execution.tensor(0), &plain = execution.tensor(1);
  Packing packing(execution, plain.rank());
  packing.checkSizes(execution.machine, plain, packed, /*unpacks=*/true);
  giveView(execution, plain.sizes, [=, &packed](Coordinates index) {
    return packed.at(packing.toPacked(index));
  });
}

const Tensor &
reduceAlong(const Tensor &source, size_t axis,
            const std::function<Lane(const Lane &, const Lane &)> &combine) {
  Point sizes = source.sizes;
  sizes[axis] = coordinate(1);
  return source.owner.computed(
      sizes, source.scalars, [=, &source](Coordinates index) {
        Point at(index);
        at[axis] = coordinate(0);
        Term length = source.sizes[axis];
        return source.owner.fold(
            select(isZero(length), length, length - coordinate(1)),
            source.at(at), [&](Coordinates step, ArrayRef<Lane> total) {
              at[axis] = step[0] + coordinate(1);
              return Lanes{combine(total[0], source.at(at)[0])};
            });
      });
}

static void takeSoftmax(Execution &execution) {
  Machine &machine = execution.machine;
  Operation *op = execution.op;
  bool isOnTensors = !execution.results.empty();
  if (!llvm::all_of(op->getOperandTypes(), [&](Type type) {
        return isa<TensorType>(type) == isOnTensors;
      }))
    return execution.refuse();
  const Tensor &source = isOnTensors
                             ? execution.tensor(0)
                             : loadTensor(View(execution, op->getOperand(0)));
  size_t axis = integerIn(op, "dimension");
  if (!source.scalars[0].format || !machine.isRunning())
    return execution.refuse();
  Calculator on{machine, source.scalars[0]},
      loosely{machine, on.scalar, {.isUnordered = true}};
  // `line` has one element for each line along the axis.
  auto withLine = [&](const Tensor &all, const Tensor &line,
                      auto formula) -> const Tensor & {
    return machine.tensors.computed(
        all.sizes, all.scalars, [=, &all, &line](Coordinates index) {
          Point first(index);
          first[axis] = coordinate(0);
          return Lanes{formula(all.at(index)[0], line.at(first)[0])};
        });
  };
  const Tensor &powers =
      withLine(source,
               reduceAlong(source, axis,
                           [=](const Lane &a, const Lane &b) {
                             return on("arith.maximumf", a, b);
                           }),
               [=](const Lane &x, const Lane &most) {
                 return on("math.exp", on.subtract(x, most));
               });
  const Tensor &shares = withLine(
      powers,
      reduceAlong(
          powers, axis,
          [=](const Lane &a, const Lane &b) { return loosely.add(a, b); }),
      [=](const Lane &x, const Lane &sum) { return loosely.divide(x, sum); });
  if (!isOnTensors)
    return storeTensor(View(execution, op->getOperand(1)), shares);
  requireSameSizes(machine, source.sizes, execution.tensor(1).sizes);
  execution.give(shares);
}

void addLinalgAggregates(Table &table) {
  for (Entries entries :
       {table.add("linalg.pack", pack), table.add("linalg.unpack", unpack)})
    entries.consuming("inner_dims_pos outer_dims_perm static_inner_tiles");
  table.add("linalg.softmax", takeSoftmax).consuming("dimension");
}

} // namespace plumb::semantics
