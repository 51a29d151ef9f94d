#include "semantics/refinement/Differences.h"

#include "semantics/refinement/EventComparison.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb::semantics {

static bool hasEnded(const RunState &run) {
  return run.ending == Ending::Returned || run.ending == Ending::Aborted;
}

bool isComparable(const RunState &input) {
  return hasEnded(input) || llvm::any_of(input.events, [](const Event &event) {
           return event.kind == Event::Call;
         });
}

/// What the input did at this event.
static Texts spellOutcome(Machine &input, const Event &event) {
  if (event.kind != Event::End)
    return {"called " + spellCall(input, event)};
  if (input.ending == Ending::Aborted)
    return {"aborted"};
  return spellValues(input, event);
}

/// For two events that are not the same call, and not both returns.
static Witness describeMismatch(Machine &input, Machine &output, size_t index) {
  const Event &old = input.events[index], &now = output.events[index];
  bool hasReturned = old.kind == Event::End && input.ending == Ending::Returned;
  if (now.kind == Event::End && output.ending == Ending::Undefined)
    return {.kind = Witness::Undefined,
            .subject = hasReturned ? Witness::Results : Witness::Behaviour,
            .detail = output.reason,
            .before = spellOutcome(input, old),
            .after = {"undefined behaviour"}};
  if (now.kind != Event::End ||
      (output.ending == Ending::Returned && old.kind != Event::End))
    return {.subject = Witness::Calls,
            .detail = llvm::formatv("call #{0}", index + 1),
            .before = {spellCall(input, old)},
            .after = {spellCall(output, now)}};
  return {.kind = Witness::Ending,
          .subject = Witness::Behaviour,
          .before = hasReturned ? Texts{"returned"} : spellOutcome(input, old),
          .after = {output.ending == Ending::Endless   ? "never ends"
                    : output.ending == Ending::Aborted ? "aborts"
                                                       : "returns"}};
}

/// Adds what follows if the world lets the runs get this far, and no further.
static void conclude(const Caveats &old, const Caveats &now,
                     const Term &differs, Difference &found) {
  Term isDefined = ~old.undefined, fails = now.undefined | differs,
       isNarrowed = old.narrowed | now.narrowed;
  found.isDefined |= isDefined & ~old.narrowed & ~old.unspecified;
  found.isWrong |=
      isDefined & ~isNarrowed & ~old.unspecified & ~now.unspecified & fails;
  // Where the documentation is silent, a proof needs both runs to meet the same
  // silence, and to agree on what is most natural.
  found.isUnjudged |= isDefined & (isNarrowed | select(old.unspecified, fails,
                                                       now.unspecified));
}

Difference findDifference(Machine &input, Machine &output) {
  Difference found;
  EventComparison comparison(input, output);
  bool isInStep = true;
  for (auto [index, old] : llvm::enumerate(input.events)) {
    if (old.kind == Event::End && !hasEnded(input)) {
      found.isUnjudged |= ~old.caveats.undefined;
      break;
    }
    const Event &now = output.events[std::min(index, output.events.size() - 1)];
    if (isInStep) {
      bool wasLenient = std::exchange(comparison.isLenient,
                                      comparison.isLenient || old.isUnordered),
           wasUndecided = comparison.isUndecided;
      isInStep = old.kind == now.kind && old.name == now.name &&
                 old.values.size() == now.values.size() &&
                 (old.kind != Event::End || input.ending == output.ending);
      if (!isInStep)
        comparison.note(Term::truth(true), [&, index = index] {
          return describeMismatch(input, output, index);
        });
      else if (old.kind != Event::End || input.ending == Ending::Returned)
        comparison.compare(index);
      if (old.isUnordered && !wasLenient &&
          comparison.isUndecided == wasUndecided)
        comparison.isLenient = false;
    }
    if (old.kind == Event::Effect)
      continue;
    // On numbers, the output's undefined behaviour is one of the differences.
    Caveats caveats = now.caveats;
    if (!input.world.inputs.hasVariables())
      caveats.undefined = {};
    conclude(old.caveats, caveats, comparison.differs, found);
  }
  output.spent += comparison.spent;
  if (comparison.isTooLarge) {
    output.caveats.assumptions.add(Narrowing::Steps);
    found.isUnjudged = Term::truth(true);
  }
  found.witness = std::move(comparison.witness);
  found.witness.hasRace = output.hasRaced;
  found.isUndecided = comparison.isUndecided;
  return found;
}

} // namespace plumb::semantics
