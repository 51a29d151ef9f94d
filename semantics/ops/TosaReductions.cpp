// The ops of TOSA that combine many elements: reductions, products of matrices,
// convolutions and pools. A sum of floats may be taken in any order.
#include "semantics/ops/Tosa.h"

namespace plumb::semantics {

static Calculator unordered(Calculator on) {
  on.flags.isUnordered = true;
  return on;
}

static Calculator accumulatorOf(const TosaOp &tosa) {
  auto type = tosa.op->getAttrOfType<TypeAttr>("acc_type");
  return unordered(type ? tosa.on(type.getValue()) : tosa.onResult());
}

static Entries
addReduction(Table &table, StringRef names,
             const std::function<TosaCombiner(const TosaOp &)> &make) {
  return addTosa(table, names,
                 [=](const TosaOp &tosa) {
                   const Tensor &source = tosa.tensor(0);
                   if (size_t axis = tosa.axisOf(source);
                       tosa.machine.isRunning())
                     tosa.execution.give(reduceAlong(source, axis, make(tosa)));
                 })
      .consuming("axis");
}

static void sumAlongAxis(const TosaOp &tosa) {
  const Tensor &source = tosa.tensor(0);
  size_t axis = tosa.axisOf(source);
  if (!tosa.machine.isRunning())
    return;
  Point sizes = source.sizes;
  sizes[axis] = coordinate(1);
  tosa.give(sizes, [&source, axis,
                    on = unordered(tosa.onResult())](Coordinates index) {
    Point at(index);
    return source.owner.fold(source.sizes[axis], {on.constant(0)},
                             [&](Coordinates step, ArrayRef<Lane> total) {
                               at[axis] = step[0];
                               return Lanes{on.add(source.at(at)[0], total[0])};
                             })[0];
  });
}

static void findFirstMaximum(const TosaOp &tosa) {
  const Tensor &source = tosa.tensor(0);
  size_t axis = tosa.axisOf(source);
  if (!tosa.machine.isRunning())
    return;
  Point sizes = source.sizes;
  sizes.erase(sizes.begin() + axis);
  tosa.give(sizes, [&source, axis, on = tosa.onOperand(0),
                    out = tosa.onResult(),
                    ignoresNan = tosa.says("nan_mode", "IGNORE"),
                    order = Flags{.isSigned = !tosa.isUnsigned(0),
                                  .ifGreater = true}](Coordinates index) {
    Point at(index);
    at.insert(at.begin() + axis, coordinate(0));
    Lanes start{out.constant(0), source.at(at)[0]};
    return source.owner.fold(
        source.sizes[axis], start, [&](Coordinates step, ArrayRef<Lane> best) {
          at[axis] = step[0];
          Lane value = source.at(at)[0],
               wins = on.compare(order, value, best[1]);
          if (on.scalar.format) {
            Term isNew = on.compare({.ifUnordered = true}, value, value).bits,
                 isOld =
                     on.compare({.ifUnordered = true}, best[1], best[1]).bits;
            wins.bits |= ignoresNan ? isOld & ~isNew : isNew & ~isOld;
          }
          return Lanes{on.choose(wins, out.convert({step[0]}, {}), best[0]),
                       on.choose(wins, value, best[1])};
        })[0];
  });
}

namespace {
/// An operand as a sum sees it: widened, and less its zero point.
struct Factor {
  Factor(const TosaOp &tosa, unsigned operand, size_t rank, unsigned point,
         const Calculator &on)
      : tensor(tosa.tensor(operand, rank)), zero(tosa.zeroPoint(point, on)),
        isSigned(!tosa.isUnsigned(operand)), on(on) {
    if (!on.scalar.format != !tensor.scalars[0].format)
      tosa.execution.refuse();
  }
  Lane at(Coordinates index) const {
    Lane value = on.convert(tensor.at(index)[0], tensor.scalars[0], isSigned);
    return on.scalar.format ? value : on.subtract(value, zero);
  }

  const Tensor &tensor;
  Lane zero;
  bool isSigned;
  Calculator on;
};

/// How a kernel slides over an image, which has a batch first and channels
/// last.
struct Window {
  Window(const TosaOp &tosa, const Tensor &image, Coordinates kernel)
      : image(image), kernel(kernel), isTransposed(tosa.op->hasAttr("out_pad")),
        pads(pointOf(integersIn(tosa.op, isTransposed ? "out_pad" : "pad"))),
        strides(pointOf(integersIn(tosa.op, "stride"))),
        dilations(pointOf(integersIn(tosa.op, "dilation"))),
        sizes(image.sizes) {
    Term one = coordinate(1);
    dilations.resize(kernel.size(), one);
    for (auto [axis, length, stride, dilation] :
         llvm::enumerate(kernel, strides, dilations)) {
      Term &size = sizes[1 + axis],
           padding = pads[2 * axis] + pads[(2 * axis) + 1],
           span = size - one + padding - ((length - one) * dilation);
      // The specification has sizes of 32 bits.
      tosa.machine.require(ult(size | length, coordinate(INT32_MAX)),
                           "is too large");
      if (!isTransposed)
        tosa.machine.require(~span.isNegative() & isZero(urem(span, stride)),
                             "has a kernel and a stride that do not fit");
      size = isTransposed ? ((size - one) * stride) + padding + length
                          : udiv(span, stride) + one;
    }
  }

  /// Hands `total` through `step` for each place of the kernel that is no
  /// padding. `step` gets an index of the image, and the place with any further
  /// loops. The other places go to `skip`, if there is one.
  using Step = function_ref<Lanes(Point &, Coordinates, ArrayRef<Lane>)>;
  Lanes slide(Coordinates index, Coordinates more, Lanes total, Step step,
              Step skip = nullptr) const {
    Point loops = kernel;
    llvm::append_range(loops, more);
    return image.owner.fold(
        loops, std::move(total), [&](Coordinates place, ArrayRef<Lane> old) {
          Point from(index);
          Term isInside = Term::truth(true);
          for (auto [axis, stride, dilation] :
               llvm::enumerate(strides, dilations)) {
            Term &at = from[1 + axis];
            if (isTransposed) {
              at = at - pads[2 * axis] - place[axis];
              isInside = isInside & isZero(srem(at, stride));
            }
            at = isTransposed ? sdiv(at, stride)
                              : (at * stride) + (place[axis] * dilation) -
                                    pads[2 * axis];
            isInside = isInside & ult(at, image.sizes[1 + axis]);
          }
          return image.owner.either(
              isInside, [&] { return step(from, place, old); },
              [&] {
                return skip && isInside.isKnown() ? skip(from, place, old)
                                                  : Lanes(old);
              });
        });
  }

  const Tensor &image;
  Point kernel;
  bool isTransposed;
  Point pads, strides, dilations;
  /// Of the result, but with the image's channels.
  Point sizes;
};
} // namespace

static void multiplyMatrices(const TosaOp &tosa) {
  Calculator on = accumulatorOf(tosa);
  Factor a(tosa, 0, 3, 2, on), b(tosa, 1, 3, 3, on);
  const Point &left = a.tensor.sizes, &right = b.tensor.sizes;
  requireSameSizes(tosa.machine, {left[0], left[2]}, {right[0], right[1]});
  tosa.give({left[0], left[1], right[2]}, [=](Coordinates index) {
    return a.tensor.owner.fold(
        a.tensor.sizes[2], {on.constant(0)},
        [&](Coordinates step, ArrayRef<Lane> total) {
          return Lanes{on.add(
              total[0], on.multiply(a.at({index[0], index[1], step[0]}),
                                    b.at({index[0], step[0], index[2]})))};
        })[0];
  });
}

/// The weights have the output's channel first and the input's last. Those of a
/// depthwise one have the input's channel and then a multiple of it last.
static void convolve(const TosaOp &tosa) {
  Machine &machine = tosa.machine;
  size_t axes = integersIn(tosa.op, "stride").size();
  bool isDepthwise = tosa.op->getName().stripDialect().starts_with("depthwise");
  Calculator on = accumulatorOf(tosa), out = unordered(tosa.onResult());
  Factor image(tosa, 0, axes + 2, 3, on), weights(tosa, 1, axes + 2, 4, on);
  const Tensor &biases = tosa.tensor(2, 1);
  Coordinates shape = weights.tensor.sizes;
  Window window(tosa, image.tensor, shape.slice(isDepthwise ? 0 : 1, axes));
  requireSameSizes(machine, image.tensor.sizes.back(),
                   shape[isDepthwise ? axes : axes + 1]);
  Point sizes = window.sizes;
  sizes.back() =
      isDepthwise ? multiplySizes(machine, shape.take_back(2)) : shape.front();
  Term hasOneBias = eq(biases.sizes[0], coordinate(1));
  machine.require(hasOneBias | eq(biases.sizes[0], sizes.back()),
                  "has operands whose sizes do not fit");
  if (!out.scalar.format != !on.scalar.format ||
      !out.scalar.format != !biases.scalars[0].format)
    return tosa.execution.refuse();
  tosa.give(sizes, [=, &biases](Coordinates index) {
    const Term &channel = index.back();
    auto weightAt = [&](Coordinates place) {
      Point weight(place);
      if (isDepthwise)
        weight.append(
            {udiv(channel, shape.back()), urem(channel, shape.back())});
      else
        weight.insert(weight.begin(), channel);
      return weights.at(weight);
    };
    auto add = [&](Point &from, Coordinates place, ArrayRef<Lane> total) {
      from.back() = isDepthwise ? udiv(channel, shape.back()) : place.back();
      return Lanes{
          on.add(total[0], on.multiply(image.at(from), weightAt(place)))};
    };
    // Padding may be left out or be zeros, and an infinite weight tells which.
    auto skip = [&](Point &, Coordinates place, ArrayRef<Lane> total) {
      Lanes kept(total);
      if (on.scalar.format && isOfClass(weightAt(place).bits, *on.scalar.format,
                                        llvm::fcInf | llvm::fcNan)
                                  .isTrue()) {
        on.machine.narrow(Narrowing::Unspecified);
        kept[0].bits.openUp(taint::unknown);
      }
      return kept;
    };
    Lanes sum =
        window.slide(index, isDepthwise ? Coordinates() : shape.take_back(),
                     {on.constant(0)}, add, skip);
    return out.add(
        out.convert(sum[0], on.scalar),
        out.convert(biases.at(select(hasOneBias, coordinate(0), channel))[0],
                    biases.scalars[0]));
  });
}

static void poolMaximum(const TosaOp &tosa) {
  const Tensor &image = tosa.tensor(0, 4);
  Window window(tosa, image, pointOf(integersIn(tosa.op, "kernel")));
  tosa.give(window.sizes, [=, &image, on = tosa.onResult(),
                           greater = extremeOf(tosa, /*isMaximum=*/true)](
                              Coordinates index) {
    // The second lane says whether the first is an element yet.
    return window.slide(
        index, {}, {on.constant(0), Lane{Term::truth(false)}},
        [&](Point &from, Coordinates, ArrayRef<Lane> best) {
          Lane value = image.at(from)[0];
          return Lanes{on.choose(best[1], greater(best[0], value), value),
                       Lane{Term::truth(true)}};
        })[0];
  });
}

/// The specification divides by multiplying with a rounded reciprocal.
static Lane divideByCount(const Calculator &on, const Lane &sum,
                          const Lane &count) {
  Scalar narrow{Scalar::Integer, 32};
  Lane less{count.bits.zext(32) - Term(32, 1)};
  Term digits =
      coordinate(32) -
      applyOp("math.ctlz", on.machine, narrow, less, less).bits.zext(64);
  return applyScale(sum,
                    {udiv(shl(coordinate((1 << 30) + 1), digits), count.bits)},
                    {digits + coordinate(30)}, /*roundsTwice=*/false);
}

static void poolAverage(const TosaOp &tosa) {
  Calculator on = accumulatorOf(tosa), out = tosa.onResult(),
             wide{tosa.machine, {Scalar::Integer, 64}};
  Factor image(tosa, 0, 4, 1, on);
  Window window(tosa, image.tensor, pointOf(integersIn(tosa.op, "kernel")));
  tosa.give(
      window.sizes, [=, zero = tosa.zeroPoint(2, wide)](Coordinates index) {
        Lanes sum =
            window.slide(index, {}, {on.constant(0), wide.constant(0)},
                         [&](Point &from, Coordinates, ArrayRef<Lane> total) {
                           return Lanes{on.add(total[0], image.at(from)),
                                        wide.add(total[1], wide.constant(1))};
                         });
        if (on.scalar.format)
          return out.convert(on.divide(sum[0], on.convert(sum[1], wide.scalar)),
                             on.scalar);
        return clip(wide.add(divideByCount(on, sum[0], sum[1]), zero),
                    out.scalar.width);
      });
}

void addTosaReductions(Table &table) {
  auto by = [](StringRef onIntegers, StringRef onFloats) {
    return [=](const TosaOp &tosa) -> TosaCombiner {
      Calculator on{
          tosa.machine, tosa.onResult().scalar, {.isUnordered = true}};
      return [=](const Lane &a, const Lane &b) {
        return on(on.scalar.format ? onFloats : onIntegers, a, b);
      };
    };
  };
  addReduction(table, "tosa.reduce_all", by("arith.andi", "arith.minimumf"));
  addReduction(table, "tosa.reduce_any", by("arith.ori", "arith.maximumf"));
  addReduction(table, "tosa.reduce_product", by("arith.muli", "arith.mulf"));
  for (bool isMaximum : {false, true})
    addReduction(table, isMaximum ? "tosa.reduce_max" : "tosa.reduce_min",
                 [=](const TosaOp &tosa) { return extremeOf(tosa, isMaximum); })
        .consuming("nan_mode");
  addTosa(table, "tosa.reduce_sum", sumAlongAxis).consuming("axis");
  addTosa(table, "tosa.argmax", findFirstMaximum).consuming("axis nan_mode");
  addTosa(table, "tosa.matmul", multiplyMatrices);
  // `local_bound` only makes the specification's bound on the error tighter.
  addTosa(table,
          "tosa.conv2d tosa.conv3d tosa.depthwise_conv2d tosa.transpose_conv2d",
          convolve)
      .consuming("pad out_pad stride dilation acc_type local_bound");
  addTosa(table, "tosa.max_pool2d", poolMaximum)
      .consuming("kernel stride pad nan_mode");
  addTosa(table, "tosa.avg_pool2d", poolAverage)
      .consuming("kernel stride pad acc_type");
}

} // namespace plumb::semantics
