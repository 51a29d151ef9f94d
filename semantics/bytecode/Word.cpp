#include "semantics/bytecode/Word.h"

namespace plumb::semantics {

Word Word::of(const Lane &lane) {
  return {lane.bits.number().getZExtValue(),
          static_cast<float>(lane.bits.error()),
          static_cast<Taint>(lane.bits.taint() | lane.poison.taint() |
                             (lane.poison.isTrue() ? poison : 0))};
}

Lane Word::lane(const Scalar &scalar) const {
  Lane made{APInt(scalar.width, bits), Term::truth((taint & poison) != 0)};
  Taint kinds = taint & ~poison;
  if ((kinds & open) == taint::payload && scalar.format &&
      isNan(made.bits, *scalar.format).isTrue())
    made.bits.openUp(kinds, ~APFloat::getQNaN(*scalar.format).bitcastToAPInt());
  else if ((kinds & open) != 0)
    made.bits.openUp(kinds);
  made.bits.addTaint(kinds).setError(error);
  return made;
}

} // namespace plumb::semantics
