#include "semantics/world/Inputs.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace plumb::semantics {

void Landmarks::addFrom(Operation *function) {
  constexpr size_t most = 64;
  auto add = [&](Attribute value) {
    if (auto integer = dyn_cast<IntegerAttr>(value);
        integer && integers.size() < most && !integer.getType().isInteger(0))
      integers.push_back(integer.getValue());
    else if (auto real = dyn_cast<FloatAttr>(value);
             real && reals.size() < most)
      reals.push_back(real.getValue());
  };
  function->walk([&](Operation *op) {
    Attribute value =
        op->hasTrait<OpTrait::ConstantLike>() || !op->isRegistered()
            ? op->getAttr("value")
            : nullptr;
    if (auto dense = dyn_cast_if_present<DenseElementsAttr>(value);
        dense && !dense.empty())
      add(*dense.value_begin<Attribute>());
    else if (value)
      add(value);
    // A loop may run up to it.
    if (auto bound = dyn_cast_if_present<IntegerAttr>(value);
        bound && bound.getType().isIndex() && bound.getInt() > 9 &&
        bound.getInt() <= 128)
      sizes.push_back(bound.getInt());
    for (Type type : op->getOperandTypes())
      if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
        for (int64_t size : shaped.getShape())
          if (size > 0 && size <= 64 && !llvm::is_contained(sizes, size))
            sizes.push_back(size);
    bool isLinalg = op->getName().getDialectNamespace() == "linalg";
    for (Type type : op->getOperandTypes()) {
      auto shaped = dyn_cast<ShapedType>(type);
      if (!shaped || !(isLinalg || isa<TensorType>(type)))
        continue;
      hasDynamicTensor |= isa<TensorType>(type) && !shaped.hasStaticShape();
      uint64_t count = 1;
      for (int64_t size :
           shaped.hasRank() ? shaped.getShape() : ArrayRef<int64_t>())
        count = llvm::SaturatingMultiply<uint64_t>(count,
                                                   std::max<int64_t>(size, 1));
      mostElements =
          std::max<int64_t>(mostElements, std::min<uint64_t>(count, INT64_MAX));
    }
  });
}

namespace {
/// A stream that depends on nothing but its two numbers.
class Dice {
public:
  Dice(uint64_t seed, uint64_t key) : state{seed, key, 0} {}
  uint64_t next() {
    ++state[2];
    return llvm::xxh3_64bits(
        {reinterpret_cast<const uint8_t *>(state.data()), sizeof state});
  }
  uint64_t below(uint64_t bound) { return next() % bound; }
  int64_t between(int64_t least, int64_t most) {
    return least + static_cast<int64_t>(below(most - least + 1));
  }
  APInt bits(unsigned width) {
    SmallVector<uint64_t, 2> words(APInt::getNumWords(width));
    std::ranges::generate(words, [&] { return next(); });
    return {width, words};
  }

private:
  std::array<uint64_t, 3> state;
};
} // namespace

/// A *tame* run has only small numbers, so that its indices are in bounds and
/// its floats are not rounded.
static bool isTame(uint64_t seed) { return seed % 3 == 0; }

/// In a *far* run, indices lie close together, but beyond what 32 bits can
/// hold.
static bool isFar(uint64_t seed) { return seed % 12 == 1; }
static constexpr int64_t farOffset = int64_t{1} << 32;

static APInt pickInteger(Dice &dice, const Scalar &scalar,
                         const Landmarks &landmarks, uint64_t seed) {
  unsigned width = scalar.width;
  auto small = [&](int64_t least, int64_t most) {
    return Term(width, dice.between(least, most)).number();
  };
  bool isIndex = scalar.kind == Scalar::Index;
  if (isFar(seed) && width == 64 && (seed / 12 % 2 == 0 || dice.below(2) == 0))
    return small(0, 4) + (seed / 24 % 2 == 0 ? farOffset : (farOffset / 2) - 2);
  if (isTame(seed) || isFar(seed) || (isIndex && dice.below(2) == 0))
    return isIndex ? small(0, static_cast<int64_t>(seed / 3 % 9))
                   : small(seed % 2 == 0 ? 0 : -9, 9);
  switch (dice.below(7)) {
  case 0:
    return small(-2, 2);
  case 1:
    return APInt::getSignedMinValue(width) + small(-2, 1);
  case 2:
    return APInt::getOneBitSet(width, dice.below(width)) * small(-1, 1) +
           small(-1, 1);
  case 3:
  case 4:
    if (!landmarks.integers.empty())
      return landmarks.integers[dice.below(landmarks.integers.size())]
                     .sextOrTrunc(width) *
                 small(-1, 2) +
             small(-1, 1);
    return small(-40, 40);
  case 5:
    return dice.bits(width).ashr(dice.below(width));
  default:
    return dice.bits(width);
  }
}

static APInt bitsOf(APFloat real, const llvm::fltSemantics &format) {
  bool losesInfo = false;
  real.convert(format, APFloat::rmNearestTiesToEven, &losesInfo);
  return real.bitcastToAPInt();
}

static APInt pickReal(Dice &dice, const Scalar &scalar,
                      const Landmarks &landmarks, uint64_t seed) {
  const llvm::fltSemantics &format = *scalar.format;
  // The narrowest formats lack zeros, signs or infinities.
  if (scalar.width <= 8)
    return dice.bits(scalar.width);
  if (isTame(seed))
    return bitsOf(APFloat(static_cast<double>(dice.between(-3, 5))), format);
  // Where a maximum or a sum starts shows only if all its parts are extreme.
  if (seed % 24 == 8 && APFloat::semanticsHasInf(format))
    return std::array{
        APFloat::getInf(format, /*Negative=*/true), APFloat::getInf(format),
        APFloat::getNaN(format),
        APFloat::getZero(format, /*Negative=*/true)}[seed / 24 % 4]
        .bitcastToAPInt();
  bool isNegative = dice.below(2) == 0;
  // Some runs have only special numbers, and some only numbers that round.
  uint64_t kind = dice.below(8);
  if (seed % 6 == 2)
    kind = dice.below(2);
  else if (seed % 6 == 4)
    kind = 6;
  switch (kind) {
  case 0:
    return std::array{
        APFloat::getZero(format, isNegative),
        APFloat::getInf(format, isNegative),
        APFloat::getNaN(format),
        APFloat::getLargest(format, isNegative),
        APFloat::getSmallest(format, isNegative),
        APFloat::getSmallestNormalized(format, isNegative)}[dice.below(6)]
        .bitcastToAPInt();
  case 1:
    return APFloat::getZero(format, isNegative).bitcastToAPInt();
  case 2:
    // Around these, floats stop having fractions or fitting into integers.
    return bitsOf(
               APFloat(std::ldexp(isNegative ? -1.0 : 1.0,
                                  static_cast<int>(dice.between(
                                      -2, 14 + (scalar.width > 16 ? 52 : 0))))),
               format) +
           Term(scalar.width, dice.between(-1, 1)).number();
  case 3:
    if (!landmarks.reals.empty())
      return bitsOf(landmarks.reals[dice.below(landmarks.reals.size())],
                    format);
    [[fallthrough]];
  case 4:
  case 5:
    return bitsOf(APFloat(static_cast<double>(dice.between(-14, 14)) / 4),
                  format);
  case 6:
    return bitsOf(
        APFloat(static_cast<double>(dice.between(-100'000, 100'000)) / 997),
        format);
  default:
    APFloat any(format, dice.bits(scalar.width));
    return (any.isNaN() ? APFloat::getNaN(format) : any).bitcastToAPInt();
  }
}

Key keyOf(Key whole, uint64_t part) { return Dice(whole, part).next(); }
Key keyOf(StringRef name) { return llvm::xxh3_64bits(name); }

Inputs::Inputs(const Landmarks &landmarks, const Stimulus &stimulus)
    : cycles(stimulus.cycles), landmarks(&landmarks), seed(stimulus.seed),
      isOverlapping(stimulus.overlaps), compiles(stimulus.isCompiled) {
  for (const auto &[key, digits] : stimulus.numbers)
    numbers[key].term = APInt(4 * digits.size(), digits, 16);
}

Stimulus Inputs::stimulus() const {
  Stimulus stimulus{seed, isOverlapping, {}, compiles, cycles};
  for (const auto &[key, number] : numbers)
    stimulus.numbers[key] =
        llvm::toString(number.term.number(), 16, /*Signed=*/false);
  return stimulus;
}

bool Inputs::isTame() const { return semantics::isTame(seed); }
bool Inputs::isFar() const { return semantics::isFar(seed); }

Term Inputs::draw(Key key, const Scalar &scalar) {
  auto [known, isNew] = numbers.try_emplace(key);
  Term &term = known->second.term;
  known->second.scalar = scalar;
  if (isNew && areVariables) {
    term = Term::variable(scalar.width, key);
  } else if (isNew && spelling) {
    term = Term(scalar.width,
                static_cast<int64_t>(drawn < 64 ? *spelling >> drawn : 0));
    drawn += scalar.width;
  } else if (Dice dice(seed, key); isNew && !isComplete) {
    term = (scalar.format ? pickReal : pickInteger)(dice, scalar, *landmarks,
                                                    seed);
  }
  return term = term.zext(scalar.width);
}

Term Inputs::sample(Key key, const Scalar &scalar) const {
  Dice dice(seed, key);
  if (!scalar.format || scalar.width <= 8)
    return (scalar.format ? pickReal : pickInteger)(dice, scalar, *landmarks,
                                                    seed);
  double steps = isTame() ? 16 : 1994;
  int64_t most = static_cast<int64_t>(steps) / 2;
  int shift =
      compiles && seed == compiledSeeds[0] ? (scalar.width > 16 ? 6 : 2) : 0;
  if (compiles && seed == compiledSeeds[1] && dice.below(12) != 0)
    most = 0;
  return fromDouble(
      std::ldexp(static_cast<double>(dice.between(-most, most)) / steps,
                 -shift),
      *scalar.format);
}

Term Inputs::garbage(Key key, unsigned width) {
  if ((areVariables && !samplesGarbage) || numbers.contains(key))
    return draw(key, {Scalar::Integer, width});
  // With zeros, the two runs agree even if they allocate in another order.
  return seed % 6 == 0 ? APInt(width, 0) : Dice(seed, key).bits(width);
}

uint64_t Inputs::below(Key key, uint64_t bound) const {
  return seed % 6 == 0 ? 0 : Dice(seed, key).below(bound);
}

int64_t Inputs::size(Key memref, unsigned dimension, bool mayBeHuge) const {
  // Most ops need the sizes of their operands to agree.
  Dice dice(seed, seed % 4 == 3   ? keyOf(memref, dimension)
                  : seed % 4 == 0 ? dimension
                                  : 0);
  if (isFar() && mayBeHuge)
    return farOffset + 8;
  if (seed % 16 == 15)
    return 64;
  if (seed % 32 == 20)
    return 0;
  return !landmarks->sizes.empty() && dice.below(2) == 0
             ? landmarks->sizes[dice.below(landmarks->sizes.size())]
             : dice.between(1, 9);
}

int64_t Inputs::vscale() const { return std::array{4, 2, 1, 16, 8}[seed % 5]; }

SmallVector<APInt> simplerThan(const APInt &number, const Scalar &scalar) {
  SmallVector<APInt> candidates;
  if (scalar.format && scalar.width > 8)
    for (double real : {0.0, 1.0, -1.0, 2.0, 0.5, -0.5, 3.0, 1.5, -1.5})
      candidates.push_back(bitsOf(APFloat(real), *scalar.format));
  else
    for (int64_t integer : {0, 1, -1, 2, -2, 3})
      candidates.push_back(Term(scalar.width, integer).number());
  if (const APInt *same = llvm::find(candidates, number);
      same != candidates.end()) {
    candidates.truncate(same - candidates.begin());
    return candidates;
  }
  // Each of these has one bit fewer that differs from the sign.
  for (unsigned bit = scalar.format ? 0 : number.getSignificantBits() - 1;
       bit-- > 0;)
    if (number[bit] != number.isNegative())
      candidates.emplace_back(number).flipBit(bit);
  if (!scalar.format)
    candidates.insert(candidates.begin() + 6, number.ashr(1));
  return candidates;
}

} // namespace plumb::semantics
