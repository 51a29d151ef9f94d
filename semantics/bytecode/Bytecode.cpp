// Control flow in bytecode.
#include "semantics/bytecode/Bytecode.h"

namespace plumb::semantics {

bool Bytecode::Scope::run() const {
  // `all_of` is unrolled, and so slower on the short bodies of inner loops.
  for (const Step &step : steps) // NOLINT(readability-use-anyofallof)
    if (!step())
      return false;
  return true;
}

void Bytecode::add(Step step, uint64_t cost) {
  scopes[current].steps.push_back(std::move(step));
  scopes[current].cost += cost;
}

std::pair<Term, Word *> Bytecode::variable(unsigned width) {
  lacksInstruction |= width > 64;
  Term term = Term::variable(width, words.size());
  slots[term.ast()] = {&words.emplace_back(), current};
  return {term, &words.back()};
}

Lane Bytecode::constant(const Lane &lane) {
  if (!lane.bits.isKnown() || lane.bits.taint() == 0 || lane.bits.width() > 64)
    return lane;
  auto [term, word] = variable(lane.bits.width());
  *word = Word::of({lane.bits});
  slots[term.ast()].scope = 0;
  return {term, lane.poison};
}

void Bytecode::check(const Term &condition, Failure failure) {
  add([word = wordOf(condition), failure = std::move(failure)] {
    if (word->bits != 0 && word->isCertain())
      return true;
    failure(word->isCertain());
    return false;
  });
}

unsigned Bytecode::open() {
  scopes.push_back({.steps = {}, .parent = current});
  return current = scopes.size() - 1;
}

void Bytecode::close(Step step, double repeats) {
  Scope &inner = scopes[current];
  inner.isOpen = false;
  current = inner.parent;
  scopes[current].expected +=
      repeats * (inner.expected + static_cast<double>(inner.cost));
  add(std::move(step));
  if (isCutOff)
    add([] { return false; });
}

Lanes Bytecode::loop(const Term &lower, const Term &upper, const Term &step,
                     ArrayRef<Lane> carried, Body body) {
  unsigned width = lower.width();
  const Word *first = wordOf(lower.sext(64)), *end = wordOf(upper.sext(64)),
             *stride = wordOf(step.sext(64));
  struct Carried {
    Word *word;
    const Word *start, *next;
    Word held = {};
  };
  std::vector<Carried> list;
  for (const Lane &lane : carried)
    list.push_back({nullptr, wordOf(lane), nullptr});

  Scope &scope = scopes[open()];
  auto [counter, at] = variable(64);
  Lanes inside;
  for (auto [entry, lane] : llvm::zip(list, carried)) {
    std::tie(inside.emplace_back().bits, entry.word) =
        variable(lane.bits.width());
    entry.next = entry.word;
  }
  for (auto [entry, lane] : llvm::zip(list, body(counter.sext(width), inside)))
    entry.next = wordOf(lane);

  // Inside a loop over tiles, a bound mostly depends on the counter.
  double repeats = 1;
  if (lower.isKnown() && upper.isKnown() && step.isKnown())
    repeats = (upper.number().signedRoundToDouble() -
               lower.number().signedRoundToDouble()) /
              std::max(1.0, step.number().signedRoundToDouble());
  close(
      [=, this, &scope, at = at]() mutable {
        if (!first->isCertain() || !end->isCertain() || !stride->isCertain())
          return false;
        for (Carried &entry : list)
          *entry.word = *entry.start;
        auto last = static_cast<int64_t>(end->bits);
        for (at->bits = first->bits; static_cast<int64_t>(at->bits) < last;
             at->bits += stride->bits) {
          if (!spend(scope.cost) || !scope.run())
            return false;
          // A loop may swap what it carries.
          for (Carried &entry : list)
            entry.held = *entry.next;
          for (Carried &entry : list)
            *entry.word = entry.held;
        }
        return true;
      },
      std::max(repeats, 0.0));

  // What was derived from the old variables is of the last iteration.
  Lanes results;
  for (auto [entry, lane] : llvm::zip(list, carried)) {
    results.push_back({variable(lane.bits.width()).first});
    slots[results.back().bits.ast()].word = entry.word;
  }
  return results;
}

void Bytecode::when(const Term &condition, function_ref<void()> body) {
  const Word *word = wordOf(condition);
  Scope &scope = scopes[open()];
  body();
  close(
      [this, word, &scope] {
        return word->isCertain() &&
               (word->bits == 0 || (spend(scope.cost) && scope.run()));
      },
      0);
}

bool Bytecode::canRun() const {
  return !lacksInstruction && !hasSolverError() && expectedWords <= mostWords &&
         scopes.front().expected <= mostSteps;
}

bool Bytecode::run() {
  for (const Step &step : presets)
    step();
  return scopes.front().run() && !isCutOff;
}

} // namespace plumb::semantics
