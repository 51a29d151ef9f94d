// Loads, stores and races in bytecode.
#include "semantics/bytecode/Bytecode.h"

namespace plumb::semantics {

/// A `Place`, with words for its terms.
struct Bytecode::Access {
  struct Axis {
    const Word *index, *size, *stride;
  };

  /// Null if it is out of bounds. `taint` gains that of the address.
  Word *find(Taint &taint) const {
    uint64_t position = offset->bits;
    bool isInside = true;
    taint = offset->taint;
    for (const Axis &axis : axes) {
      isInside &= axis.index->bits < axis.size->bits;
      position += axis.index->bits * axis.stride->bits;
      taint |= axis.index->taint;
    }
    position *= lanes;
    return isInside && position < array.words.size() ? &array.words[position]
                                                     : nullptr;
  }

  /// For a place that is out of bounds, or tainted. Returns whether the run
  /// goes on.
  bool allows(const Word *found, Taint taint) const {
    bool isCertain = Word{.taint = taint}.isCertain();
    if (!outOfBounds || (found && isCertain))
      return true;
    outOfBounds(isCertain);
    return false;
  }

  Array &array;
  const Word *offset;
  size_t lanes;
  Failure outOfBounds;
  SmallVector<Axis, 4> axes = {};
};

Bytecode::Access &Bytecode::prepare(const Place &place, size_t lanes) {
  Access &access = *accesses.emplace_back(std::make_shared<Access>(
      Access{place.array, wordOf(place.offset), lanes, place.outOfBounds}));
  for (auto [index, size, stride] :
       llvm::zip(place.index, place.sizes, place.strides))
    access.axes.push_back({wordOf(index), wordOf(size), wordOf(stride)});
  return access;
}

Array &Bytecode::allocate(const Term &count, Word content) {
  Array &array = arrays.emplace_back();
  array.scope = current;
  expectedWords += std::min(count.number().getZExtValue(), mostWords + 1);
  add([this, &array, content, word = wordOf(count)] {
    allocatedWords += word->bits - array.words.size();
    if (word->bits > mostWords || allocatedWords > mostWords)
      return false;
    array.words.assign(word->bits, content);
    array.times.clear();
    return spend(word->bits / 4);
  });
  return array;
}

Array &Bytecode::preset(int64_t count, std::function<Word(int64_t)> make) {
  Array &array = arrays.emplace_back();
  expectedWords += count;
  allocatedWords += count;
  presets.emplace_back([this, &array, count, make = std::move(make)] {
    array.words.resize(count);
    for (auto [position, word] : llvm::enumerate(array.words))
      word = make(static_cast<int64_t>(position));
    return spend(40 * count);
  });
  return array;
}

Lanes Bytecode::load(const Place &place, ArrayRef<Scalar> scalars) {
  if (!place.isOn.isTrue()) {
    Lanes lanes;
    Place always = place;
    always.isOn = Term::truth(true);
    when(place.isOn, [&] { lanes = load(always, scalars); });
    return lanes;
  }
  const Access &access = prepare(place, scalars.size());
  bool mayRace = place.array.isShared && parallelDepth != 0;
  Lanes lanes;
  for (auto [lane, scalar] : llvm::enumerate(scalars)) {
    auto [term, word] = variable(scalar.width);
    lanes.push_back({term});
    add([this, &access, mayRace, lane = lane, word = word] {
      Taint taint = 0;
      const Word *found = access.find(taint);
      *word = found ? found[lane] : Word{.taint = Word::poison};
      if (!found || taint != 0) {
        word->taint |= taint | taint::computed;
        word->error =
            Word{.taint = taint}.isCertain() ? word->error : HUGE_VALF;
        if (!access.allows(found, taint))
          return false;
      }
      return !mayRace || !found ||
             touch(access.array, found + lane - access.array.words.data(),
                   nullptr);
    });
  }
  return lanes;
}

void Bytecode::store(const Place &place, ArrayRef<Lane> lanes) {
  if (!place.isOn.isTrue()) {
    Place always = place;
    always.isOn = Term::truth(true);
    return when(place.isOn, [&] { store(always, lanes); });
  }
  const Access &access = prepare(place, lanes.size());
  bool mayRace = place.array.isShared && parallelDepth != 0;
  place.array.isWritten = true;
  for (auto [lane, value] : llvm::enumerate(lanes))
    add([this, &access, mayRace, lane = lane, word = wordOf(value)] {
      Taint taint = 0;
      Word *found = access.find(taint);
      if ((!found || taint != 0) && (!access.allows(found, taint) || !found ||
                                     !Word{.taint = taint}.isCertain()))
        return false;
      if (mayRace &&
          !touch(access.array, found + lane - access.array.words.data(), word))
        return false;
      found[lane] = *word;
      return true;
    });
}

void Bytecode::beginParallel(bool allowsSameValue, Failure race) {
  ++parallelDepth;
  add([this, allowsSameValue, race = std::move(race)] {
    ++clock;
    parallelLoops.push_back({clock, clock, allowsSameValue, &race});
    return true;
  });
}

void Bytecode::nextIteration() {
  add([this] {
    parallelLoops.back().iteration = ++clock;
    return true;
  });
}

void Bytecode::endParallel() {
  --parallelDepth;
  add([this] {
    parallelLoops.pop_back();
    return true;
  });
}

/// An earlier use runs beside this one if its time lies in an earlier iteration
/// of a loop that is under way.
bool Bytecode::touch(Array &array, size_t position, const Word *written) {
  if (array.times.empty())
    array.times.resize(array.words.size());
  auto &[lastRead, lastWrite] = array.times[position];
  bool isReadBeside = false;
  for (const ParallelLoop &loop : parallelLoops) {
    auto isBeside = [&](uint32_t time) {
      return time >= loop.start && time < loop.iteration;
    };
    isReadBeside |= isBeside(lastRead);
    if ((written && isReadBeside) ||
        (isBeside(lastWrite) && !(written && loop.allowsSameValue &&
                                  *written == array.words[position]))) {
      (*loop.race)(/*isCertain=*/true);
      return false;
    }
  }
  if (written || !isReadBeside)
    (written ? lastWrite : lastRead) = clock;
  return true;
}

} // namespace plumb::semantics
