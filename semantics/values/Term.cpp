#include "semantics/values/Term.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb::semantics {

static Z3_context current = nullptr;

Z3_context termContext() {
  if (!current) {
    Z3_config config = Z3_mk_config();
    current = Z3_mk_context(config);
    Z3_del_config(config);
    // Reaching a limit is an error to Z3, which would end the process.
    Z3_set_error_handler(current, nullptr);
  }
  return current;
}

void forgetTerms() {
  if (current)
    Z3_del_context(std::exchange(current, nullptr));
}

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
  return {width, Z3_mk_app(context, declaration, nodes.size(), nodes.data())};
}

Z3_ast Term::ast() const {
  return node ? node
              : Z3_mk_numeral(
                    termContext(),
                    llvm::toString(value, 10, /*Signed=*/false).c_str(),
                    sortOf(width()));
}

Term Term::bits(unsigned lowest, unsigned count) const {
  if (!node)
    return value.extractBits(count, lowest);
  return count == width()
             ? *this
             : Term(count,
                    Z3_mk_extract(current, lowest + count - 1, lowest, node));
}

Term Term::zext(unsigned to) const {
  if (!node)
    return value.zextOrTrunc(to);
  return to <= width() ? bits(0, to)
                       : Term(to, Z3_mk_zero_ext(current, to - width(), node));
}

Term Term::sext(unsigned to) const {
  if (!node)
    return value.sextOrTrunc(to);
  return to <= width() ? bits(0, to)
                       : Term(to, Z3_mk_sign_ext(current, to - width(), node));
}

using Maker = Z3_ast (*)(Z3_context, Z3_ast, Z3_ast);
using Number = const APInt &;

static Term combine(const Term &a, const Term &b, Maker make, auto compute) {
  if (a.isKnown() && b.isKnown())
    return APInt(compute(a.number(), b.number()));
  return {a.width(), make(current, a.ast(), b.ast())};
}

static Term compare(const Term &a, const Term &b, Maker make, auto compute) {
  if (a.isKnown() && b.isKnown())
    return Term::truth(compute(a.number(), b.number()));
  return {1, Z3_mk_ite(current, make(current, a.ast(), b.ast()),
                       Term::truth(true).ast(), Term::truth(false).ast())};
}

Term operator+(const Term &a, const Term &b) {
  return combine(a, b, Z3_mk_bvadd, std::plus());
}
Term operator-(const Term &a, const Term &b) {
  return combine(a, b, Z3_mk_bvsub, std::minus());
}
Term operator*(const Term &a, const Term &b) {
  return combine(a, b, Z3_mk_bvmul, std::multiplies());
}
Term operator^(const Term &a, const Term &b) {
  return combine(a, b, Z3_mk_bvxor, std::bit_xor());
}

// With these short cuts, what cannot be poison stays known not to be.
Term operator&(const Term &a, const Term &b) {
  if (a.isFalse() || b.isTrue())
    return a;
  return b.isFalse() || a.isTrue() ? b
                                   : combine(a, b, Z3_mk_bvand, std::bit_and());
}

Term operator|(const Term &a, const Term &b) {
  if (a.isTrue() || b.isFalse())
    return a;
  return b.isTrue() || a.isFalse() ? b
                                   : combine(a, b, Z3_mk_bvor, std::bit_or());
}

Term operator~(const Term &a) {
  return a.isKnown() ? Term(~a.number())
                     : Term(a.width(), Z3_mk_bvnot(current, a.ast()));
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

Term shl(const Term &a, const Term &b) {
  return combine(a, b, Z3_mk_bvshl,
                 [](Number x, Number y) { return x.shl(y); });
}

Term lshr(const Term &a, const Term &b) {
  return combine(a, b, Z3_mk_bvlshr,
                 [](Number x, Number y) { return x.lshr(y); });
}

Term ashr(const Term &a, const Term &b) {
  return combine(a, b, Z3_mk_bvashr,
                 [](Number x, Number y) { return x.ashr(y); });
}

Term eq(const Term &a, const Term &b) {
  if (!a.isKnown() && !b.isKnown() && a.ast() == b.ast())
    return Term::truth(true);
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
  if (high.isKnown() && low.isKnown())
    return high.number().concat(low.number());
  return {high.width() + low.width(),
          Z3_mk_concat(current, high.ast(), low.ast())};
}

Term select(const Term &condition, const Term &yes, const Term &no) {
  if (condition.isKnown())
    return condition.isTrue() ? yes : no;
  if (yes.isKnown() && no.isKnown() && yes.number() == no.number())
    return yes;
  Z3_ast holds = Z3_mk_eq(current, condition.ast(), Term::truth(true).ast());
  return {yes.width(), Z3_mk_ite(current, holds, yes.ast(), no.ast())};
}

Term mulOverflows(const Term &a, const Term &b, bool isSigned) {
  if (a.isKnown() && b.isKnown()) {
    bool overflows = false;
    (void)(isSigned ? a.number().smul_ov(b.number(), overflows)
                    : a.number().umul_ov(b.number(), overflows));
    return Term::truth(overflows);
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
