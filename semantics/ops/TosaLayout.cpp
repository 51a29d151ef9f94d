// The ops of TOSA that move elements about.
#include "semantics/ops/Tosa.h"

namespace plumb::semantics {

/// `locate` turns an index of the result into one of the source.
static void rearrange(const TosaOp &tosa, const Tensor &source, Point sizes,
                      std::function<void(Coordinates, Point &)> locate) {
  giveView(tosa.execution, std::move(sizes),
           [&source, locate = std::move(locate)](Coordinates index) {
             Point from(index);
             locate(index, from);
             return source.at(from);
           });
}

static void padTosa(const TosaOp &tosa) {
  const Tensor &source = tosa.tensor(0);
  Point low, high;
  for (auto [index, count] : llvm::enumerate(tosa.shape(1, 2 * source.rank())))
    (index % 2 == 0 ? low : high).push_back(count);
  giveView(tosa.execution, sizesWhenPadded(tosa.machine, source, low, high),
           pad(source, low,
               [value = tosa.scalar(2)](Coordinates) { return Lanes{value}; }));
}

/// In MLIR, a size of -1 stands for whatever is left.
static Term isLeftOpen(const Term &size) { return eq(size, coordinate(-1)); }

static void reshapeTosa(const TosaOp &tosa) {
  Machine &machine = tosa.machine;
  const Tensor &source = tosa.tensor(0);
  Point sizes =
      machine.tensors.coordinatesOf(machine.tensors.elementsOf(tosa.tensor(1)));
  for (Term &size : sizes)
    if (isLeftOpen(size).isTrue()) {
      size = coordinate(1);
      size = udiv(multiplySizes(machine, source.sizes),
                  multiplySizes(machine, sizes));
      break;
    }
  tosa.execution.give(reshape(machine, source, sizes));
}

static void sliceTosa(const TosaOp &tosa) {
  const Tensor &source = tosa.tensor(0);
  Box box{tosa.shape(1, source.rank()), tosa.shape(2, source.rank()),
          Point(source.rank(), coordinate(1))};
  for (auto [size, start, whole] :
       llvm::zip(box.sizes, box.offsets, source.sizes)) {
    size = select(isLeftOpen(size), whole - start, size);
    tosa.machine.require(~isZero(size), "gives an empty tensor");
  }
  requireInBounds(tosa.machine, box, source.sizes);
  rearrange(tosa, source, box.sizes,
            [=](Coordinates index, Point &from) { from = box.toOuter(index); });
}

static void tileTosa(const TosaOp &tosa) {
  const Tensor &source = tosa.tensor(0);
  Point sizes = tosa.shape(1, source.rank());
  for (auto [size, own] : llvm::zip(sizes, source.sizes))
    size = multiplySizes(tosa.machine, {own, size});
  rearrange(tosa, source, sizes, [&source](Coordinates, Point &from) {
    for (auto [at, size] : llvm::zip(from, source.sizes))
      at = urem(at, size);
  });
}

static void transposeTosa(const TosaOp &tosa) {
  Shape order = integersIn(tosa.op, "perms");
  const Tensor &source = tosa.tensor(0, order.size());
  rearrange(
      tosa, source,
      llvm::map_to_vector<4>(
          order, [&](int64_t dimension) { return source.sizes[dimension]; }),
      [=](Coordinates index, Point &from) {
        for (auto [dimension, at] : llvm::zip(order, index))
          from[dimension] = at;
      });
}

static void reverseTosa(const TosaOp &tosa) {
  const Tensor &source = tosa.tensor(0);
  rearrange(tosa, source, source.sizes,
            [&source, axis = tosa.axisOf(source)](Coordinates, Point &from) {
              from[axis] = source.sizes[axis] - coordinate(1) - from[axis];
            });
}

/// Gives the sizes of the rows that `indices` pick from `values`, and for an
/// index of those, the one of `values`.
static std::pair<Point, std::function<Point(Coordinates)>>
pickRows(const TosaOp &tosa, const Tensor &values) {
  Machine &machine = tosa.machine;
  const Tensor &indices = tosa.tensor(1, 2);
  requireSameSizes(machine, values.sizes[0], indices.sizes[0]);
  return {{values.sizes[0], indices.sizes[1], values.sizes[2]},
          [&](Coordinates index) {
            return Point{index[0],
                         checkIndex(machine, indices.at(index.drop_back()),
                                    values.sizes[1])[0],
                         index[2]};
          }};
}

static void gatherTosa(const TosaOp &tosa) {
  const Tensor &values = tosa.tensor(0, 3);
  auto rows = pickRows(tosa, values);
  tosa.give(
      rows.first,
      [&](Coordinates index) { return values.at(rows.second(index))[0]; },
      /*isTotal=*/false);
}

static void scatterTosa(const TosaOp &tosa) {
  Machine &machine = tosa.machine;
  const Tensor &values = tosa.tensor(0, 3), &fresh = tosa.tensor(2, 3);
  auto rows = pickRows(tosa, values);
  requireSameSizes(machine, rows.first, fresh.sizes);
  std::map<int64_t, Lanes> elements;
  machine.tensors.forEach(fresh.sizes, [&](Coordinates index) {
    int64_t position =
        machine.numberOf({linearize(rows.second(index), values.sizes)});
    machine.require(elements.emplace(position, fresh.at(index)).second,
                    "has an index twice");
  });
  tosa.execution.give(machine.tensors.patched(values, std::move(elements)));
}

namespace {
/// Where a row or a column of a resized image lies between two of the source.
struct Between {
  std::array<Term, 2> neighbours;
  /// The distance from the first, in `unit` parts.
  Term part, unit;
};
} // namespace

static void resize(const TosaOp &tosa) {
  Machine &machine = tosa.machine;
  const Tensor &image = tosa.tensor(0, 4);
  Point scale = tosa.shape(1, 4), offset = tosa.shape(2, 2),
        border = tosa.shape(3, 2), sizes = image.sizes;
  Term one = coordinate(1);
  for (size_t axis : {0, 1}) {
    const Term &up = scale[2 * axis], &down = scale[(2 * axis) + 1],
               &size = image.sizes[1 + axis];
    Term span = ((size - one) * up) - offset[axis] + border[axis],
         most = up * coordinate(16);
    machine.require(
        ult(up - one, coordinate(1 << 11)) & ult(down - one, most - one) &
            ult(size, coordinate(1 << 14)) & ult(offset[axis] + up, most + up) &
            ult(border[axis] + most, most + up) & ~span.isNegative() &
            isZero(urem(span, down)),
        "has a scale, an offset or a border that does not fit");
    sizes[1 + axis] = udiv(span, down) + one;
  }
  auto locate = [=, &image](size_t axis, const Term &at) {
    Term place = (at * scale[(2 * axis) + 1]) + offset[axis],
         unit = scale[2 * axis], first = floorDiv(place, unit),
         last = image.sizes[1 + axis] - one;
    auto inside = [&](const Term &row) {
      return select(row.isNegative(), coordinate(0),
                    select(slt(last, row), last, row));
    };
    return Between{
        {inside(first), inside(first + one)}, place - (first * unit), unit};
  };
  Calculator out = tosa.onResult();
  out.flags.isUnordered = true;
  tosa.give(sizes, [=, &image, isNearest = tosa.says("mode", "NEAREST")](
                       Coordinates index) {
    Between y = locate(0, index[1]), x = locate(1, index[2]);
    auto read = [&](const Term &row, const Term &column) {
      return out.convert(image.at({index[0], row, column, index[3]})[0],
                         image.scalars[0]);
    };
    auto nearest = [](const Between &at) {
      return select(slt(at.part + at.part, at.unit), at.neighbours[0],
                    at.neighbours[1]);
    };
    if (isNearest)
      return read(nearest(y), nearest(x));
    // Integers are left scaled up by the units.
    auto weight = [&](const Between &at, bool isSecond) {
      Scalar wide{Scalar::Integer, 64};
      Lane share = out.convert({isSecond ? at.part : at.unit - at.part}, wide);
      return out.scalar.format ? out.divide(share, out.convert({at.unit}, wide))
                               : share;
    };
    Lane sum = out.constant(0);
    for (bool row : {false, true})
      for (bool column : {false, true})
        sum = out.add(sum, out.multiply(out.multiply(read(y.neighbours[row],
                                                          x.neighbours[column]),
                                                     weight(y, row)),
                                        weight(x, column)));
    return sum;
  });
}

void addTosaLayoutOps(Table &table) {
  table
      .add("tosa.concat",
           [](Execution &execution) {
             execution.give(
                 concatenate(execution, integerIn(execution.op, "axis")));
           })
      .consuming("axis");
  addTosa(table, "tosa.pad", padTosa);
  addTosa(table, "tosa.reshape", reshapeTosa);
  addTosa(table, "tosa.slice", sliceTosa);
  addTosa(table, "tosa.tile", tileTosa);
  addTosa(table, "tosa.transpose", transposeTosa).consuming("perms");
  addTosa(table, "tosa.reverse", reverseTosa).consuming("axis");
  addTosa(table, "tosa.gather", gatherTosa);
  addTosa(table, "tosa.scatter", scatterTosa);
  addTosa(table, "tosa.resize", resize).consuming("mode");
}

} // namespace plumb::semantics
