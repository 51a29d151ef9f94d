// A bit vector that is either a number or one of the solver's terms.
//
// Each op's meaning is written once, on these. It then tests when the arguments
// are numbers, and builds a formula when they are variables. A truth value has
// one bit. Division by zero and long shifts give what SMT-LIB says. Each
// operator hands on the taint of its operands, so no meaning can forget to.
#pragma once

#include "semantics/values/Taint.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <cmath>
#include <z3.h>

namespace plumb::semantics {
using llvm::APInt;

/// A context of Z3 whose errors go to `takeSolverError`.
Z3_context makeContext();
/// Where all terms live, until `forgetTerms`.
Z3_context termContext();
void forgetTerms();
/// The first error that Z3 has reported since the last call, or else nothing.
/// After an error, no term that was built since can be trusted.
std::string takeSolverError();
bool hasSolverError();

class Term {
public:
  Term() = default;
  Term(APInt number) : value(std::move(number)) {}
  Term(unsigned width, int64_t number)
      : value(width, number, /*isSigned=*/true, /*implicitTrunc=*/true) {}
  Term(unsigned width, Z3_ast node) : value(width, 0), node(node) {}
  static Term truth(bool holds) { return APInt(1, holds); }
  static Term variable(unsigned width, uint64_t id);
  /// The solver knows nothing of the function, except that it is one.
  static Term apply(llvm::StringRef function, llvm::ArrayRef<Term> arguments,
                    unsigned width);

  unsigned width() const { return value.getBitWidth(); }
  bool isKnown() const { return !node; }
  /// Zero unless it is known.
  const APInt &number() const { return value; }
  bool isFalse() const { return !node && value.isZero(); }
  bool isTrue() const { return !node && value.isAllOnes(); }
  Z3_ast ast() const;

  /// A number of the same width.
  Term like(int64_t number) const { return {width(), number}; }
  Term bits(unsigned lowest, unsigned count) const;
  Term isNegative() const { return bits(width() - 1, 1); }
  /// `zext` and `sext` also truncate.
  Term zext(unsigned to) const;
  Term sext(unsigned to) const;

  Taint taint() const { return kinds; }
  bool has(Taint any) const { return (kinds & any) != 0; }
  bool isOpen() const { return open != 0; }
  /// The bits that another choice may change.
  APInt openBits() const;
  /// Whether each open bit can be anything, whatever the others are.
  bool isFree() const;

  /// For a float: how far it may be from the real number that it stands for.
  /// That is infinite if it may have been rounded, and nobody has said how.
  double error() const {
    return bound >= 0                              ? bound
           : has(taint::rounding | taint::inexact) ? HUGE_VAL
                                                   : 0;
  }

  /// The methods from here on change the taint, and not the value.
  Term &addTaint(Taint more);
  Term &setError(double error) {
    bound = error;
    return *this;
  }
  Term &openUp(Taint why, const APInt &which);
  Term &openUp(Taint why) { return openUp(why, APInt::getAllOnes(width())); }
  /// Any of its bits may depend on any bit of `other`.
  Term &dependOn(const Term &other);
  Term untainted() const { return node ? Term(width(), node) : Term(value); }

private:
  [[no_unique_address]] APInt value;
  Taint kinds = 0;
  Z3_ast node = nullptr;
  /// A mask of the open bits. In a term of over 64 bits, all or none are open.
  uint64_t open = 0;
  /// Negative if it is not known.
  double bound = -1;
};

Term operator+(const Term &a, const Term &b);
Term operator-(const Term &a, const Term &b);
Term operator*(const Term &a, const Term &b);
Term operator&(const Term &a, const Term &b);
Term operator|(const Term &a, const Term &b);
Term operator^(const Term &a, const Term &b);
Term operator~(const Term &a);
Term udiv(const Term &a, const Term &b);
Term sdiv(const Term &a, const Term &b);
Term urem(const Term &a, const Term &b);
Term srem(const Term &a, const Term &b);
Term shl(const Term &a, const Term &b);
Term lshr(const Term &a, const Term &b);
Term ashr(const Term &a, const Term &b);
Term eq(const Term &a, const Term &b);
Term ult(const Term &a, const Term &b);
Term slt(const Term &a, const Term &b);
Term concat(const Term &high, const Term &low);
Term select(const Term &condition, const Term &yes, const Term &no);
Term mulOverflows(const Term &a, const Term &b, bool isSigned);

inline Term &operator|=(Term &a, const Term &b) {
  return b.isFalse() && b.taint() == 0 ? a : a = a | b;
}
inline Term ne(const Term &a, const Term &b) { return ~eq(a, b); }
inline Term isZero(const Term &a) { return eq(a, a.like(0)); }
inline Term less(const Term &a, const Term &b, bool isSigned) {
  return isSigned ? slt(a, b) : ult(a, b);
}
Term addOverflows(const Term &a, const Term &b, bool isSigned);
Term subOverflows(const Term &a, const Term &b, bool isSigned);
/// Both divisions are signed.
Term floorDiv(const Term &a, const Term &b);
Term ceilDiv(const Term &a, const Term &b);

} // namespace plumb::semantics
