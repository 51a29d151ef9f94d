#include "semantics/values/Lane.h"

#include "llvm/ADT/Twine.h"

namespace plumb::semantics {

bool areAlike(ArrayRef<Scalar> one, ArrayRef<Scalar> other) {
  return llvm::equal(one, other, [](const Scalar &a, const Scalar &b) {
    return a.width == b.width && a.format == b.format;
  });
}

double toDouble(const APInt &bits, const llvm::fltSemantics &format) {
  if (&format == &APFloat::IEEEsingle())
    return bits.bitsToFloat();
  APFloat real(format, bits);
  bool losesInfo = false;
  real.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &losesInfo);
  return real.convertToDouble();
}

APInt fromDouble(double number, const llvm::fltSemantics &format) {
  if (&format == &APFloat::IEEEsingle())
    return APInt::floatToBits(static_cast<float>(number));
  APFloat real(number);
  bool losesInfo = false;
  real.convert(format, APFloat::rmNearestTiesToEven, &losesInfo);
  return real.bitcastToAPInt();
}

uint64_t bitsIn(ArrayRef<Lane> lanes) {
  uint64_t bits = 0;
  for (const Lane &lane : lanes)
    bits += lane.bits.width();
  return bits;
}

uint64_t bitsIn(ArrayRef<Scalar> scalars) {
  uint64_t bits = 0;
  for (const Scalar &scalar : scalars)
    bits += scalar.width;
  return bits;
}

Lanes regroup(ArrayRef<Lane> lanes, ArrayRef<Scalar> to, bool isBigEndian) {
  if (llvm::equal(lanes, to, [](const Lane &lane, const Scalar &scalar) {
        return lane.bits.width() == scalar.width && scalar.width != 0;
      }))
    return Lanes(lanes);
  Lanes result;
  unsigned used = 0;
  for (const Scalar &wanted : to) {
    Lane &lane = result.emplace_back();
    lane.provenance = lanes.front().provenance;
    for (unsigned filled = 0; filled < wanted.width;) {
      const Lane &next = lanes.front();
      unsigned left = next.bits.width() - used,
               count = std::min(wanted.width - filled, left);
      Term part = next.bits.bits(isBigEndian ? left - count : used, count);
      if (filled == 0)
        lane.bits = part;
      else
        lane.bits =
            isBigEndian ? concat(lane.bits, part) : concat(part, lane.bits);
      lane.poison |= next.poison;
      if (next.provenance.object != lane.provenance.object) {
        lane.provenance = {};
        lane.bits.openUp(taint::address);
      }
      filled += count;
      used += count;
      if (used == next.bits.width()) {
        lanes = lanes.drop_front();
        used = 0;
      }
    }
  }
  return result;
}

bool isLaidOutAsIeee(const llvm::fltSemantics &format) {
  return APFloat::isIEEELikeFP(format) && APFloat::semanticsHasInf(format);
}

Term isOfClass(const Term &bits, const llvm::fltSemantics &format,
               llvm::FPClassTest classes) {
  if (bits.isKnown())
    return Term::truth((APFloat(format, bits.number()).classify() & classes) !=
                       0)
        .dependOn(bits);
  if (!isLaidOutAsIeee(format))
    return Term::apply(("class." + Twine(static_cast<unsigned>(classes)) + "." +
                        Twine(APFloat::SemanticsToEnum(format)))
                           .str(),
                       bits, 1);
  unsigned digits = APFloat::semanticsPrecision(format) - 1;
  Term exponent = bits.bits(digits, bits.width() - 1 - digits),
       isWhole = isZero(bits.bits(0, digits)), isLow = isZero(exponent),
       isHigh = isZero(~exponent), isQuiet = bits.bits(digits - 1, 1), result;
  auto add = [&](const Term &is, llvm::FPClassTest one, llvm::FPClassTest other,
                 const Term &isOne) {
    result |= is & select(isOne, Term::truth((classes & one) != 0),
                          Term::truth((classes & other) != 0));
  };
  Term sign = bits.isNegative();
  add(isHigh & ~isWhole, llvm::fcQNan, llvm::fcSNan, isQuiet);
  add(isHigh & isWhole, llvm::fcNegInf, llvm::fcPosInf, sign);
  add(isLow & isWhole, llvm::fcNegZero, llvm::fcPosZero, sign);
  add(isLow & ~isWhole, llvm::fcNegSubnormal, llvm::fcPosSubnormal, sign);
  add(~isLow & ~isHigh, llvm::fcNegNormal, llvm::fcPosNormal, sign);
  return result;
}

Term isNan(const Term &bits, const llvm::fltSemantics &format) {
  return isOfClass(bits, format, llvm::fcNan);
}

bool isCertainlyNan(const Term &bits, const llvm::fltSemantics &format) {
  if (!bits.isKnown())
    return false;
  if (!bits.isOpen())
    return APFloat(format, bits.number()).isNaN();
  // A wide term does not say which of its bits are open.
  if (bits.width() > 64)
    return bits.has(taint::payload) &&
           !bits.has(taint::undef | taint::unwritten | taint::pick |
                     taint::order) &&
           APFloat(format, bits.number()).isNaN();
  return APFloat(format, bits.number() & ~bits.openBits()).isNaN();
}

} // namespace plumb::semantics
