// Formulas over lanes of one type, in terms of the ops of arith and math. So
// poison, latitude and errors go through them as they go through those ops.
#pragma once

#include "semantics/ops/Meanings.h"

namespace plumb::semantics {

struct Calculator {
  Lane operator()(StringRef op, const Lane &a, const Lane &b) const {
    return applyOp(op, machine, scalar, a, b, flags);
  }
  Lane operator()(StringRef op, const Lane &a) const {
    return (*this)(op, a, a);
  }
  Lane add(const Lane &a, const Lane &b) const {
    return (*this)(scalar.format ? "arith.addf" : "arith.addi", a, b);
  }
  Lane subtract(const Lane &a, const Lane &b) const {
    return (*this)(scalar.format ? "arith.subf" : "arith.subi", a, b);
  }
  Lane multiply(const Lane &a, const Lane &b) const {
    return (*this)(scalar.format ? "arith.mulf" : "arith.muli", a, b);
  }
  Lane divide(const Lane &a, const Lane &b) const {
    return (*this)("arith.divf", a, b);
  }
  Lane constant(int64_t number) const {
    if (scalar.format)
      return {fromDouble(static_cast<double>(number), *scalar.format)};
    return {Term(scalar.width, number)};
  }

  /// `order` says for which orders the result is true.
  Lane compare(const Flags &order, const Lane &a, const Lane &b) const {
    return applyOp(scalar.format ? "arith.cmpf" : "arith.cmpi", machine, scalar,
                   {Scalar::Integer, 1}, a, b, order);
  }
  Lane isGreater(const Lane &a, const Lane &b) const {
    return compare({.isSigned = true, .ifGreater = true}, a, b);
  }
  Lane choose(const Lane &condition, const Lane &yes, const Lane &no) const {
    Lane chosen = machine.select(condition.bits, yes, no);
    chosen.poison |= condition.poison;
    return chosen;
  }

  /// Brings a number to this type. A float must not become an integer so.
  Lane convert(const Lane &lane, const Scalar &from,
               bool isSigned = true) const {
    if (!scalar.format)
      return {isSigned ? lane.bits.sext(scalar.width)
                       : lane.bits.zext(scalar.width),
              lane.poison};
    if (from.format == scalar.format)
      return lane;
    return applyOp(from.format ? "arith.extf"
                   : isSigned  ? "arith.sitofp"
                               : "arith.uitofp",
                   machine, from, scalar, lane, lane, {});
  }

  Machine &machine;
  Scalar scalar;
  Flags flags = {};
};

} // namespace plumb::semantics
