// The promises that a program makes about who touches which memory: `noalias`,
// `readonly` and their kin, and that parallel iterations do not race.
#pragma once

#include "semantics/machine/Conflicts.h"
#include "semantics/machine/RunState.h"

namespace plumb::semantics {

class Aliasing {
public:
  /// What the documentation of a loop says about a race in it.
  enum class Race : uint8_t { Undefined, Unspecified };

  explicit Aliasing(RunState &run) : run(run) {}

  /// The next three promises hold for the pointers and all that are based on
  /// them, until `release`.
  void restrict(MutableArrayRef<Lane> lanes, bool mayRead, bool mayWrite);
  /// What is written through them is used through no other pointer.
  void promiseNoAlias(MutableArrayRef<Lane> lanes);
  /// As `promiseNoAlias`, but only among these groups.
  void promiseDistinct(ArrayRef<MutableArrayRef<Lane>> groups);
  size_t mark() const { return restrictions.size(); }
  void release(size_t mark);

  void beginLoop(Race race);
  void nextIteration();
  /// The iterations of the innermost loop have all waited for each other.
  void synchronize() { loops.back().conflicts = {}; }
  /// The innermost loop goes on with an iteration that has begun before.
  void resumeIteration(uint32_t number) { loops.back().iteration = number; }
  void endLoop();

  /// Stops the run if the access breaks a promise. `use` has no party yet.
  void check(Address address, unsigned size, Conflicts::Use use);

private:
  struct Restriction {
    uint32_t parent;
    bool mayRead, mayWrite, isActive = true;
    /// The pointer's group, and its party in that group, counting from 1.
    uint32_t group = 0, party = 0;
  };
  struct Group {
    uint32_t number;
    /// The party of a pointer that is based on no member, or 0 if it has none.
    uint32_t outsiders;
    size_t mark;
    llvm::SmallDenseSet<ObjectId> objects = {};
    Conflicts conflicts = {};
  };
  struct Loop {
    Race race;
    uint32_t iteration = 0;
    Conflicts conflicts = {};
  };

  void add(MutableArrayRef<Lane> lanes, Restriction restriction);
  void addGroup(ArrayRef<MutableArrayRef<Lane>> members, bool excludesOthers);
  void noteRace(Race race);
  void checkRestrictions(Address address, unsigned size, Conflicts::Use use);

  RunState &run;
  std::vector<Restriction> restrictions;
  std::vector<Group> groups;
  std::vector<Loop> loops;
};

} // namespace plumb::semantics
