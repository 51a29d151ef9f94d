#include "engine/rewrite/FinalValues.h"

#include "engine/casts/CastPlacement.h"

namespace plumb::engine {

FinalValues::FinalValues(Workspace &space, InverseMapping &inverse)
    : space(space), mapping(space.mapping()) {
  InverseStrategy strategy = space.options().inverse;
  Statistics &stats = space.stats();
  if (strategy == InverseStrategy::Eager ||
      (strategy == InverseStrategy::Lazy && mapping.anyTypeChanged()))
    stats.time(stats.inverting, [&] { inverse.update(); });
  if (!mapping.anyTypeChanged())
    return;

  BitVector live;
  stats.time(stats.searching, [&] {
    live = strategy == InverseStrategy::None ? findLiveChangesForward()
                                             : findLiveChangesBackward(inverse);
  });
  stats.time(stats.casting, [&] {
    built.resize(mapping.size());
    for (LinkId id : live.set_bits()) {
      mapping.prefetchAhead(id, /*wantsReplacements=*/true);
      build(id);
    }
  });
}

bool FinalValues::takes(LinkId id, OpOperand &use) {
  const Link &link = mapping[id];
  LinkId first = link.shadowed ? mapping.find(link.from) : id;
  bool leftBehind = false;
  if (mapping[first].kind == LinkKind::Uses) {
    SmallVector<Value> leaves;
    mapping.appendLeaves(mapping.replacements(first), leaves);
    // A graph region lets even these users have the replacement, which is
    // better than nothing if the old value is erased.
    bool vanishes =
        space.doomed().contains(link.from) && !mapping[first].replacedAgain;
    leftBehind = precedesDefinition(use.getOwner(), leaves) &&
                 !(vanishes && isInGraphRegion(leaves.front()));
  }
  return leftBehind == link.shadowed;
}

bool FinalValues::hasSurvivingUse(LinkId id) {
  Link &link = mapping[id];
  link.hadSurvivingUse = llvm::any_of(link.from.getUses(), [&](OpOperand &use) {
    return !space.doomed().contains(use.getOwner()) && takes(id, use);
  });
  return link.hadSurvivingUse;
}

LinkId FinalValues::firstChange(LinkId id) {
  if (mapping[id].changesType())
    return id;
  return mapping.endOfRun(id).second;
}

BitVector FinalValues::findLiveChangesForward() {
  BitVector live(mapping.size());
  for (LinkId id = 0; id < mapping.size(); ++id) {
    mapping.prefetchAhead(id);
    if (LinkId change = firstChange(id);
        change != noLink && !live[change] && hasSurvivingUse(id))
      live.set(change);
  }
  return live;
}

BitVector FinalValues::findLiveChangesBackward(const InverseMapping &inverse) {
  BitVector live(mapping.size());
  auto isLive = [&](LinkId id) { return hasSurvivingUse(id); };
  for (LinkId id = 0; id < mapping.size(); ++id) {
    mapping.prefetchAhead(id);
    const Link &link = mapping[id];
    if (link.changesType())
      live[id] = isLive(id) ||
                 (!link.shadowed && inverse.anyLinkInto(link.from, isLive));
  }
  return live;
}

Value FinalValues::build(LinkId id) {
  // A chain may come back to the type that it left. All the links on the way
  // then share one final value.
  Type type = mapping[id].from.getType();
  SmallVector<LinkId> sharing;
  Value finalValue;
  while (!(finalValue = built[id])) {
    sharing.push_back(id);
    SmallVector<Value> leaves, later;
    mapping.appendLeaves(mapping.replacements(id), leaves);
    if (haveTypes(leaves, ArrayRef(type))) {
      later = leaves;
    } else if (llvm::equal(leaves, mapping.replacements(id)) ||
               space.casts().findShared(leaves, type) ||
               !mapping.appendLastStageWithTypes(mapping.replacements(id), type,
                                                 later)) {
      finalValue = buildCast(id, leaves);
      break;
    }
    id = mapping.find(later.front());
    if (id == noLink) {
      finalValue = later.front();
      break;
    }
  }
  for (LinkId shared : sharing)
    built[shared] = finalValue;
  return finalValue;
}

Value FinalValues::buildCast(LinkId id, ValueRange leaves) {
  SmallVector<Value> inputs;
  for (Value leaf : leaves) {
    LinkId dropped = mapping.find(leaf);
    inputs.push_back(dropped == noLink ? leaf : build(dropped));
  }
  const Link &link = mapping[id];
  Value from = link.from;
  if (Operation *shared = space.casts().reuse(inputs, from.getType()))
    return shared->getResult(0);
  // If the converter has already cast these values to its own types, start from
  // there. From the pieces of a memref, it would pack the descriptor again.
  if (Operation *packed =
          space.casts().findTargetCast(inputs, mapping.originOf(id).converter))
    inputs = llvm::to_vector_of<Value>(packed->getResults());

  CastReason reason{CastKind::Source, mapping.originOf(id), {}, id};
  if (link.kind == LinkKind::Erased)
    reason.erasedOp = definingOp(from)->getName();
  return space.casts().valueOfType(inputs, from, reason, pointAfter(from));
}

Value FinalValues::of(LinkId id) {
  if (!mapping[id].changesType()) {
    auto [last, change] = mapping.endOfRun(id);
    if (change == noLink)
      return last;
    id = change;
  }
  return built[id];
}

} // namespace plumb::engine
