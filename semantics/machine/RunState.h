// How far a run can be trusted, and how it ends.
//
// Three calls keep three things apart: `require` what the language leaves
// undefined, `specifiedIf` what its documentation leaves open, and `assume` or
// `narrow` what we leave out for our own ease. All nondeterminism goes through
// `choose`.
#pragma once

#include "semantics/bytecode/Bytecode.h"
#include "semantics/machine/Event.h"

namespace plumb::semantics {

class RunState {
public:
  struct Options {
    /// The input's run, if this one is the output's.
    const RunState *input = nullptr;
    uint64_t steps = 0;
    /// The input makes the choices that the output does. Otherwise it always
    /// makes the first.
    bool mirrorsOutput = true;
    /// For the input, on numbers: where it could branch either way, it goes as
    /// this says.
    Path *alternatives = nullptr;
    /// `alternatives` also decides a branch that depends on how floats are
    /// rounded.
    bool mayRoundOtherwise = false;
    /// Each write to shared memory is an event, and may change all other shared
    /// memory. What holds then holds however objects overlap.
    bool overlapsFreely = false;
    /// The run is cut once it has bytecode that can run.
    bool onlyCompiles = false;
    /// For the input: what its ops pick among several results is a variable of
    /// the solver, or else counts as if there were no other to pick.
    enum Picks : uint8_t { Sampled, Variables, Fixed };
    Picks picks = Sampled;
  };

  RunState(World &world, Options options)
      : world(world), layout(world.layout), options(options) {}

  bool isOutput() const { return options.input != nullptr; }
  bool isRunning() const { return ending == Ending::None; }
  /// The first ending counts. From then on, results are garbage of the right
  /// width.
  void stop(Ending how, StringRef why = {}, Event last = {Event::End});
  /// Takes back the undefined behaviour at which the run has just stopped, and
  /// returns what that was.
  std::string resume();
  /// Returns whether the run goes on.
  bool spend(uint64_t steps);
  void record(Event event);

  void require(const Term &condition, StringRef otherwise);
  void require(bool holds, StringRef otherwise) {
    if (!holds)
      stop(Ending::Undefined, otherwise);
  }
  void specifiedIf(const Term &condition);
  void specifiedIf(bool holds) { specifiedIf(Term::truth(holds)); }
  void assume(const Term &condition, Narrowing name);
  void assume(bool holds, Narrowing name) { assume(Term::truth(holds), name); }
  /// For bytecode: what it does if the running op turns out to be undefined.
  Bytecode::Failure undefinedLater(StringRef why);
  /// For bytecode: what all memory that was never written holds.
  static Lane garbageForBytecode(const Scalar &scalar);
  /// The run goes on, but stands for only some of its kind.
  void narrow(Narrowing name) { narrowings.add(name); }
  /// Narrows the run if the output's value stands for more than the run has
  /// tried.
  void narrowBy(const Term &value);

  /// Any bits at all. Choices with different keys are independent.
  Term choose(Taint kind, Key key, unsigned width);
  /// A choice between two ways that is sampled, even on variables.
  bool chooseWay(Key key);
  /// A key that no other choice of this run has.
  Key freshKey() { return keyOf(0, choices++); }

  bool branch(const Term &condition);
  Lane select(const Term &condition, const Lane &yes, const Lane &no);
  /// For these three, poison is undefined behaviour.
  const Term &defined(const Lane &lane);
  int64_t numberOf(const Lane &lane);
  /// As `numberOf`, for an index that has to be below `size`.
  int64_t indexBelow(const Lane &lane, int64_t size);
  Lane index(int64_t number) const { return {Term(layout.indexWidth, number)}; }

  World &world;
  Layout &layout;
  Options options;

  /// Set while the run makes bytecode. Whatever needs a number that it does not
  /// have ends it as `Narrowed`.
  Bytecode *bytecode = nullptr;
  Ending ending = Ending::None;
  /// What was undefined or had no semantics, and at which op.
  std::string reason;
  Operation *running = nullptr;
  uint64_t spent = 0;
  std::vector<Event> events;
  Caveats caveats;
  Narrowings narrowings;
  /// How many parallel loops are under way.
  unsigned parallelDepth = 0;

  bool hasChosen = false, hasRaced = false;
  /// Some float was inexact or not finite.
  bool hasRounded = false;
  /// The kinds of choice that would, if made otherwise, perhaps have led to
  /// undefined behaviour or to other memory.
  Taint steering = 0;
  /// By their names: what has gone into instances of declarations, in all
  /// cycles.
  std::map<std::string, Observation> shown;

private:
  void steerBy(const Term &value);

  uint64_t choices = 0;
};

} // namespace plumb::semantics
