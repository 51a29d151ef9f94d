// The complex dialect. It says what number an op gives and not by what formula,
// so all but the simplest have the latitude of `reassoc`.
#include "semantics/ops/Calculator.h"
#include "semantics/ops/Latitude.h"

namespace plumb::semantics {

namespace {
struct Complex {
  Lane re, im;
};

struct ComplexFormulas {
  Lane negate(const Lane &a) const { return on("arith.negf", a); }
  Complex multiply(const Complex &z, const Complex &w) const {
    return {on.subtract(on.multiply(z.re, w.re), on.multiply(z.im, w.im)),
            on.add(on.multiply(z.im, w.re), on.multiply(z.re, w.im))};
  }
  Lane norm(const Complex &z) const {
    return on.add(on.multiply(z.re, z.re), on.multiply(z.im, z.im));
  }
  Complex shrink(const Complex &z, const Lane &by) const {
    return {on.divide(z.re, by), on.divide(z.im, by)};
  }
  Complex divide(const Complex &z, const Complex &w) const {
    return shrink(multiply(z, {w.re, negate(w.im)}), norm(w));
  }
  Lane abs(const Complex &z) const { return on("math.sqrt", norm(z)); }
  Lane angle(const Complex &z) const { return on("math.atan2", z.im, z.re); }
  Complex shift(const Complex &z, int64_t by) const {
    return {on.add(z.re, on.constant(by)), z.im};
  }
  Complex polar(const Lane &size, const Lane &angle) const {
    return {on.multiply(size, on("math.cos", angle)),
            on.multiply(size, on("math.sin", angle))};
  }
  Complex exp(const Complex &z) const {
    return polar(on("math.exp", z.re), z.im);
  }
  Complex log(const Complex &z) const {
    return {on("math.log", abs(z)), angle(z)};
  }
  Complex pow(const Complex &z, const Complex &w) const {
    return exp(multiply(w, log(z)));
  }
  Complex root(const Complex &z, int64_t way) const {
    Lane size = on("math.sqrt", abs(z));
    return polar(way > 0 ? size : on.divide(on.constant(1), size),
                 on.divide(angle(z), on.constant(2 * way)));
  }
  Complex sin(const Complex &z) const {
    return {on.multiply(on("math.sin", z.re), on("math.cosh", z.im)),
            on.multiply(on("math.cos", z.re), on("math.sinh", z.im))};
  }
  Complex cos(const Complex &z) const {
    return {on.multiply(on("math.cos", z.re), on("math.cosh", z.im)),
            negate(on.multiply(on("math.sin", z.re), on("math.sinh", z.im)))};
  }
  Complex tan(const Complex &z) const { return divide(sin(z), cos(z)); }

  Calculator on;
};

using ComplexFormula = std::function<Complex(const ComplexFormulas &,
                                             const Complex &, const Complex &)>;
} // namespace

/// An op with a real result gives only `re`.
static void addComplex(Table &table, StringRef name, bool isExact,
                       const ComplexFormula &formula) {
  auto run = [=](Execution &execution) {
    const Flags &flags = execution.instruction.flags;
    Calculator on{execution.machine, execution.instruction.in, flags};
    // These two speak of the operands and the result, and not of what lies
    // between.
    on.flags.nnan = on.flags.ninf = false;
    on.flags.isUnordered |= !isExact;
    Lanes in = execution.lanesOf(execution.op->getOperands());
    if (in.size() == 3)
      in[2] = on.convert(in[2], {Scalar::Integer, in[2].bits.width()});
    in.resize(4, on.constant(0));
    Complex out = formula({on}, {in[0], in[1]}, {in[2], in[3]});
    Lanes results{out.re, out.im};
    for (Lane &result : results)
      for (const Lane *lane : {&in[0], &in[1], &in[2], &in[3], &result})
        if (!isExact || lane == &result ||
            (lane - in.begin()) % 2 == &result - results.begin())
          result.poison |= isRuledOut(flags, lane->bits, *on.scalar.format);
    execution.give(ArrayRef(results).take_front(execution.results.size()));
  };
  table.add(name, run).consuming(fastMath).total();
}

static void compareComplex(Execution &execution) {
  Calculator on{execution.machine, execution.instruction.in};
  ArrayRef<Lane> z = execution.operand(0), w = execution.operand(1);
  Lane re = on.compare({.ifEqual = true}, z[0], w[0]),
       im = on.compare({.ifEqual = true}, z[1], w[1]);
  Term areSame = re.bits & im.bits;
  execution.give(
      Lane{execution.op->getName().stripDialect() == "eq" ? areSame : ~areSame,
           re.poison | im.poison});
}

void addComplexOps(Table &table) {
  using F = const ComplexFormulas &;
  using Z = const Complex &;
  auto exact = [&](StringRef name, const ComplexFormula &formula) {
    addComplex(table, name, /*isExact=*/true, formula);
  };
  auto loose = [&](StringRef name, const ComplexFormula &formula) {
    addComplex(table, name, /*isExact=*/false, formula);
  };
  exact("complex.add", [](F f, Z z, Z w) {
    return Complex{f.on.add(z.re, w.re), f.on.add(z.im, w.im)};
  });
  exact("complex.sub", [](F f, Z z, Z w) {
    return Complex{f.on.subtract(z.re, w.re), f.on.subtract(z.im, w.im)};
  });
  exact("complex.neg",
        [](F f, Z z, Z) { return Complex{f.negate(z.re), f.negate(z.im)}; });
  exact("complex.conj",
        [](F f, Z z, Z) { return Complex{z.re, f.negate(z.im)}; });
  loose("complex.mul", [](F f, Z z, Z w) { return f.multiply(z, w); });
  loose("complex.div", [](F f, Z z, Z w) { return f.divide(z, w); });
  loose("complex.abs", [](F f, Z z, Z) { return Complex{f.abs(z), z.im}; });
  loose("complex.angle", [](F f, Z z, Z) { return Complex{f.angle(z), z.im}; });
  loose("complex.sign", [](F f, Z z, Z) { return f.shrink(z, f.abs(z)); });
  loose("complex.exp", [](F f, Z z, Z) { return f.exp(z); });
  loose("complex.expm1", [](F f, Z z, Z) { return f.shift(f.exp(z), -1); });
  loose("complex.log", [](F f, Z z, Z) { return f.log(z); });
  loose("complex.log1p", [](F f, Z z, Z) { return f.log(f.shift(z, 1)); });
  loose("complex.pow complex.powi", [](F f, Z z, Z w) { return f.pow(z, w); });
  loose("complex.sqrt", [](F f, Z z, Z) { return f.root(z, 1); });
  loose("complex.rsqrt", [](F f, Z z, Z) { return f.root(z, -1); });
  loose("complex.sin", [](F f, Z z, Z) { return f.sin(z); });
  loose("complex.cos", [](F f, Z z, Z) { return f.cos(z); });
  loose("complex.tan", [](F f, Z z, Z) { return f.tan(z); });
  loose("complex.tanh", [](F f, Z z, Z) {
    Complex turned = f.tan({f.negate(z.im), z.re});
    return Complex{turned.im, f.negate(turned.re)};
  });
  table.add("complex.eq complex.neq", compareComplex).total();
}

} // namespace plumb::semantics
