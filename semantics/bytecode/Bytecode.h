// Runs a large function at a few nanoseconds for each step.
//
// The machine goes through the function once, with variables for the counters
// of loops and for what is loaded. The meanings then build terms, as they do
// for the solver, and each term becomes an instruction. So no op has a second
// meaning here, apart from the common cases of floats in FloatSteps.cpp.
#pragma once

#include "semantics/bytecode/Word.h"

#include <deque>
#include <functional>

namespace plumb::semantics {

class Bytecode {
public:
  /// It returns whether the run goes on.
  using Step = std::function<bool()>;
  /// Tells why a run has ended. If it is not certain, other choices might have
  /// let the run go on.
  using Failure = std::function<void(bool isCertain)>;

  /// An element of an array. Its lanes lie side by side.
  struct Place {
    Array &array;
    /// In elements.
    Term offset;
    ArrayRef<Term> index, sizes, strides;
    /// Without this, a load out of bounds gives poison.
    Failure outOfBounds = nullptr;
    Term isOn = Term::truth(true);
  };

  Bytecode() { scopes.emplace_back(); }
  Bytecode(const Bytecode &) = delete;

  void add(Step step, uint64_t cost = 1);
  /// A variable, whose word some step has to set.
  std::pair<Term, Word *> variable(unsigned width);
  /// A variable for a known lane, so that its taint shows only where it is
  /// used.
  Lane constant(const Lane &lane);
  const Word *wordOf(const Term &term);
  const Word *wordOf(const Lane &lane);
  void check(const Term &condition, Failure failure);

  /// `body` gets the counter and what is carried, and gives what to carry on.
  /// The step is positive, and the counter does not wrap.
  using Body = function_ref<Lanes(const Term &counter, ArrayRef<Lane> carried)>;
  Lanes loop(const Term &lower, const Term &upper, const Term &step,
             ArrayRef<Lane> carried, Body body);
  /// The variables of `body` keep their last words if it does not run.
  void when(const Term &condition, function_ref<void()> body);
  unsigned scope() const { return current; }

  /// From here on, it has this many words, and each is `content`.
  Array &allocate(const Term &count, Word content = {});
  /// Its words are made before anything else runs.
  Array &preset(int64_t count, std::function<Word(int64_t)> make);
  Lanes load(const Place &place, ArrayRef<Scalar> scalars);
  void store(const Place &place, ArrayRef<Lane> lanes);

  /// `allowsSameValue` lets two iterations write one value to one place.
  void beginParallel(bool allowsSameValue, Failure race);
  void nextIteration();
  void endParallel();

  /// The rest of the function is missing, so no run may get past this place.
  void cutOff() { isCutOff = true; }
  /// Whether it has all its instructions, and is not bound to pass a limit.
  bool canRun() const;
  /// Returns whether it has come to the end.
  bool run();
  bool spend(uint64_t steps) { return (spent += steps) <= mostSteps; }

  uint64_t spent = 0;

private:
  static constexpr uint64_t mostSteps = 2'500'000'000, mostWords = 40 << 20;

  struct Scope {
    std::vector<Step> steps;
    unsigned parent = 0;
    bool isOpen = true;
    /// Of one pass through its steps, and through those of inner scopes as far
    /// as that is known.
    uint64_t cost = 1;
    double expected = 0;

    bool run() const;
  };
  struct Slot {
    Word *word;
    /// The steps of this scope set it.
    unsigned scope;
  };
  struct ParallelLoop {
    uint32_t start, iteration;
    bool allowsSameValue;
    const Failure *race;
  };
  struct Access;

  unsigned open();
  void close(Step step, double repeats);
  Slot translate(Z3_ast node);
  Slot translateOperator(Z3_app app, unsigned width);
  /// Adds a step that cannot fail to the outermost scope that has its operands.
  Slot derive(ArrayRef<Slot> operands, function_ref<Step(Word *)> make);
  Slot slotOf(const Term &term);
  Access &prepare(const Place &place, size_t lanes);
  bool touch(Array &array, size_t position, const Word *written);

  std::deque<Scope> scopes;
  unsigned current = 0;
  std::deque<Word> words;
  std::deque<Array> arrays;
  std::vector<std::shared_ptr<Access>> accesses;
  std::vector<Step> presets;
  DenseMap<Z3_ast, Slot> slots;
  uint64_t expectedWords = 0, allocatedWords = 0;
  bool isCutOff = false, lacksInstruction = false;

  unsigned parallelDepth = 0;
  std::vector<ParallelLoop> parallelLoops;
  uint32_t clock = 0;
};

} // namespace plumb::semantics
