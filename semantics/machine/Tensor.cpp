#include "semantics/machine/Tensor.h"

#include "semantics/values/Solver.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb::semantics {

/// Up to this many elements or steps are spelled out, and not left for later.
static constexpr int64_t few = 16;

Lanes poisonOf(ArrayRef<Scalar> scalars) {
  return llvm::map_to_vector<4>(scalars, [](const Scalar &scalar) {
    return Lane::poisonOf(scalar.width);
  });
}

Lanes unknownElement(const Twine &name, ArrayRef<Term> index,
                     ArrayRef<Scalar> scalars) {
  Lanes lanes;
  for (const Scalar &scalar : scalars)
    lanes.push_back({Term::apply((name + "." + Twine(lanes.size())).str(),
                                 index, scalar.width)});
  return lanes;
}

/// Unset unless the index and the sizes are numbers. -1 if it is out of bounds.
static std::optional<int64_t> knownPosition(ArrayRef<Term> index,
                                            ArrayRef<Term> sizes) {
  uint64_t position = 0;
  for (auto [at, size] : llvm::zip(index, sizes)) {
    if (!at.isKnown() || !size.isKnown())
      return std::nullopt;
    uint64_t number = at.number().getZExtValue(),
             bound = size.number().getZExtValue();
    if (number >= bound)
      return -1;
    position = (position * bound) + number;
  }
  return position;
}

/// A run that has ended gives garbage, which still has to have the right lanes.
static Lanes computeAt(const Tensor &tensor, ArrayRef<Term> index) {
  Lanes lanes = tensor.compute(index);
  return tensor.owner.run.isRunning() ? lanes : poisonOf(tensor.scalars);
}

Lanes Tensor::at(ArrayRef<Term> index) const {
  constexpr unsigned deepest = 600;
  RunState &run = owner.run;
  llvm::SaveAndRestore deeper(owner.depth, owner.depth + 1);
  if (owner.depth > deepest)
    run.assume(false, Narrowing::Depth);
  std::optional<int64_t> position = knownPosition(index, sizes);
  if (!run.spend(1) || position == -1)
    return poisonOf(scalars);

  // A loop over tiles leaves a long chain of patches.
  const Tensor *top = this;
  for (; top->under; top = top->under)
    if (Term isInside = top->box->contains(index);
        !isInside.isFalse() || !run.spend(1))
      return owner.either(
          isInside, [&] { return computeAt(*top, index); },
          [&] { return top->under->at(index); });
  if (!top->memo)
    return computeAt(*top, index);

  Memo &known = *top->memo;
  std::vector<Z3_ast> terms;
  if (!position)
    llvm::append_range(terms, llvm::map_range(index, std::mem_fn(&Term::ast)));
  // An element never depends on its own tensor, so the entry stays in place.
  size_t &end = position ? known.byPosition[*position] : known.byTerms[terms];
  if (end == 0) {
    llvm::append_range(known.lanes, computeAt(*top, index));
    end = known.lanes.size();
  }
  return Lanes(ArrayRef(known.lanes).take_front(end).take_back(scalars.size()));
}

Tensor &Tensors::view(Point sizes, Scalars scalars, Compute compute) {
  for (const Term &size : sizes)
    run.specifiedIf(~size.isNegative());
  if (!run.isRunning())
    llvm::fill(sizes, coordinate(0));
  int64_t count = countOf(sizes).value_or(0);
  run.assume(count < mostBytes, Narrowing::HugeObject);
  largest = std::max(largest, count);
  // The steps stand for the memory that it takes.
  run.spend(16);
  return all.emplace_back(Tensor{*this,
                                 {APInt(64, all.size() + 1)},
                                 std::move(sizes),
                                 SmallVector<Scalar, 2>(scalars),
                                 std::move(compute)});
}

const Tensor &Tensors::computed(Point sizes, Scalars scalars, Compute compute,
                                bool isTotal) {
  if (run.bytecode && countOf(sizes).value_or(mostBytes) > few)
    return stored(sizes, scalars, compute);
  Tensor &lazy = view(std::move(sizes), scalars, std::move(compute));
  // A loop that carries a small tensor would otherwise nest without bound.
  if (isTotal &&
      (run.world.inputs.hasVariables() || countOf(lazy.sizes) > few)) {
    lazy.memo = std::make_unique<Tensor::Memo>();
    return lazy;
  }
  llvm::SaveAndRestore unordered(run.parallelDepth, run.parallelDepth + 1);
  return listed(lazy.sizes, scalars, elementsOf(lazy));
}

const Tensor &Tensors::table(const Point &sizes, Scalars scalars,
                             std::string name,
                             std::function<Lanes(int64_t)> read) {
  if (run.bytecode)
    return tableInArray(sizes, scalars, /*isConstant=*/!name.empty(),
                        std::move(read));
  constexpr int64_t mostChosen = 256;
  Tensor &made = view(sizes, scalars, nullptr);
  made.compute = [this, &made, name = std::move(name),
                  read = std::move(read)](ArrayRef<Term> index) {
    if (std::optional<int64_t> position = knownPosition(index, made.sizes))
      return read(*position);
    int64_t count = countOf(made.sizes).value_or(mostBytes);
    if (count > mostChosen && !name.empty())
      return unknownElement(name, index, made.scalars);
    run.assume(count <= mostChosen, Narrowing::VariableAddress);
    if (count == 0 || !run.spend(count))
      return poisonOf(made.scalars);
    Term position = linearize(index, made.sizes);
    Lanes element = read(0);
    for (int64_t other = 1; other < count; ++other)
      element = either(
          eq(position, coordinate(other)), [&] { return read(other); },
          [&] { return element; });
    return element;
  };
  return made;
}

const Tensor &Tensors::listed(const Point &sizes, Scalars scalars,
                              ArrayRef<Lane> elements) {
  return table(sizes, scalars, "",
               [lanes = elements.vec(), count = scalars.size()](int64_t at) {
                 return Lanes(ArrayRef(lanes).slice(at * count, count));
               });
}

const Tensor &Tensors::unwritten(const Point &sizes, Scalars scalars) {
  Tensor &made = view(sizes, scalars, nullptr);
  made.compute = [this, &made,
                  number = ++unwrittenCount](ArrayRef<Term> index) {
    std::optional<int64_t> position = knownPosition(index, made.sizes);
    Lanes lanes;
    if (run.bytecode) {
      for (const Scalar &scalar : made.scalars)
        lanes.push_back(
            run.bytecode->constant(RunState::garbageForBytecode(scalar)));
      return lanes;
    }
    if (position && !run.world.inputs.isGeneral) {
      for (const Scalar &scalar : made.scalars)
        lanes.push_back({run.choose(
            taint::unwritten, keyOf(*position, lanes.size()), scalar.width)});
      return lanes;
    }
    // The unknown function stands for all that the output's tensor may hold.
    lanes = unknownElement("unwritten" + Twine(number), index, made.scalars);
    run.hasChosen = true;
    if (!run.isOutput())
      for (Lane &lane : lanes)
        lane.bits =
            Term(run.options.mirrorsOutput ? lane.bits : lane.bits.like(0))
                .openUp(taint::unwritten);
    return lanes;
  };
  return made;
}

const Tensor &Tensors::patched(const Tensor &under, Box box, Compute compute) {
  Tensor &made = view(under.sizes, under.scalars, std::move(compute));
  made.under = &under;
  made.box = std::make_unique<Box>(std::move(box));
  return made;
}

const Tensor &Tensors::patched(const Tensor &under,
                               std::map<int64_t, Lanes> elements) {
  Shape low(under.rank(), elements.empty() ? 0 : INT64_MAX),
      high(under.rank(), 0);
  for (int64_t position : llvm::make_first_range(elements))
    for (auto [at, least, most] :
         llvm::zip(numbersOf(delinearize(coordinate(position), under.sizes)),
                   low, high)) {
      least = std::min(least, at);
      most = std::max(most, at);
    }
  Box box{pointOf(low), {}, Point(under.rank(), coordinate(1))};
  for (auto [least, most] : llvm::zip(low, high))
    box.sizes.push_back(coordinate(most - least + 1));
  return patched(
      under, std::move(box),
      [this, &under, elements = std::move(elements)](ArrayRef<Term> index) {
        if (std::optional<int64_t> position =
                knownPosition(index, under.sizes)) {
          auto found = elements.find(*position);
          return found == elements.end() ? under.at(index) : found->second;
        }
        Term position = linearize(index, under.sizes);
        Lanes element = under.at(index);
        for (const auto &entry : elements)
          element = either(
              eq(position, coordinate(entry.first)),
              [&] { return entry.second; }, [&] { return element; });
        return element;
      });
}

Tensors::Scalars Tensors::scalarsOf(Type type) const {
  auto shaped = dyn_cast<ShapedType>(type);
  // A shape of TOSA is a list of indices.
  return run.layout
      .formOf(shaped ? shaped.getElementType()
                     : IndexType::get(type.getContext()))
      ->lanes;
}

const Tensor &Tensors::allPoison(Type type) {
  auto ranked = dyn_cast<RankedTensorType>(type);
  run.specifiedIf(ranked && ranked.hasStaticShape());
  Scalars scalars = scalarsOf(type);
  return view(pointOf(ranked ? ranked.getShape() : ArrayRef<int64_t>()),
              scalars, [=](ArrayRef<Term>) { return poisonOf(scalars); });
}

Lane Tensors::undefined(std::string reason) {
  faults[all.size()] = std::move(reason);
  return view({}, {}, nullptr).handle;
}

const Tensor &Tensors::find(const Lane &handle, Type type) {
  if (run.branch(handle.poison))
    return allPoison(type);
  uint64_t number = run.numberOf({handle.bits}) - 1;
  if (auto fault = faults.find(number);
      fault != faults.end() && run.isRunning()) {
    run.stop(Ending::Undefined);
    run.reason = fault->second;
  }
  auto ranked = dyn_cast<RankedTensorType>(type);
  // A cast of a conversion that is under way may have changed the type.
  if (number >= all.size() || !areAlike(all[number].scalars, scalarsOf(type)) ||
      (ranked && std::cmp_not_equal(ranked.getRank(), all[number].rank())))
    run.stop(Ending::NoSemantics, "a tensor of another type");
  return run.isRunning() ? all[number] : allPoison(type);
}

Lane Tensors::handleOf(const Tensor &tensor, Type type) {
  auto ranked = dyn_cast<RankedTensorType>(type);
  if (!ranked)
    return tensor.handle;
  Point sizes = pointOf(ranked.getShape());
  for (auto [size, wanted, actual] :
       llvm::zip(sizes, ranked.getShape(), tensor.sizes))
    if (ShapedType::isDynamic(wanted))
      size = actual;
  Term fits = areEqual(sizes, tensor.sizes);
  run.require(fits, "gives a tensor that does not have the sizes of its type");
  if (fits.isKnown())
    return tensor.handle;
  return view(sizes, tensor.scalars,
              [&tensor](ArrayRef<Term> index) { return tensor.at(index); })
      .handle;
}

Lanes Tensors::elementsOf(const Tensor &tensor) {
  Lanes lanes;
  forEach(tensor.sizes,
          [&](ArrayRef<Term> index) { lanes.append(tensor.at(index)); });
  return lanes;
}

Lanes Tensors::either(const Term &condition, function_ref<Lanes()> yes,
                      function_ref<Lanes()> no) {
  if (condition.isKnown())
    return condition.isTrue() ? yes() : no();
  Lanes lanes = yes();
  for (auto [lane, other] : llvm::zip(lanes, no()))
    lane = run.select(condition, lane, other);
  return lanes;
}

Lanes Tensors::fold(ArrayRef<Term> sizes, Lanes total, Step step) {
  if (run.world.inputs.isGeneral && countOf(sizes).value_or(mostBytes) > few)
    return foldAbstractly(sizes, std::move(total), step);
  if (run.bytecode && countOf(sizes).value_or(mostBytes) > 1)
    return foldInLoops(sizes, {}, total, step);
  forEach(sizes, [&](ArrayRef<Term> index) { total = step(index, total); });
  return total;
}

/// Two folds are the same function of their sizes and their start if their
/// steps are the same term. So that term names an unknown function.
Lanes Tensors::foldAbstractly(ArrayRef<Term> sizes, Lanes total, Step step) {
  llvm::SaveAndRestore deeper(foldDepth, foldDepth + 1);
  Key key = keyOf(keyOf("fold"), foldDepth);
  Point index, arguments(sizes);
  while (index.size() < sizes.size())
    index.push_back(Term::variable(64, key++));
  Lanes before;
  for (const Lane &lane : total) {
    before.push_back({Term::variable(lane.bits.width(), key++)});
    arguments.append({lane.bits, lane.poison});
  }
  Lanes after = step(index, before);
  bool mayBePoison =
      llvm::any_of(llvm::concat<Lane>(total, after),
                   [](const Lane &lane) { return !lane.poison.isFalse(); });
  if (mayBePoison) {
    for (Lane &lane : before)
      lane.poison = Term::variable(1, key++);
    after = step(index, before);
  }
  std::vector<const void *> identity{index.front().ast()};
  for (const Lane &lane : after)
    for (const Term *term : {&lane.bits, &lane.poison})
      identity.push_back(simplify(*term).ast());
  std::string name = run.world.nameOf(std::move(identity));
  for (auto [number, lane] : llvm::enumerate(total)) {
    std::string own = name + "." + std::to_string(number);
    lane = {Term::apply(own, arguments, lane.bits.width()),
            mayBePoison ? Term::apply(own + ".poison", arguments, 1) : Term()};
    for (const Lane &part : after)
      lane.bits.dependOn(part.bits);
  }
  return total;
}

} // namespace plumb::semantics
