#include "semantics/values/Term.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb::semantics {

static Z3_context current = nullptr;

static std::string &firstError() {
  static std::string error;
  return error;
}

Z3_context makeContext() {
  Z3_config config = Z3_mk_config();
  Z3_context context = Z3_mk_context(config);
  Z3_del_config(config);
  Z3_set_error_handler(context, [](Z3_context failing, Z3_error_code code) {
    if (firstError().empty())
      firstError() = Z3_get_error_msg(failing, code);
  });
  return context;
}

Z3_context termContext() { return current ? current : current = makeContext(); }

void forgetTerms() {
  if (current)
    Z3_del_context(std::exchange(current, nullptr));
}

std::string takeSolverError() { return std::exchange(firstError(), {}); }
bool hasSolverError() { return !firstError().empty(); }

static Z3_sort sortOf(unsigned width) {
  return Z3_mk_bv_sort(termContext(), width);
}

Term Term::variable(unsigned width, uint64_t id) {
  Z3_context context = termContext();
  Z3_symbol name = Z3_mk_string_symbol(context, llvm::utostr(id).c_str());
  return {width, Z3_mk_const(context, name, sortOf(width))};
}

Term Term::apply(llvm::StringRef function, llvm::ArrayRef<Term> arguments,
                 unsigned width) {
  Z3_context context = termContext();
  auto sorts = llvm::map_to_vector(
      arguments, [](const Term &term) { return sortOf(term.width()); });
  auto nodes = llvm::map_to_vector(arguments, std::mem_fn(&Term::ast));
  Z3_func_decl declaration = Z3_mk_func_decl(
      context, Z3_mk_string_symbol(context, function.str().c_str()),
      sorts.size(), sorts.data(), sortOf(width));
  Term result(width,
              Z3_mk_app(context, declaration, nodes.size(), nodes.data()));
  for (const Term &argument : arguments)
    result.dependOn(argument);
  return result;
}

Z3_ast Term::ast() const {
  if (node)
    return node;
  Z3_sort sort = sortOf(width());
  return width() <= 64
             ? Z3_mk_unsigned_int64(current, value.getZExtValue(), sort)
             : Z3_mk_numeral(
                   current, llvm::toString(value, 10, /*Signed=*/false).c_str(),
                   sort);
}

APInt Term::openBits() const {
  return width() <= 64 || !open ? APInt(width(), open)
                                : APInt::getAllOnes(width());
}

bool Term::isFree() const {
  return isOpen() && !has(taint::pick | taint::payload | taint::address |
                          taint::order | taint::computed | taint::unknown);
}

Term &Term::addTaint(Taint more) {
  kinds |= more;
  if ((more & (taint::rounding | taint::inexact)) != 0)
    bound = -1;
  return *this;
}

Term &Term::openUp(Taint why, const APInt &which) {
  if (width() <= 64) {
    open |= which.getZExtValue();
  } else if (!which.isZero()) {
    open = UINT64_MAX;
    why |= which.isAllOnes() ? 0 : taint::computed;
  }
  return addTaint(why);
}

Term &Term::dependOn(const Term &other) {
  return other.open ? openUp(other.kinds | taint::computed)
                    : addTaint(other.kinds);
}

/// `result` has bits of `source`, which `move` brings to their new places.
static Term withMovedBits(Term result, const Term &source, auto move) {
  if (source.taint() != 0)
    result.openUp(source.taint(), move(source.openBits()));
  return result;
}

Term Term::bits(unsigned lowest, unsigned count) const {
  if (count == width())
    return *this;
  auto cut = [&](const APInt &all) { return all.extractBits(count, lowest); };
  return withMovedBits(
      node ? Term(count,
                  Z3_mk_extract(current, lowest + count - 1, lowest, node))
           : Term(cut(value)),
      *this, cut);
}

Term Term::zext(unsigned to) const {
  if (to <= width())
    return bits(0, to);
  auto widen = [&](const APInt &narrow) { return narrow.zext(to); };
  return withMovedBits(
      node ? Term(to, Z3_mk_zero_ext(current, to - width(), node))
           : Term(widen(value)),
      *this, widen);
}

Term Term::sext(unsigned to) const {
  if (to <= width())
    return bits(0, to);
  auto widen = [&](const APInt &narrow) { return narrow.sext(to); };
  return withMovedBits(
             node ? Term(to, Z3_mk_sign_ext(current, to - width(), node))
                  : Term(widen(value)),
             *this, widen)
      .addTaint(open ? taint::computed : 0);
}

using Maker = Z3_ast (*)(Z3_context, Z3_ast, Z3_ast);
using Number = const APInt &;

static bool isTainted(const Term &a, const Term &b) {
  return (a.taint() | b.taint()) != 0;
}

/// Whether it is the same number in each run that makes other choices.
static bool isCertain(const Term &term) {
  return term.isKnown() && !term.isOpen() &&
         !term.has(taint::rounding | taint::varying);
}

static Term valueOf(const Term &a, const Term &b, Maker make, auto compute) {
  if (a.isKnown() && b.isKnown())
    return APInt(compute(a.number(), b.number()));
  return {a.width(), make(current, a.ast(), b.ast())};
}

static Term combine(const Term &a, const Term &b, Maker make, auto compute) {
  Term result = valueOf(a, b, make, compute);
  if (isTainted(a, b))
    result.dependOn(a).dependOn(b);
  return result;
}

/// For an operator that can reach any result by way of either operand.
static Term combineOnto(const Term &a, const Term &b, Maker make,
                        auto compute) {
  if (isTainted(a, b))
    for (const Term *operand : {&a, &b})
      if (operand->isFree() && operand->openBits().isAllOnes())
        return valueOf(a, b, make, compute).openUp(operand->taint());
  return combine(a, b, make, compute);
}

static Term compare(const Term &a, const Term &b, Maker make, auto compute) {
  Term result =
      a.isKnown() && b.isKnown()
          ? Term::truth(compute(a.number(), b.number()))
          : Term(1,
                 Z3_mk_ite(current, make(current, a.ast(), b.ast()),
                           Term::truth(true).ast(), Term::truth(false).ast()));
  if (isTainted(a, b))
    result.dependOn(a).dependOn(b);
  return result;
}

Term operator+(const Term &a, const Term &b) {
  return combineOnto(a, b, Z3_mk_bvadd, std::plus());
}
Term operator-(const Term &a, const Term &b) {
  return combineOnto(a, b, Z3_mk_bvsub, std::minus());
}
Term operator*(const Term &a, const Term &b) {
  return combine(a, b, Z3_mk_bvmul, std::multiplies());
}

Term operator^(const Term &a, const Term &b) {
  Term result = valueOf(a, b, Z3_mk_bvxor, std::bit_xor());
  if (isTainted(a, b))
    result.openUp(a.taint() | b.taint(), a.openBits() | b.openBits());
  return result;
}

/// For `and` and `or`. Where one operand has the bit `decisive`, the other does
/// not matter. So what cannot be poison stays known not to be.
static Term combineBits(const Term &a, const Term &b, bool decisive, Maker make,
                        auto compute) {
  if (a.isKnown() && b.isKnown() && !isTainted(a, b))
    return APInt(compute(a.number(), b.number()));
  auto isAll = [](const Term &term, bool bit) {
    return bit ? term.isTrue() : term.isFalse();
  };
  Term result = isAll(a, decisive) || isAll(b, !decisive) ? a.untainted()
                : isAll(b, decisive) || isAll(a, !decisive)
                    ? b.untainted()
                    : valueOf(a, b, make, compute);
  if (!isTainted(a, b))
    return result;
  Taint kinds = a.taint() | b.taint();
  APInt decided(a.width(), 0);
  for (const Term *operand : {&a, &b})
    if (operand->isKnown() && !operand->has(taint::rounding | taint::varying))
      decided |= (decisive ? operand->number() : ~operand->number()) &
                 ~operand->openBits();
  // Memory that was never written may count as poison, which nothing masks.
  if (decided.isAllOnes())
    return result.addTaint(kinds & taint::unwritten);
  if ((a.isOpen() && !b.isKnown()) || (b.isOpen() && !a.isKnown()))
    kinds |= taint::computed;
  return result.openUp(kinds, (a.openBits() | b.openBits()) & ~decided);
}

Term operator&(const Term &a, const Term &b) {
  return combineBits(a, b, false, Z3_mk_bvand, std::bit_and());
}

Term operator|(const Term &a, const Term &b) {
  return combineBits(a, b, true, Z3_mk_bvor, std::bit_or());
}

Term operator~(const Term &a) {
  if (a.isKnown() && a.taint() == 0)
    return ~a.number();
  return withMovedBits(a.isKnown()
                           ? Term(~a.number())
                           : Term(a.width(), Z3_mk_bvnot(current, a.ast())),
                       a, std::identity());
}

Term udiv(const Term &a, const Term &b) {
  return combine(a, b, Z3_mk_bvudiv, [](Number x, Number y) {
    return y.isZero() ? ~y : x.udiv(y);
  });
}

Term sdiv(const Term &a, const Term &b) {
  return combine(a, b, Z3_mk_bvsdiv, [](Number x, Number y) {
    if (y.isZero())
      return x.isNegative() ? y + 1 : ~y;
    return x.sdiv(y);
  });
}

Term urem(const Term &a, const Term &b) {
  return combine(a, b, Z3_mk_bvurem,
                 [](Number x, Number y) { return y.isZero() ? x : x.urem(y); });
}

Term srem(const Term &a, const Term &b) {
  return combine(a, b, Z3_mk_bvsrem,
                 [](Number x, Number y) { return y.isZero() ? x : x.srem(y); });
}

static Term shift(const Term &a, const Term &b, Maker make, auto compute) {
  if (!a.isOpen() || !isCertain(b))
    return combine(a, b, make, compute);
  return withMovedBits(valueOf(a, b, make, compute), a,
                       [&](Number open) { return compute(open, b.number()); });
}

Term shl(const Term &a, const Term &b) {
  return shift(a, b, Z3_mk_bvshl, [](Number x, Number y) { return x.shl(y); });
}

Term lshr(const Term &a, const Term &b) {
  return shift(a, b, Z3_mk_bvlshr,
               [](Number x, Number y) { return x.lshr(y); });
}

Term ashr(const Term &a, const Term &b) {
  return shift(a, b, Z3_mk_bvashr, [](Number x, Number y) { return x.ashr(y); })
      .addTaint(a.isOpen() ? taint::computed : 0);
}

Term eq(const Term &a, const Term &b) {
  if (!a.isKnown() && !b.isKnown() && a.ast() == b.ast())
    return Term::truth(true).dependOn(a).dependOn(b);
  return compare(a, b, Z3_mk_eq, std::equal_to());
}

Term ult(const Term &a, const Term &b) {
  return compare(a, b, Z3_mk_bvult,
                 [](Number x, Number y) { return x.ult(y); });
}

Term slt(const Term &a, const Term &b) {
  return compare(a, b, Z3_mk_bvslt,
                 [](Number x, Number y) { return x.slt(y); });
}

Term concat(const Term &high, const Term &low) {
  Term result = high.isKnown() && low.isKnown()
                    ? Term(high.number().concat(low.number()))
                    : Term(high.width() + low.width(),
                           Z3_mk_concat(current, high.ast(), low.ast()));
  if (isTainted(high, low))
    result.openUp(high.taint() | low.taint(),
                  high.openBits().concat(low.openBits()));
  return result;
}

Term select(const Term &condition, const Term &yes, const Term &no) {
  if (isCertain(condition)) {
    Term chosen = condition.isTrue() ? yes : no;
    chosen.addTaint(condition.taint() & (taint::unwritten | taint::inexact));
    // Without rounding, it might have been the other.
    return condition.has(taint::inexact)
               ? chosen.setError(std::max(yes.error(), no.error()))
               : chosen;
  }
  Term result;
  if (condition.isKnown())
    result = (condition.isTrue() ? yes : no).untainted();
  else if (yes.isKnown() && no.isKnown() && yes.number() == no.number())
    result = yes.untainted();
  else
    result = {yes.width(), Z3_mk_ite(current,
                                     Z3_mk_eq(current, condition.ast(),
                                              Term::truth(true).ast()),
                                     yes.ast(), no.ast())};
  // Two arms that are the same number leave nothing for a choice to change.
  if (isCertain(yes) && isCertain(no) && yes.number() == no.number())
    return result;
  return result.dependOn(condition).dependOn(yes).dependOn(no);
}

Term mulOverflows(const Term &a, const Term &b, bool isSigned) {
  if (a.isKnown() && b.isKnown()) {
    bool overflows = false;
    (void)(isSigned ? a.number().smul_ov(b.number(), overflows)
                    : a.number().umul_ov(b.number(), overflows));
    return Term::truth(overflows).dependOn(a).dependOn(b);
  }
  // With a constant factor, a range spares the solver a product of twice the
  // width.
  if (a.isKnown())
    return mulOverflows(b, a, isSigned);
  unsigned width = a.width();
  if (b.isKnown() && (b.number().isZero() || (b.number().isOne() && width > 1)))
    return Term().dependOn(b);
  if (b.isKnown() && !isSigned)
    return ult(APInt::getMaxValue(width).udiv(b.number()), a).dependOn(b);
  if (b.isKnown() && b.number().isAllOnes())
    return eq(a, APInt::getSignedMinValue(width)).dependOn(b);
  if (b.isKnown()) {
    APInt one = APInt::getSignedMinValue(width).sdiv(b.number()),
          other = APInt::getSignedMaxValue(width).sdiv(b.number());
    return (slt(a, llvm::APIntOps::smin(one, other)) |
            slt(llvm::APIntOps::smax(one, other), a))
        .dependOn(b);
  }
  auto widen = [&](const Term &term) {
    return isSigned ? term.sext(2 * term.width()) : term.zext(2 * term.width());
  };
  return ne(widen(a) * widen(b), widen(a * b));
}

Term addOverflows(const Term &a, const Term &b, bool isSigned) {
  Term sum = a + b;
  return isSigned ? ((a ^ sum) & (b ^ sum)).isNegative() : ult(sum, a);
}

Term subOverflows(const Term &a, const Term &b, bool isSigned) {
  return isSigned ? ((a ^ b) & (a ^ (a - b))).isNegative() : ult(a, b);
}

Term floorDiv(const Term &a, const Term &b) {
  return sdiv(a, b) -
         (~isZero(srem(a, b)) & (a ^ b).isNegative()).zext(a.width());
}

Term ceilDiv(const Term &a, const Term &b) {
  return sdiv(a, b) +
         (~isZero(srem(a, b)) & ~(a ^ b).isNegative()).zext(a.width());
}

} // namespace plumb::semantics
