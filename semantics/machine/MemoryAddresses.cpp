// Where objects lie, how large they are, and how they are aligned.
#include "semantics/machine/Memory.h"

namespace plumb::semantics {

/// Every base is a multiple of this, until its own alignment is added.
static constexpr int64_t alignmentOfBases = int64_t{1} << 20;

APInt Memory::baseOf(ObjectId object, unsigned width) {
  APInt base = World::baseOf(object, width);
  if (object != 0 && !isOutside(object))
    base += find(object)->alignment % alignmentOfBases;
  return base;
}

Term Memory::offsetOf(const Lane &pointer) {
  return (pointer.bits -
          baseOf(pointer.provenance.object, pointer.bits.width()))
      .sext(64);
}

Address Memory::resolve(const Lane &pointer) {
  return {pointer.provenance,
          run.numberOf({offsetOf(pointer), pointer.poison})};
}

Lane Memory::pointerTo(Address address, unsigned width) {
  return {Term(baseOf(address.object(), width)) + Term(width, address.offset),
          {},
          address.provenance};
}

Term Memory::toInteger(const Lane &pointer) {
  ObjectId object = pointer.provenance.object;
  if (object == 0)
    return pointer.bits;
  run.narrow(Narrowing::Addresses);
  find(object)->isExposed = true;
  // The caller's addresses are no choice of either run.
  return isOutside(object)
             ? pointer.bits
             : Term(pointer.bits).openUp(taint::address | taint::computed);
}

Lane Memory::fromInteger(Lane integer) {
  integer.provenance = {.isForged = true};
  if (integer.bits.isFalse()) {
    integer.provenance = {};
    return integer;
  }
  // A variable may be the address of any object that was exposed.
  if (!integer.bits.isKnown())
    return integer;
  ObjectId object = World::locate(integer.bits.number()).first;
  if (isOutside(object) ? !outside.contains(object)
                        : object == 0 || object / 2 > own.size())
    return integer;
  integer.provenance.object = object;
  run.narrow(Narrowing::Addresses);
  if (!integer.bits.has(taint::undef | taint::unwritten | taint::pick))
    integer.bits = integer.bits.untainted();
  return integer;
}

Term Memory::hasBytes(ObjectId object, const Term &offset, int64_t size) {
  auto isWithin = [&](const Term &low, const Term &high) {
    return ~slt(offset, low) & ~slt(high - Term(64, size), offset);
  };
  if (!isOutside(object))
    return isWithin(Term(64, int64_t{0}), Term(64, find(object)->bytes));
  OutsideObject &given = world[object];
  Term isKnown = isWithin(Term(64, given.low), Term(64, given.high));
  if (isKnown.isTrue() || given.isGlobal)
    return isKnown;
  if (world.inputs.hasVariables()) {
    auto more = [&](StringRef side) {
      return world.inputs.garbage(keyOf(given.key, keyOf(side)), 62).zext(64);
    };
    return isWithin(Term(64, given.low) - more("below"),
                    Term(64, given.high) + more("above"));
  }
  run.narrow(Narrowing::Extents);
  int64_t at = offset.number().getSExtValue();
  if (run.isOutput() || at <= -mostBytes || at >= mostBytes)
    return isKnown;
  given.low = std::min(given.low, at);
  given.high = std::max(given.high, at + size);
  return Term::truth(true).dependOn(offset);
}

KnownAlignment Memory::alignmentOf(ObjectId object) {
  const Buffer &buffer = *find(object);
  KnownAlignment known = isOutside(object) ? world[object].alignment
                                           : KnownAlignment{buffer.alignment};
  // The run may have tested the address that it was shown.
  if (buffer.isExposed && known.remainder == 0 &&
      known.modulus < alignmentOfBases)
    return {alignmentOfBases, isOutside(object) ? 0 : buffer.alignment};
  return known;
}

static bool mayBeAligned(KnownAlignment known, int64_t offset,
                         int64_t alignment) {
  return ((known.remainder + offset) &
          (std::min(alignment, known.modulus) - 1)) == 0;
}

void Memory::relyOnAlignment(Address address, int64_t alignment) {
  if (run.isOutput() || address.object() == 0 ||
      alignment <= world.trustedAlignment)
    return;
  KnownAlignment known = alignmentOf(address.object());
  if (alignment > known.modulus ||
      !mayBeAligned(known, address.offset, alignment))
    world.trustedAlignment = alignment;
}

Term Memory::isAligned(Address address, int64_t alignment) {
  ObjectId object = address.object();
  KnownAlignment known =
      object == 0 ? KnownAlignment{alignment} : alignmentOf(object);
  bool isPossible = mayBeAligned(known, address.offset, alignment);
  if (isPossible && alignment <= known.modulus)
    return Term::truth(true);
  if (run.isOutput() && alignment <= world.trustedAlignment) {
    run.narrow(Narrowing::Alignment);
    return Term::truth(true);
  }
  if (!isPossible)
    return Term::truth(false);
  if (!isOutside(object) || world[object].isGlobal) {
    // Allocators are often more generous than they promise, and inputs rely on
    // that.
    relyOnAlignment(address, alignment);
    return Term::truth(!run.isOutput());
  }
  OutsideObject &given = world[object];
  if (world.inputs.hasVariables())
    return isZero(((world.inputs.garbage(keyOf(given.key, keyOf("base")), 64) *
                    Term(64, known.modulus)) +
                   Term(64, known.remainder + address.offset)) &
                  Term(64, alignment - 1));
  run.narrow(Narrowing::Addresses);
  if (!run.isOutput())
    given.alignment = {alignment, -address.offset & (alignment - 1)};
  return Term::truth(!run.isOutput());
}

} // namespace plumb::semantics
