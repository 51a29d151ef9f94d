#include "semantics/machine/Aliasing.h"

namespace plumb::semantics {

void Aliasing::add(MutableArrayRef<Lane> lanes, Restriction restriction) {
  for (Lane &lane : lanes)
    if (lane.provenance.object != 0) {
      restriction.parent = lane.provenance.restriction;
      restrictions.push_back(restriction);
      lane.provenance.restriction = restrictions.size();
    }
}

void Aliasing::restrict(MutableArrayRef<Lane> lanes, bool mayRead,
                        bool mayWrite) {
  add(lanes, {0, mayRead, mayWrite});
}

void Aliasing::addGroup(ArrayRef<MutableArrayRef<Lane>> members,
                        bool excludesOthers) {
  auto number = static_cast<uint32_t>(mark() + 1);
  Group group{number,
              excludesOthers ? static_cast<uint32_t>(members.size() + 1) : 0,
              mark()};
  for (auto [index, lanes] : llvm::enumerate(members)) {
    add(lanes, {0, true, true, true, number, static_cast<uint32_t>(index + 1)});
    for (const Lane &lane : lanes) {
      ObjectId object = lane.provenance.object;
      if (object != 0)
        group.objects.insert(object);
      // The runs keep the objects apart, so they cannot see this promise fail.
      if (run.isOutput() && isOutside(object) && !run.world[object].isExclusive)
        run.world.hidShared = run.world.promisedNoOverlap = true;
    }
  }
  if (!group.objects.empty())
    groups.push_back(std::move(group));
}

void Aliasing::promiseNoAlias(MutableArrayRef<Lane> lanes) {
  addGroup(lanes, /*excludesOthers=*/true);
}

void Aliasing::promiseDistinct(ArrayRef<MutableArrayRef<Lane>> members) {
  addGroup(members, /*excludesOthers=*/false);
}

void Aliasing::release(size_t mark) {
  for (Restriction &restriction : llvm::drop_begin(restrictions, mark))
    restriction.isActive = false;
  while (!groups.empty() && groups.back().mark >= mark)
    groups.pop_back();
}

void Aliasing::beginLoop(Race race) {
  if (run.bytecode)
    run.bytecode->beginParallel(race == Race::Unspecified && run.isOutput(),
                                [this, race, op = run.running](bool) {
                                  run.running = op;
                                  noteRace(race);
                                });
  loops.push_back({race});
  ++run.parallelDepth;
}

void Aliasing::nextIteration() {
  if (run.bytecode)
    run.bytecode->nextIteration();
  else
    ++loops.back().iteration;
}

void Aliasing::noteRace(Race race) {
  run.hasRaced = true;
  if (race == Race::Undefined || run.isOutput())
    run.stop(Ending::Undefined,
             "races with another iteration of a parallel loop");
  else
    run.specifiedIf(false);
}

void Aliasing::endLoop() {
  if (run.bytecode)
    run.bytecode->endParallel();
  loops.pop_back();
  --run.parallelDepth;
}

void Aliasing::checkRestrictions(Address address, unsigned size,
                                 Conflicts::Use use) {
  auto forEachRestriction = [&](auto visit) {
    for (uint32_t next = address.provenance.restriction; next != 0;
         next = restrictions[next - 1].parent)
      if (restrictions[next - 1].isActive)
        visit(restrictions[next - 1]);
  };
  forEachRestriction([&](const Restriction &restriction) {
    run.require(use.isWrite ? restriction.mayWrite : restriction.mayRead,
                use.isWrite
                    ? "writes through a pointer that is not for writing"
                    : "reads through a pointer that is not for reading");
  });
  use.isAtomic = use.isSilent = false;
  for (Group &group : groups) {
    use.party = group.outsiders;
    forEachRestriction([&](const Restriction &restriction) {
      if (restriction.group == group.number)
        use.party = restriction.party;
    });
    if (use.party != 0 && group.objects.contains(address.object()))
      run.require(!group.conflicts.add(address, size, use),
                  "uses memory through two pointers that must not alias");
  }
}

void Aliasing::check(Address address, unsigned size, Conflicts::Use use) {
  if (!restrictions.empty() && !address.provenance.isForged)
    checkRestrictions(address, size, use);
  bool isSilent = use.isSilent;
  for (Loop &loop : loops) {
    use.party = loop.iteration;
    // Where only the order is unspecified, two writes of one value agree. An
    // input with those is still not judged, since a lowering makes them a race.
    use.isSilent = isSilent && loop.race == Race::Unspecified && run.isOutput();
    if (use.party != 0 && loop.conflicts.add(address, size, use))
      noteRace(loop.race);
  }
}

} // namespace plumb::semantics
