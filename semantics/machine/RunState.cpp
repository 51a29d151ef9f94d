#include "semantics/machine/RunState.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace plumb::semantics {

/// Whether an op with an effect needs one of its results, whenever it runs.
static bool isNeeded(Operation *op) {
  return !isPure(op) || op->hasTrait<OpTrait::IsTerminator>() ||
         llvm::any_of(op->getUsers(), [&](Operation *user) {
           return user->getBlock() == op->getBlock() && isNeeded(user);
         });
}

Bytecode::Failure RunState::undefinedLater(StringRef why) {
  return [this, op = running, why = why.str()](bool isCertain) {
    running = op;
    // Passes hoist an op that says it is pure.
    assume(isCertain && (!op || isNeeded(op)), Narrowing::SeveralResults);
    stop(Ending::Undefined, why);
  };
}

Lane RunState::garbageForBytecode(const Scalar &scalar) {
  // As a float, it is too large to vanish in a sum.
  return {Term(scalar.width, 0x4b4b4b4b4b4b4b4b).openUp(taint::unwritten)};
}

void RunState::stop(Ending how, StringRef why, Event last) {
  if (!isRunning())
    return;
  if (bytecode) {
    // No run need get here.
    how = how == Ending::Undefined ? how : Ending::Narrowed;
    bytecode->check(Term::truth(false), undefinedLater(why));
    bytecode->cutOff();
  }
  reason = why;
  if (how == Ending::Undefined) {
    caveats.undefined |= ~caveats.narrowed;
    if (running)
      reason = ("'" + running->getName().getStringRef() + "' " + why).str();
  } else if (how == Ending::Narrowed || how == Ending::NoSemantics) {
    caveats.narrowed = Term::truth(true);
  }
  ending = how;
  last.op = running;
  last.caveats = caveats;
  events.push_back(std::move(last));
}

std::string RunState::resume() {
  ending = Ending::None;
  events.pop_back();
  caveats.undefined = {};
  return std::exchange(reason, {});
}

bool RunState::spend(uint64_t steps) {
  spent += steps;
  if (spent > options.steps)
    assume(false, Narrowing::Steps);
  return isRunning();
}

void RunState::record(Event event) {
  assume(!bytecode, Narrowing::Steps);
  if (!isRunning())
    return;
  event.caveats = caveats;
  if (parallelDepth != 0) {
    event.isUnordered = true;
    narrow(Narrowing::Order);
  }
  events.push_back(std::move(event));
  if (isOutput() && events.size() >= options.input->events.size())
    stop(Ending::Cut);
}

void RunState::steerBy(const Term &value) {
  if (value.taint() == 0)
    return;
  steering |=
      value.taint() &
      (value.isOpen() ? ~taint::inexact
                      : taint::unwritten | taint::rounding | taint::varying);
  narrowBy(value);
}

void RunState::require(const Term &condition, StringRef otherwise) {
  // A loop that goes on until its behaviour is undefined does not return
  // either.
  Taint varied = steering & taint::varying;
  steerBy(condition);
  steering = (steering & ~taint::varying) | varied;
  if (condition.isFalse())
    stop(Ending::Undefined, otherwise);
  else if (!condition.isTrue() && bytecode)
    bytecode->check(condition, undefinedLater(otherwise));
  else if (!condition.isTrue() && isRunning())
    caveats.undefined |= ~condition.untainted() & ~caveats.narrowed;
}

void RunState::specifiedIf(const Term &condition) {
  if (condition.isKnown() || bytecode)
    return assume(condition, Narrowing::Unspecified);
  if (isRunning())
    caveats.unspecified |= ~condition.untainted();
}

void RunState::assume(const Term &condition, Narrowing name) {
  if (condition.isTrue() || !isRunning())
    return;
  if (bytecode && !condition.isKnown())
    return bytecode->check(condition,
                           [this, name](bool) { assume(false, name); });
  caveats.assumptions.add(name);
  if (condition.isFalse())
    stop(Ending::Narrowed);
  else
    caveats.narrowed |= ~condition.untainted();
}

void RunState::narrowBy(const Term &value) {
  if (!isOutput() || !value.isOpen())
    return;
  // Each use of `undef` may see another value, and a run gives it only one.
  if (value.has(taint::undef | taint::unwritten))
    narrow(Narrowing::Undef);
  if (value.has(taint::address))
    narrow(Narrowing::Addresses);
  if (value.has(taint::order))
    narrow(Narrowing::Order);
  if (value.has(taint::pick | taint::payload) && value.isKnown())
    narrow(Narrowing::Picks);
}

Term RunState::choose(Taint kind, Key key, unsigned width) {
  hasChosen = true;
  if (kind == taint::pick && options.picks == Options::Variables)
    return Term::variable(width, keyOf(key, keyOf("pick")));
  Term any = isOutput() || options.mirrorsOutput
                 ? world.inputs.garbage(keyOf(key, width), width)
                 : APInt(width, 0);
  return kind == taint::pick && options.picks == Options::Fixed
             ? any
             : any.openUp(kind);
}

bool RunState::chooseWay(Key key) {
  hasChosen = true;
  return (isOutput() || options.mirrorsOutput) &&
         world.inputs.below(key, 2) == 1;
}

bool RunState::branch(const Term &condition) {
  assume(!bytecode || condition.isKnown(), Narrowing::Steps);
  if (!isRunning())
    return false;
  steering |= condition.taint() & (taint::varying | taint::unknown);
  narrowBy(condition);
  // To branch on `undef` is undefined behaviour.
  if (condition.has(taint::unwritten) ||
      (condition.isOpen() && condition.has(taint::undef)))
    steerBy(condition);
  std::optional<bool> way = condition.isTrue();
  if (!condition.isKnown()) {
    way = world.path->decide(condition);
    assume(way.has_value(), Narrowing::Paths);
  } else if (options.alternatives &&
             (condition.isOpen() ||
              (options.mayRoundOtherwise && condition.has(taint::rounding)))) {
    if (std::optional<bool> flips = options.alternatives->fork())
      way = *way != *flips;
    else
      steering |= taint::pick;
  }
  return way.value_or(false);
}

Lane RunState::select(const Term &condition, const Lane &yes, const Lane &no) {
  if (!condition.isKnown() && yes.provenance != no.provenance)
    return branch(condition) ? yes : no;
  if (bytecode && !condition.isKnown())
    return {semantics::select(condition, bytecode->constant(yes).bits,
                              bytecode->constant(no).bits),
            semantics::select(condition, yes.poison, no.poison),
            yes.provenance};
  return {semantics::select(condition, yes.bits, no.bits),
          semantics::select(condition, yes.poison, no.poison),
          (condition.isTrue() ? yes : no).provenance};
}

const Term &RunState::defined(const Lane &lane) {
  if (!lane.poison.isFalse() || lane.poison.taint() != 0)
    require(~lane.poison, "depends on poison");
  return lane.bits;
}

int64_t RunState::numberOf(const Lane &lane) {
  steerBy(defined(lane));
  if (lane.bits.isKnown())
    return lane.bits.number().sextOrTrunc(64).getSExtValue();
  Term pinned =
      isRunning() && !bytecode ? world.path->evaluate(lane.bits) : lane.bits;
  assume(pinned.isKnown(), Narrowing::VariableAddress);
  return pinned.number().sextOrTrunc(64).getSExtValue();
}

int64_t RunState::indexBelow(const Lane &lane, int64_t size) {
  const Term &index = defined(lane);
  Term wide = index.sext(std::max(index.width(), 64U));
  require(ult(wide, wide.like(std::max<int64_t>(size, 0))), "is out of bounds");
  constexpr int64_t mostTried = 16;
  if (index.isKnown() || size > mostTried || !isRunning() || bytecode ||
      world.path->evaluate(index).isKnown()) {
    int64_t number = numberOf(lane);
    require(number >= 0 && number < size, "is out of bounds");
    return isRunning() ? number : 0;
  }
  int64_t number = 0;
  while (number + 1 < size && isRunning() &&
         branch(ne(index, index.like(number))))
    ++number;
  world.path->pin(index, index.like(number));
  return number;
}

} // namespace plumb::semantics
