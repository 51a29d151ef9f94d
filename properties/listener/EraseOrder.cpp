#include "properties/listener/EraseOrder.h"

namespace plumb {
namespace {

struct Reporter {
  const Trace &trace;
  Verdict verdict = {};

  void operator()(BadErasure::Kind kind, EntityId id,
                  std::optional<EntityId> shouldGoFirst = {}) {
    BadErasure erasure{kind, trace.entities[id].ref()};
    if (shouldGoFirst)
      erasure.shouldGoFirst = trace.entities[*shouldGoFirst].ref();
    verdict.violations.emplace_back(std::move(erasure));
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

Verdict checkErasuresAreAnnounced(const Trace &trace) {
  Reporter report{trace};
  for (auto [index, erasure] : llvm::enumerate(trace.erasures)) {
    if (trace.entities[erasure.entity].erasure != index)
      report(BadErasure::AnnouncedTwice, erasure.entity);
    if (erasure.remainingChild)
      report(BadErasure::OuterBeforeInner, erasure.entity,
             erasure.remainingChild);
  }
  for (auto [id, entity] : llvm::enumerate(trace.entities))
    if (entity.isKnown() && entity.destroyedByDriver && !entity.erasure)
      report(BadErasure::Unannounced, id);
  return std::move(report.verdict);
}

/// An op may be erased only once nothing uses it. A use from within the same
/// cycle is excused, since no order could remove a cycle one op at a time.
static void checkUsersGoFirst(const Trace &trace, Reporter &report) {
  WaitGraph graph(trace);
  auto require = [&](Use use) {
    if (!graph.onOneCycle(use))
      report(BadErasure::WhileUsed, use.definition, use.user);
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

Verdict checkErasuresAreOrdered(const Trace &trace) {
  Reporter report{trace};
  checkUsersGoFirst(trace, report);
  for (const Erasure &erasure : trace.erasures) {
    if (erasure.freeNextOp)
      report(BadErasure::FirstOpFirst, erasure.entity, erasure.freeNextOp);
    if (erasure.freeSuccessor)
      report(BadErasure::BlocksNotInPostOrder, erasure.entity,
             erasure.freeSuccessor);
  }
  return std::move(report.verdict);
}

} // namespace plumb
