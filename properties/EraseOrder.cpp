#include "properties/EraseOrder.h"

namespace plumb {
namespace {

struct Reporter {
  const Trace &trace;
  Findings &findings;

  Remark about(EntityId id, StringRef predicate) const {
    return trace.entities[id].remark(predicate);
  }
  void operator()(StringRef kind, EntityId id, StringRef problem) const {
    findings.push_back({property::eraseOrder.str(), kind.str(),
                        about(id, problem), trace.entities[id].name.str()});
  }
  void operator()(StringRef kind, EntityId id, StringRef problem,
                  EntityId other) const {
    (*this)(kind, id, problem);
    findings.back().notes.push_back(about(other, "should have gone first"));
  }
};

/// Which entities had to wait for which: a definition for its users, and a
/// parent for its children.
class WaitGraph {
public:
  explicit WaitGraph(const Trace &trace) : trace(trace) {}

  bool onOneCycle(Use use) {
    if (waitsFor.empty())
      build();
    DenseSet<EntityId> seen{use.user};
    for (SmallVector<EntityId> pending{use.user};
         !pending.empty() && !seen.contains(use.definition);)
      for (EntityId next : waitsFor[pending.pop_back_val()])
        if (seen.insert(next).second)
          pending.push_back(next);
    return seen.contains(use.definition);
  }

private:
  void build() {
    waitsFor.resize(trace.entities.size());
    for (Use tie : llvm::concat<const Use>(trace.initialUses, trace.finalTies))
      waitsFor[tie.definition].push_back(tie.user);
    for (const Erasure &erasure : trace.erasures)
      waitsFor[erasure.entity].append(erasure.remainingUsers);
  }

  const Trace &trace;
  std::vector<SmallVector<EntityId, 2>> waitsFor;
};

} // namespace

void checkErasuresAreAnnounced(const Trace &trace, Findings &findings) {
  Reporter report{trace, findings};
  for (auto [index, erasure] : llvm::enumerate(trace.erasures)) {
    if (trace.entities[erasure.entity].erasure != index)
      report("announced-twice", erasure.entity,
             "was announced as erased twice");
    if (erasure.remainingChild)
      report("outer-before-inner", erasure.entity,
             "was announced as erased before its contents",
             *erasure.remainingChild);
  }
  for (auto [id, entity] : llvm::enumerate(trace.entities))
    if (entity.isKnown() && entity.destroyedByDriver && !entity.erasure)
      report("unannounced", id, "was erased without a word to the listener");
}

/// An op may be erased only once nothing uses it. A use from within the same
/// cycle is excused, since no order could remove a cycle one op at a time.
static void checkUsersGoFirst(const Trace &trace, const Reporter &report) {
  WaitGraph graph(trace);
  auto require = [&](Use use) {
    if (!graph.onOneCycle(use))
      report("erased-while-used", use.definition,
             "was announced as erased before its user", use.user);
  };
  for (const Erasure &erasure : trace.erasures)
    for (EntityId user : erasure.remainingUsers)
      require({erasure.entity, user});

  // Dropping the uses first does not make the order right.
  for (Use use : trace.initialUses) {
    const Entity &user = trace.entities[use.user];
    std::optional<size_t> gone = trace.entities[use.definition].erasure;
    if (gone && trace.erasures[*gone].withAncestor && user.erasure > gone &&
        !user.modified)
      require(use);
  }
}

void checkErasuresAreOrdered(const Trace &trace, Findings &findings) {
  Reporter report{trace, findings};
  checkUsersGoFirst(trace, report);
  for (const Erasure &erasure : trace.erasures) {
    if (erasure.freeNextOp)
      report("first-op-first", erasure.entity,
             "was announced as erased before a later op of its block",
             *erasure.freeNextOp);
    if (erasure.freeSuccessor)
      report("blocks-not-in-post-order", erasure.entity,
             "was announced as erased before the block that it branches to",
             *erasure.freeSuccessor);
  }
}

} // namespace plumb
