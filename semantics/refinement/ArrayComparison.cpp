// The part of `EventComparison` for runs as bytecode. Most words are the same,
// and only the rest are looked at as lanes.
#include "semantics/refinement/EventComparison.h"
#include "semantics/refinement/Spelling.h"

namespace plumb::semantics {

/// Null if it is not there.
static const Word *wordAt(const Array *array, int64_t position) {
  return array && position >= 0 && position < std::ssize(array->words)
             ? &array->words[position]
             : nullptr;
}

static bool agree(const Word *one, const Word *other) {
  return one && other && one->bits == other->bits &&
         (other->taint & Word::open) == 0;
}

void EventComparison::compareArrays(size_t value) {
  const Observation &before = old->values[value];
  const TensorSample &one = *before.tensor, &other = *now->values[value].tensor;
  if (one.indices.empty())
    return;
  ArrayRef<Scalar> scalars =
      ArrayRef(before.scalars)
          .take_front(before.scalars.size() / one.indices.size());
  int64_t count = std::ssize(scalars);
  forEachIndex(
      input.tensors.numbersOf(one.sizes), [&](ArrayRef<int64_t> index) {
        auto firstOf = [&](const TensorSample &sample) {
          int64_t position = sample.offset;
          for (auto [at, stride] : llvm::zip(index, sample.strides))
            position += at * stride;
          return position * count;
        };
        auto laneOf = [&](const TensorSample &sample, int64_t lane) {
          const Word *word = wordAt(sample.array, firstOf(sample) + lane);
          return word ? word->lane(scalars[lane])
                      : RunState::garbageForBytecode(scalars[lane]);
        };
        auto spellAt = [&](Machine &machine, const Event &event) {
          Event shown = event;
          Observation &seen = shown.values[value];
          seen.tensor->indices = {pointOf(index)};
          seen.lanes =
              llvm::map_to_vector<4>(llvm::seq(count), [&](int64_t lane) {
                return laneOf(*seen.tensor, lane);
              });
          return spellValues(machine, shown);
        };
        for (int64_t lane : llvm::seq(count))
          if (!agree(wordAt(one.array, firstOf(one) + lane),
                     wordAt(other.array, firstOf(other) + lane)))
            compareLanes(laneOf(one, lane), laneOf(other, lane), scalars[lane],
                         [&] {
                           return Witness{.before = spellAt(input, *old),
                                          .after = spellAt(output, *now)};
                         });
        return !differs.isTrue();
      });
}

void EventComparison::compareWords(const Range &range,
                                   function_ref<void(int64_t)> compareElement) {
  const Buffer &one = bufferOf(range.before.object(), false),
               &other = bufferOf(range.after.object(), true),
               &either = one.array ? one : other;
  auto isWritten = [](const Buffer &buffer) {
    return buffer.array && buffer.array->isWritten;
  };
  if (range.before.object() == range.after.object() &&
      isOutside(range.before.object()) && !isWritten(one) && !isWritten(other))
    return;
  int64_t size = either.element->bytes,
          lanes = std::ssize(either.element->lanes),
          start = (one.array ? range.before : range.after).offset,
          end = std::min(range.high,
                         (std::ssize(either.array->words) / lanes * size) -
                             start);
  if (!range.element || range.element->bytes != size) {
    isTooLarge = true;
    return;
  }
  for (int64_t number = std::max(range.low, -start) / size;
       number * size < end && !differs.isTrue(); ++number) {
    auto wordOf = [&](const Buffer &buffer, Address address) {
      return wordAt(buffer.array, ((address.offset / size) + number) * lanes);
    };
    if (lanes != 1 ||
        !agree(wordOf(one, range.before), wordOf(other, range.after)))
      compareElement(number);
  }
}

} // namespace plumb::semantics
