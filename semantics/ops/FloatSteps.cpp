// The host's arithmetic does the common ops on ordinary numbers. All else goes
// to the op's meaning: other ops and formats, infinities, NaNs and poison.
//
// A sum or a product of doubles, rounded again, is right for all that is up to
// half as precise.
#include "semantics/ops/ErrorBounds.h"

#include <cfloat>

namespace plumb::semantics {

namespace {
class HostFormat {
public:
  explicit HostFormat(const llvm::fltSemantics &format)
      : kind(APFloat::SemanticsToEnum(format)), unit(format) {}

  bool exists() const {
    return llvm::is_contained({APFloat::S_IEEEsingle, APFloat::S_IEEEdouble,
                               APFloat::S_IEEEhalf, APFloat::S_BFloat},
                              kind);
  }
  double read(uint64_t bits) const {
    if (kind == APFloat::S_IEEEsingle)
      return std::bit_cast<float>(static_cast<uint32_t>(bits));
    if (kind == APFloat::S_IEEEdouble)
      return std::bit_cast<double>(bits);
    if (kind == APFloat::S_BFloat)
      return std::bit_cast<float>(static_cast<uint32_t>(bits << 16));
    return std::bit_cast<_Float16>(static_cast<uint16_t>(bits));
  }
  uint64_t write(double number) const {
    auto single = std::bit_cast<uint32_t>(static_cast<float>(number));
    if (kind == APFloat::S_IEEEsingle)
      return single;
    if (kind == APFloat::S_IEEEdouble)
      return std::bit_cast<uint64_t>(number);
    if (kind == APFloat::S_BFloat)
      return (single + 0x7fff + ((single >> 16) & 1)) >> 16;
    return std::bit_cast<uint16_t>(static_cast<_Float16>(number));
  }

  APFloat::Semantics kind;
  LastPlace unit;
};

/// What the host makes of an op.
struct HostResult {
  /// If this is not finite, the meaning decides.
  double value;
  /// How far the errors of the operands can move it.
  double spread;
  /// It rounds as a number of this size does. With 0 it does not round.
  double size = 0;
};

struct FloatStep {
  /// Asks the meaning, unless that has just had the same operands.
  bool runSlowly() {
    std::array now{*a, *b, *c};
    if (now != lastOperands) {
      lastOperands = now;
      Lane x = a->lane(in), y = b->lane(in), z = c->lane(in);
      Lanewise lane{machine, flags,    in,
                    out,     x.bits,   b == a ? x.bits : y.bits,
                    z.bits,  y.poison, x.poison | y.poison | z.poison,
                    op};
      Term bits = meaning(lane);
      lastResult = Word::of({bits, lane.poison});
      if (!bytecode.spend(100 * (1 + std::exchange(machine.spent, 0))))
        return false;
    }
    *result = lastResult;
    return machine.isRunning();
  }

  Machine &machine;
  Bytecode &bytecode;
  const LaneMeaning &meaning;
  Flags flags;
  Scalar in, out;
  Operation *op;
  const Word *a, *b, *c;
  Word *result;
  std::optional<std::array<Word, 3>> lastOperands = {};
  Word lastResult = {};
};
using SharedStep = std::shared_ptr<FloatStep>;
} // namespace

static Bytecode::Step onHost(const SharedStep &step, Taint latitude,
                             double ulps, auto compute) {
  HostFormat in(*step->in.format), out(*step->out.format);
  Taint added = step->machine.isOutput() ? 0 : latitude;
  added |= ulps == 0 ? 0 : taint::inexact;
  return [=, a = step->a, b = step->b, c = step->c, result = step->result,
          nsz = step->flags.nsz] {
    Estimate x(in.read(a->bits), a->error), y(in.read(b->bits), b->error),
        z(in.read(c->bits), c->error);
    Taint taint = a->taint | b->taint | c->taint;
    HostResult found = compute(x, y, z);
    uint64_t bits = out.write(found.value);
    double size = std::abs(out.read(bits));
    if ((taint & Word::open) != 0 ||
        !std::isfinite(x.size + y.size + z.size + size) || (nsz && size == 0))
      return step->runSlowly();
    // The least normal float keeps the host from slowing down.
    double error =
        found.spread +
        (ulps == 0 ? 0
                   : std::max<double>(ulps * out.unit.at(found.size), FLT_MIN));
    *result = {bits, error < FLT_MAX ? static_cast<float>(error) : HUGE_VALF,
               static_cast<Taint>(taint | added)};
    return true;
  };
}

using Operand = const Estimate &;

static Bytecode::Step findArithmetic(const SharedStep &step, StringRef name) {
  const Flags &flags = step->flags;
  Taint latitude = latitudeOf(flags);
  auto sum = [&](double sign) {
    return onHost(step, latitude, 1, [=](Operand a, Operand b, Operand) {
      double value = a.value + (sign * b.value);
      // To add what is near 0 rounds by no more than that, in any order.
      double size = latitude != 0 ? a.size + b.size : std::abs(value);
      return HostResult{value,
                        (a.size == 0 ? 2 * a.error : a.error) +
                            (b.size == 0 ? 2 * b.error : b.error),
                        a.size == 0 || b.size == 0 ? 0 : size};
    });
  };
  auto extreme = [&](bool isMaximum) {
    return onHost(step, latitude, 0, [=](Operand a, Operand b, Operand) {
      double value = (a.value < b.value) == isMaximum ? b.value : a.value;
      return HostResult{a.size + b.size == 0 ? NAN : value,
                        std::max(a.error, b.error)};
    });
  };
  if (name == "arith.addf" || name == "arith.subf")
    return sum(name == "arith.addf" ? 1 : -1);
  if (name.starts_with("arith.max") || name.starts_with("arith.min"))
    return extreme(name.starts_with("arith.max"));
  if (name == "arith.mulf")
    return onHost(step, latitude, 1, [](Operand a, Operand b, Operand) {
      return HostResult{a.value * b.value, spreadOfProduct(a, b),
                        a.size * b.size};
    });
  if (name == "arith.divf")
    return onHost(step, latitude, 1, [](Operand a, Operand b, Operand) {
      double size = a.size / b.size;
      return HostResult{a.value / b.value, spreadOfQuotient(a, b, size), size};
    });
  // It may round once or twice, and this rounds once.
  if (name == "vector.fma")
    return onHost(step, latitude | taint::contraction, 1,
                  [](Operand a, Operand b, Operand c) {
                    return HostResult{std::fma(a.value, b.value, c.value),
                                      spreadOfProduct(a, b) + c.error,
                                      (a.size * b.size) + c.size};
                  });
  if (name == "arith.negf" || name == "math.absf")
    return onHost(
        step, 0, 0,
        [negates = name == "arith.negf"](Operand a, Operand, Operand) {
          return HostResult{negates ? -a.value : a.size, a.error};
        });
  if (name == "arith.truncf" &&
      flags.rounding == APFloat::rmNearestTiesToEven && step->in.width <= 32)
    return onHost(step, latitude, 1, [](Operand a, Operand, Operand) {
      return HostResult{a.value, a.error, a.size};
    });
  return nullptr;
}

/// The host's library on doubles is far more precise than a narrower float is.
static Bytecode::Step findMathFunction(const SharedStep &step, StringRef name) {
  using Function = double (*)(double);
  static const llvm::StringMap<Function> functions{
      {"math.sqrt", std::sqrt},
      {"math.exp", std::exp},
      {"math.exp2", std::exp2},
      {"math.log", std::log},
      {"math.tanh", std::tanh},
      {"math.erf", std::erf},
      {"math.rsqrt", [](double number) { return 1 / std::sqrt(number); }}};
  Function function = functions.lookup(name);
  if (!function || step->in.width > 32)
    return nullptr;
  bool isExact = name == "math.sqrt";
  return onHost(step, latitudeOf(step->flags) | (isExact ? 0 : taint::library),
                isExact ? 1 : ulpsOfLibrary, [=](Operand a, Operand, Operand) {
                  double value = function(a.value);
                  // Each of them is monotonic.
                  return HostResult{a.size == 0 || value == 0 ? NAN : value,
                                    a.error == 0
                                        ? 0
                                        : std::abs(function(a.value + a.error) -
                                                   function(a.value - a.error)),
                                    std::abs(value)};
                });
}

static Bytecode::Step compareOnHost(const SharedStep &step) {
  return [step, in = HostFormat(*step->in.format)] {
    const Flags &flags = step->flags;
    Estimate a(in.read(step->a->bits), step->a->error),
        b(in.read(step->b->bits), step->b->error);
    Taint taint = step->a->taint | step->b->taint;
    if ((taint & (Word::open | taint::approximation)) != 0 ||
        !std::isfinite(a.size + b.size))
      return step->runSlowly();
    bool holds = a.value < b.value   ? flags.ifLess
                 : a.value > b.value ? flags.ifGreater
                                     : flags.ifEqual;
    *step->result = {holds, 0,
                     static_cast<Taint>(
                         areFarApart(a, b) ? taint & ~taint::rounding : taint)};
    return true;
  };
}

Term compileFloatOp(const Lanewise &x, StringRef name,
                    const LaneMeaning &meaning) {
  Bytecode &bytecode = *x.machine.bytecode;
  const Word *a = bytecode.wordOf(x.a),
             *b = &x.a == &x.b ? a : bytecode.wordOf(x.b),
             *c = &x.a == &x.c ? a : bytecode.wordOf(x.c);
  auto [term, result] = bytecode.variable(x.out.width);
  // With latitude, a meaning would look at the ops before it, in a frame that
  // is gone by then.
  auto step = std::make_shared<FloatStep>(
      FloatStep{x.machine, bytecode, meaning, x.flags, x.in, x.out,
                x.flags.latitude == 0 ? x.op : nullptr, a, b, c, result});
  auto isOnHost = [](const Scalar &scalar) {
    return scalar.format && HostFormat(*scalar.format).exists();
  };
  Bytecode::Step quick;
  if (isOnHost(x.in) && name == "arith.cmpf")
    quick = compareOnHost(step);
  else if (isOnHost(x.in) && isOnHost(x.out))
    quick = name.starts_with("math.") && name != "math.absf"
                ? findMathFunction(step, name)
                : findArithmetic(step, name);
  if (quick)
    bytecode.add(std::move(quick), name.starts_with("math.") ? 20 : 2);
  else
    bytecode.add([step] { return step->runSlowly(); }, 10);
  if (x.machine.isOutput() && latitudeOf(x.flags) != 0)
    x.machine.narrow(Narrowing::Rounding);
  return term;
}

} // namespace plumb::semantics
