#include "engine/casts/Explanation.h"

namespace plumb::engine {

/// A link that leads to `change` and whose value a user still needed.
static LinkId findStart(LinkId change, ValueMapping &mapping) {
  for (LinkId id = 0; id < mapping.size(); ++id)
    if (mapping[id].hadSurvivingUse &&
        mapping.endOfRun(mapping[id].from) == mapping[change].from)
      return id;
  return change;
}

static void describeValue(Diagnostic &note, Value value) {
  if (auto result = dyn_cast<OpResult>(value))
    note << "result #" << result.getResultNumber() << " of '"
         << result.getOwner()->getName() << "'";
  else
    note << "block argument #" << cast<BlockArgument>(value).getArgNumber();
  note << " (" << value.getType() << ")";
}

void explainCast(InFlightDiagnostic &error, const CastReason &reason,
                 ValueMapping &mapping) {
  SmallVector<LinkId> pending;
  if (reason.link != noLink)
    pending.push_back(reason.kind == CastKind::Source
                          ? findStart(reason.link, mapping)
                          : reason.link);
  while (!pending.empty()) {
    LinkId id = pending.pop_back_val();
    ArrayRef<Value> values = mapping.replacements(id);
    Diagnostic &note = error.attachNote(mapping[id].from.getLoc());
    note << describe(mapping.originOf(id).pattern) << " replaced ";
    describeValue(note, mapping[id].from);
    note << " by " << (values.empty() ? "nothing" : "");
    llvm::interleave(
        values, [&](Value value) { describeValue(note, value); },
        [&] { note << ", "; });
    for (Value value : llvm::reverse(values))
      if (LinkId next = mapping.find(value); next != noLink)
        pending.push_back(next);
  }

  Diagnostic &note = error.attachNote();
  if (reason.origin.converter)
    note << "the type converter of " << describe(reason.origin.pattern)
         << " has no "
         << (reason.kind == CastKind::Source ? "source" : "target")
         << " materialization for these types";
  else
    note << describe(reason.origin.pattern)
         << " gave no type converter to build this cast";
}

} // namespace plumb::engine
