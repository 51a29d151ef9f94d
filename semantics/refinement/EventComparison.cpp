#include "semantics/refinement/EventComparison.h"

#include "semantics/refinement/LaneRefinement.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb::semantics {
using llvm::formatv;

void EventComparison::note(const Term &condition,
                           function_ref<Witness()> describe) {
  bool hasVariables = input.world.inputs.hasVariables();
  if (isLenient && !hasVariables) {
    isUndecided |= condition.isTrue();
    return;
  }
  if (condition.isTrue() && !differs.isTrue() && !hasVariables)
    witness = describe();
  differs |= condition;
}

const Buffer &EventComparison::bufferOf(ObjectId object, bool isOutput) {
  const Event &own = *(isOutput ? now : old), &other = *(isOutput ? old : now);
  if (auto found = own.memory.find(object); found != own.memory.end())
    return found->second;
  auto found = other.memory.find(object);
  if (!isOutside(object) || found == other.memory.end())
    return *(isOutput ? output : input).memory.find(object);
  // A run that has not used an object has left it as it was.
  Buffer &fresh = untouched.try_emplace(object, found->second).first->second;
  fresh.cells.byOffset.clear();
  fresh.isLive = true;
  return fresh;
}

Witness EventComparison::describeValues(size_t lane) {
  if (isEnd())
    return {.before = spellValues(input, *old, lane),
            .after = spellValues(output, *now, lane)};
  return {.subject = Witness::Calls,
          .detail = formatv("call #{0}", index + 1),
          .before = {spellCall(input, *old, lane)},
          .after = {spellCall(output, *now, lane)}};
}

Witness EventComparison::focusOn(size_t port, Witness found) const {
  constexpr size_t mostShown = 8;
  size_t ports = found.before.size(), results = ports - input.shown.size();
  if (!isEnd() || ports != found.after.size() ||
      (input.shown.empty() && ports <= (input.cycle == 0 ? mostShown : 1)))
    return found;
  found.before = {found.before[port]};
  found.after = {found.after[port]};
  found.conditions.push_back(
      port < results ? formatv("that is result #{0}", port).str()
                     : "that is what goes into " +
                           std::next(input.shown.begin(),
                                     static_cast<ptrdiff_t>(port - results))
                               ->first);
  return found;
}

void EventComparison::noteHandover(const Twine &before, const Twine &after) {
  note(Term::truth(true), [&] {
    std::string where =
        isEnd() ? "" : formatv(" to its call #{0}", index + 1).str();
    return Witness{
        .subject = Witness::Behaviour,
        .before =
            {((isEnd() ? "returned " : "passed ") + before + where).str()},
        .after = {((isEnd() ? "returns " : "passes ") + after).str()}};
  });
}

void EventComparison::compareLanes(const Lane &before, const Lane &after,
                                   const Scalar &scalar,
                                   function_ref<Witness()> describe) {
  auto describeKind = [&] {
    Witness found = describe();
    found.kind = after.poison.isTrue() ? Witness::Poison : Witness::Value;
    return found;
  };
  if (before.poison.isTrue())
    return;
  if (scalar.kind == Scalar::Pointer && before.provenance.object != 0)
    return comparePointers(before, after, describeKind);
  Lane seen{input.memory.toInteger(before), before.poison},
      other{output.memory.toInteger(after), after.poison};
  Term condition = semantics::differs(seen, other, scalar, output);
  // Nothing says whether a memref that was never written holds poison.
  if (condition.isTrue() && other.poison.isTrue() &&
      seen.bits.has(taint::unwritten))
    output.narrow(Narrowing::Unspecified);
  else if (std::optional<double> tolerance =
               input.program.pairing.target.tolerance;
           tolerance && scalar.format && condition.isTrue() &&
           !input.world.inputs.hasVariables()) {
    std::optional<bool> isClose =
        isWithinTolerance(seen, other, scalar, *tolerance);
    output.narrow(Narrowing::Tolerance);
    isUndecided |= !isClose;
    note(Term::truth(isClose == false), describeKind);
  } else if (condition.isTrue() && !input.world.inputs.hasVariables() &&
             isWithinErrorBound(seen, other, scalar))
    output.narrow(Narrowing::Rounding);
  else if (condition.isTrue() && !input.world.inputs.hasVariables() &&
           mayAgreeOtherwise(seen, other, scalar))
    isUndecided = true;
  else if (!condition.isFalse())
    note(condition, describeKind);
}

bool EventComparison::matchObjects(Address before, Address after,
                                   bool mayCopy) {
  const Buffer &one = bufferOf(before.object(), false);
  // A caller can do nothing with what the input has freed.
  if (!one.isLive)
    return false;
  auto mismatch = [&](const std::string &found) {
    // `realloc` may or may not keep its buffer.
    if (one.isReallocated)
      output.narrow(Narrowing::Picks);
    else
      noteHandover(spellObject(input, before.object()), found);
    return one.isReallocated;
  };
  if (after.object() == 0) {
    noteHandover(spellObject(input, before.object()), "a pointer to no object");
    return false;
  }
  const Buffer &other = bufferOf(after.object(), true);
  if (!other.isLive) {
    noteHandover(spellObject(input, before.object()),
                 other.kind == Buffer::Stack ? "a buffer on its stack"
                                             : "a buffer that it has freed");
    return false;
  }

  auto partner = partners.find(before.object());
  bool isFresh =
      !isOutside(after.object()) && !matched.contains(after.object());
  if (isOutside(before.object())
          ? before.object() == after.object()
          : partner != partners.end() &&
                partner->second.object() == after.object())
    return true;
  if (one.kind == Buffer::Constant &&
      (other.kind == Buffer::Constant || !isEnd()))
    return true;
  if (!isOutside(before.object()) && one.kind != Buffer::Constant &&
      partner == partners.end() && isFresh && other.kind != Buffer::Constant &&
      (!isEnd() || one.kind == other.kind)) {
    // An output that has read the address may have aligned it by itself.
    // A deallocation pass returns a copy where it cannot tell who owns a
    // buffer.
    if (other.alignment < one.alignment &&
        input.program.pairing.target.freesAll)
      output.narrow(Narrowing::CopyForBuffer);
    else if (other.alignment < one.alignment && !other.isExposed)
      noteHandover(
          formatv("a buffer that is aligned to {0} bytes", one.alignment),
          formatv("one that is aligned to {0}", other.alignment));
    partners[before.object()] = after + -before.offset;
    matched.insert(after.object());
    return true;
  }
  // Deallocation passes copy a buffer that the caller could not free.
  if (mayCopy && isEnd() && isFresh && other.kind == Buffer::Heap) {
    output.narrow(Narrowing::CopyForBuffer);
    matched.insert(after.object());
    return true;
  }
  return mismatch(isOutside(after.object()) || isFresh
                      ? spellObject(output, after.object())
                      : "one that it hands out twice");
}

void EventComparison::comparePointers(const Lane &before, const Lane &after,
                                      function_ref<Witness()> describe) {
  Term isDefined = ~before.poison.untainted();
  note(isDefined & after.poison.untainted(), describe);
  if (after.poison.isTrue())
    return;
  Term here = input.memory.offsetOf(before),
       there = output.memory.offsetOf(after);
  ObjectId object = before.provenance.object;
  if (!isOutside(object) && !(here.isKnown() && there.isKnown()))
    return output.narrow(Narrowing::VariableAddress);
  Address one{before.provenance, here.number().getSExtValue()},
      other{after.provenance, there.number().getSExtValue()};
  if (old->kind == Event::Effect && !isOutside(object) &&
      !partners.contains(object))
    return note(Term::truth(other.object() == 0 || isOutside(other.object())),
                describe);
  if (!matchObjects(one, other, /*mayCopy=*/false))
    return;
  auto partner = partners.find(object);
  int64_t shift = partner != partners.end() ? partner->second.offset
                  : isOutside(object)       ? 0
                                            : other.offset - one.offset;
  compareLanes({here + Term(64, shift), before.poison}, {there},
               {Scalar::Integer, 64}, describe);
  if (isOutside(object) || old->kind == Event::Effect ||
      !visited.insert({object, other.object()}).second)
    return;
  int64_t bytes = bufferOf(object, false).bytes;
  if (!isOutside(other.object()) &&
      (shift < 0 || shift + bytes > bufferOf(other.object(), true).bytes))
    return noteHandover(formatv("a pointer into {0} bytes", bytes),
                        "a pointer into fewer");
  pending.push_back({{{one.provenance}},
                     {{other.provenance, shift}},
                     spellObject(input, object)});
}

static bool haveSameStrides(const Strided &a, const Strided &b) {
  return llvm::all_of(llvm::zip(a.sizes, a.strides, b.strides),
                      [](auto dimension) {
                        return std::get<0>(dimension) <= 1 ||
                               std::get<1>(dimension) == std::get<2>(dimension);
                      });
}

static std::string spellShape(const Strided &view) {
  return "a memref of size " + spellPoint(pointOf(view.sizes));
}

bool EventComparison::compareSizes(const TensorSample &before,
                                   const Observation &after) {
  Term differ = after.tensor ? ~areEqual(before.sizes, after.tensor->sizes)
                             : Term::truth(true);
  if (input.world.inputs.hasVariables())
    differs |= differ;
  else if (differ.isTrue())
    noteHandover("a tensor of size " + spellPoint(before.sizes),
                 after.tensor ? "one of size " + spellPoint(after.tensor->sizes)
                              : "poison");
  return !differ.isTrue();
}

void EventComparison::compareMemRefs(const Observation &before,
                                     const Observation &after) {
  const Strided &one = *before.memref;
  if (one.start.object() == 0)
    return;
  if (!after.memref)
    return note(Term::truth(true), [&] {
      Witness found = describeValues(0);
      found.kind = Witness::Poison;
      return found;
    });
  const Strided &other = *after.memref;
  bool isFlat = one.sizes.size() != other.sizes.size() ||
                one.element->bytes != other.element->bytes;
  if (isFlat ? countElements(one) * one.element->bytes !=
                   countElements(other) * other.element->bytes
             : one.sizes != other.sizes)
    return noteHandover(spellShape(one), spellShape(other));
  auto describe = [&](size_t lane) { return describeValues(lane); };
  if (countElements(one) == 0 && (before.isByValue || !before.isFreeable))
    return;
  if (before.isByValue) {
    if (other.start.object() == 0 ||
        !bufferOf(other.start.object(), true).isLive)
      return noteHandover("a memref", "freed memory");
    return compareElements(one, other, describe);
  }
  if (!matchObjects(one.start, other.start, /*mayCopy=*/true))
    return;

  const Buffer &buffer = bufferOf(one.start.object(), false);
  auto partner = partners.find(one.start.object());
  bool isSameObject = one.start.object() == other.start.object() &&
                      isOutside(one.start.object());
  if (!isSameObject)
    compareElements(one, other, describe);
  if (isSameObject || (partner != partners.end() &&
                       partner->second.object() == other.start.object())) {
    if (other.start.offset !=
            one.start.offset + (isSameObject ? 0 : partner->second.offset) ||
        (isSameObject && !haveSameStrides(one, other)))
      noteHandover("a view of " + spellObject(input, one.start.object()),
                   "one of other elements");
  }
  if (isEnd() && buffer.kind == Buffer::Heap && before.isFreeable &&
      !after.isFreeable)
    noteHandover("a buffer that its caller can free", "one that it cannot");
  if (isEnd() || isOutside(one.start.object()) ||
      buffer.kind == Buffer::Constant)
    return;
  // A declaration writes to the same bytes in both runs, and not the same
  // elements.
  isLenient |= !haveSameStrides(one, other);
  if (countElements(one) * one.element->bytes != buffer.bytes || isLenient)
    output.narrow(Narrowing::PartOfBuffer);
  exposed.insert_or_assign(
      one.start.object(),
      Exposure{one, other, spellObject(input, one.start.object())});
}

static bool isDense(const Strided &view) {
  int64_t dense = 1;
  for (auto [size, stride] :
       llvm::reverse(llvm::zip(view.sizes, view.strides))) {
    if ((size > 1 && stride != dense) || llvm::MulOverflow(dense, size, dense))
      return false;
  }
  return true;
}

void EventComparison::compareElements(
    const Strided &before, const Strided &after,
    function_ref<Witness(size_t lane)> describe) {
  const Form &element = *before.element;
  int64_t count = countElements(before),
          run = isDense(before) && isDense(after) ? count : 1;
  for (int64_t first = 0; first < count && !differs.isTrue() && spend(1);
       first += run)
    compareRange(
        {{before.start.provenance, offsetOfElement(before, first)},
         {after.start.provenance, offsetOfElement(after, first)},
         0,
         run * element.bytes,
         &element},
        [&](int64_t offset, const Scalar &scalar, const Lane &, const Lane &) {
          return describe(
              ((first + (offset / element.bytes)) * element.lanes.size()) +
              (&scalar - element.lanes.begin()));
        });
}

bool EventComparison::spend(uint64_t steps) {
  // An element of a formula costs far more than a number does.
  const uint64_t mostSteps =
      input.world.inputs.hasVariables() ? 1 << 13 : 1 << 21;
  spent += steps;
  isTooLarge |= spent > mostSteps;
  return !isTooLarge;
}

void EventComparison::compareRange(const Range &range, Describe describe) {
  const Buffer &one = bufferOf(range.before.object(), false),
               &other = bufferOf(range.after.object(), true);
  auto compareAt = [&](int64_t offset, const Scalar &scalar) {
    Lane before = input.memory.peek(range.before.object(), one,
                                    range.before.offset + offset, scalar),
         after = output.memory.peek(range.after.object(), other,
                                    range.after.offset + offset, scalar);
    compareLanes(before, after, scalar,
                 [&] { return describe(offset, scalar, before, after); });
  };
  int64_t size = range.element ? range.element->bytes : 1;
  auto compareElement = [&](int64_t number) {
    for (const Scalar &scalar :
         range.element ? ArrayRef(range.element->lanes) : byteScalar)
      compareAt((number * size) + scalar.offset, scalar);
  };
  if (one.array || other.array)
    return compareWords(range, compareElement);
  // Where neither run has written, the two agree if they began alike, or if the
  // input allows anything there.
  bool beganAlike = !one.image || (one.image == other.image &&
                                   range.before.offset - one.anchor ==
                                       range.after.offset - other.anchor);
  std::set<int64_t> written;
  for (bool isOutput : {false, true}) {
    const Cells &cells = (isOutput ? other : one).cells;
    int64_t start = (isOutput ? range.after : range.before).offset;
    for (auto cell = cells.firstFrom(start + range.low);
         cell != cells.byOffset.end() && cell->first < start + range.high;
         ++cell) {
      int64_t offset = cell->first - start,
              end = offset + cell->second.scalar.bytes();
      if (!range.element && !isOutput)
        compareAt(offset, cell->second.scalar);
      else
        for (int64_t number =
                 llvm::divideFloorSigned(std::max(offset, range.low), size);
             number * size < std::min(end, range.high); ++number)
          written.insert(number);
    }
  }
  auto isLeft = [&](int64_t number) {
    return range.element ||
           !one.cells.overlaps(range.before.offset + number, 1);
  };
  if (beganAlike) {
    for (int64_t number : written)
      if (isLeft(number) && !differs.isTrue())
        compareElement(number);
    return;
  }
  for (int64_t number = llvm::divideFloorSigned(range.low, size);
       number * size < range.high && !differs.isTrue() && spend(2); ++number)
    if (isLeft(number))
      compareElement(number);
}

void EventComparison::compareMemory(const Range &range,
                                    const std::string &name) {
  compareRange(range, [&](int64_t offset, const Scalar &scalar,
                          const Lane &before, const Lane &after) {
    return Witness{
        .subject = isEnd() ? Witness::Memory : Witness::MemoryAtCall,
        .detail = formatv(
            "{0} {1} of {2}{3}", range.element ? "element" : "byte",
            range.element
                ? llvm::divideFloorSigned(offset, range.element->bytes)
                : offset,
            name, isEnd() ? "" : formatv(" at its call #{0}", index + 1).str()),
        .before = {spell(input, before, scalar)},
        .after = {spell(output, after, scalar)}};
  });
}

void EventComparison::compareExposure(const Exposure &exposure) {
  const Strided &one = exposure.before;
  if (!one.element)
    return compareMemory({one.start, exposure.after.start, 0,
                          bufferOf(one.start.object(), false).bytes, nullptr},
                         exposure.name);
  compareElements(one, exposure.after, [&](size_t lane) {
    auto contents = [&](Machine &machine, const Event &event,
                        const Strided &view) {
      return spellValues(machine,
                         {.kind = Event::End,
                          .values = {{.isList = true, .memref = view}},
                          .memory = event.memory},
                         lane);
    };
    return Witness{
        .subject = Witness::MemoryAtCall,
        .detail = formatv("{0} at its call #{1}", exposure.name, index + 1),
        .before = contents(input, *old, one),
        .after = contents(output, *now, exposure.after)};
  });
}

void EventComparison::compareOutside(ObjectId object) {
  const OutsideObject &given = input.world[object];
  const Buffer &one = bufferOf(object, false), &other = bufferOf(object, true);
  if (given.isTensor)
    return;
  // To write back what was there is wrong if the caller has passed a constant.
  for (const auto &[offset, cell] : other.cells.byOffset)
    if (!one.cells.overlaps(offset, cell.scalar.bytes()))
      output.narrow(Narrowing::Writable);
  if (one.isLive && other.isLive)
    return compareMemory({{{object}},
                          {{object}},
                          one.image == other.image ? -mostBytes : given.low,
                          one.image == other.image ? mostBytes : given.high,
                          given.element},
                         given.name);
  if (given.isHandedOver && one.isLive)
    return output.narrow(Narrowing::OwnedResult);
  if (one.isReallocated && other.isLive)
    return output.narrow(Narrowing::Picks);
  note(Term::truth(one.isLive != other.isLive), [&] {
    return Witness{.subject = Witness::Behaviour,
                   .before = {one.isLive ? "left " + given.name + " allocated"
                                         : "freed " + given.name},
                   .after = {one.isLive ? "frees it" : "does not"}};
  });
}

void EventComparison::compareLeaks() {
  const Target &target = input.program.pairing.target;
  if (!target.freesAll && !(target.keepsFreeing && input.memory.hasFreed &&
                            !input.memory.findLeak(*old)))
    return;
  if (const Buffer *leak = output.memory.findLeak(*now))
    note(Term::truth(true), [&] {
      return Witness{
          .kind = Witness::Leak,
          .subject = Witness::Behaviour,
          .before = {"returned"},
          .after = {formatv("leaves a buffer from '{0}' that nothing frees",
                            leak->maker->getName())}};
    });
}

void EventComparison::compare(size_t at) {
  index = at;
  old = &input.events[index];
  now = &output.events[index];
  untouched.clear();
  visited.clear();
  std::map<ObjectId, Exposure> earlier = exposed;
  for (auto [value, before, after] :
       llvm::enumerate(old->values, now->values)) {
    if (before.memref)
      compareMemRefs(before, after);
    if (before.tensor && !compareSizes(*before.tensor, after))
      continue;
    if (before.tensor && input.world.inputs.isCompiled())
      compareArrays(value);
    for (size_t lane = 0;
         lane < std::min(before.lanes.size(), after.lanes.size()); ++lane)
      if (before.scalars[lane].width != after.scalars[lane].width)
        note(Term::truth(true), [&] { return describeValues(lane); });
      else
        compareLanes(
            before.lanes[lane], after.lanes[lane], before.scalars[lane],
            [&, port = value] { return focusOn(port, describeValues(lane)); });
  }
  if (old->kind == Event::Effect)
    return;

  std::set<ObjectId> outside;
  for (const Event *event : {old, now})
    for (ObjectId object : llvm::make_first_range(event->memory))
      if (isOutside(object))
        outside.insert(object);
  for (ObjectId object : outside)
    compareOutside(object);
  for (const auto &[object, exposure] : earlier) {
    const Buffer &one = bufferOf(object, false),
                 &other = bufferOf(exposure.after.start.object(), true);
    // Deallocation passes take it that a declaration keeps no pointer.
    if (one.isLive && other.isLive && !isEnd())
      compareExposure(exposure);
    else if (one.isLive &&
             !visited.contains({object, exposure.after.start.object()}) &&
             !(other.isLive && one.cells.byOffset.empty() &&
               other.cells.byOffset.empty()))
      output.narrow(Narrowing::PartOfBuffer);
  }
  if (isEnd())
    compareLeaks();
  while (!pending.empty()) {
    Exposure next = pending.pop_back_val();
    compareExposure(next);
    if (!isEnd() &&
        bufferOf(next.before.start.object(), false).kind != Buffer::Constant)
      exposed.insert_or_assign(next.before.start.object(), next);
  }
}

} // namespace plumb::semantics
