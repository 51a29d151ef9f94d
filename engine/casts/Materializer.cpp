#include "engine/casts/Materializer.h"

#include "compat/IR.h"
#include "engine/casts/CastPlacement.h"
#include "mlir/IR/BuiltinOps.h"

namespace plumb::engine {

Materializer::Materializer(MLIRContext *context, const ConversionConfig &config,
                           Placement placement, const DoomedSet &doomed,
                           Statistics &stats)
    : config(config), doomed(doomed), stats(stats), placement(placement),
      castName(UnrealizedConversionCastOp::getOperationName(), context) {}

template <typename Predicate>
Operation *Materializer::findSharedIf(ValueRange inputs, Predicate accept) {
  if (inputs.empty() || inputs.front().use_empty())
    return nullptr;
  for (; indexedOffers < offers.size(); ++indexedOffers)
    offers[indexedOffers].older =
        makeNewest(offers[indexedOffers].key, indexedOffers);
  InputKey key = keyOf(inputs);
  for (uint32_t index = key.first == key.second
                            ? newestOfOne.lookup(key.first)
                            : newestOfSeveral.lookup_or(key, none);
       index != none; index = offers[index].older) {
    const Cast &cast = casts[offers[index].cast];
    if (cast.op && cast.shared && accept(cast) &&
        llvm::equal(cast.op->getOperands(), inputs) &&
        !doomed.contains(cast.op))
      return cast.op;
  }
  return nullptr;
}

Operation *Materializer::findShared(ValueRange inputs, TypeRange types) {
  return findSharedIf(inputs, [&](const Cast &cast) {
    return haveTypes(cast.op->getResults(), types);
  });
}

Operation *Materializer::findTargetCast(ValueRange inputs,
                                        const TypeConverter *converter) {
  return findSharedIf(inputs, [&](const Cast &cast) {
    const CastReason &reason = reasons[cast.reason];
    return reason.kind == CastKind::Target &&
           reason.origin.converter == converter;
  });
}

bool Materializer::standsAtUser(ValueRange inputs, size_t resultCount) const {
  // Nothing can follow a terminator.
  if (llvm::any_of(inputs, [](Value input) {
        Operation *op = definingOp(input);
        return op && op->getNumSuccessors() != 0;
      }))
    return true;
  switch (placement) {
  case Placement::Default:
  case Placement::Dominance:
    return false;
  case Placement::Always:
    return true;
  case Placement::SameBlock:
    return !llvm::all_equal(
        llvm::map_range(inputs, std::mem_fn(&Value::getParentBlock)));
  case Placement::OneToOne:
    return inputs.size() != 1 || resultCount != 1;
  }
  llvm_unreachable("unknown placement");
}

Operation *Materializer::build(const CastReason &reason, ValueRange inputs,
                               TypeRange types, Location loc, Operation *user,
                               OpBuilder::InsertPoint fallback) {
  bool atUser = standsAtUser(inputs, types.size());
  if (atUser && user)
    return buildAt(pointBefore(user), reason, inputs, types, loc);

  OpBuilder::InsertPoint point;
  if (!inputs.empty())
    point = pointAfter(lastDefined(inputs));
  if (!point.isSet() || doomed.isBuried(point.getBlock()))
    return buildAt(fallback, reason, inputs, types, loc);

  Operation *op = buildAt(point, reason, inputs, types, loc);
  if (!atUser &&
      (placement != Placement::Default || config.allowPatternRollback)) {
    casts.back().shared = true;
    offers.emplace_back() = {keyOf(inputs), numberOf(casts.back()), none};
  }
  return op;
}

Operation *Materializer::buildAt(OpBuilder::InsertPoint point,
                                 const CastReason &reason, ValueRange inputs,
                                 TypeRange types, Location loc) {
  Operation *op = Operation::create(loc, castName, types, inputs,
                                    NamedAttrList(), compat::noProperties,
                                    /*successors=*/{}, /*numRegions=*/0);
  if (config.attachDebugMaterializationKind)
    op->setAttr(
        "__kind__",
        StringAttr::get(loc.getContext(),
                        reason.kind == CastKind::Source ? "source" : "target"));
  if (point.isSet())
    point.getBlock()->getOperations().insert(point.getPoint(), op);
  ++stats.castsBuilt;
  add(op, reason);
  return op;
}

Value Materializer::valueOfType(ValueRange inputs, Value old,
                                const CastReason &reason,
                                OpBuilder::InsertPoint fallback) {
  Type type = old.getType();
  if (haveTypes(inputs, ArrayRef(type)))
    return inputs.front();
  Operation *cast = reuse(inputs, type);
  if (!cast)
    cast = build(reason, inputs, type, old.getLoc(), nullptr, fallback);
  return cast->getResult(0);
}

uint32_t Materializer::intern(const CastReason &reason) {
  // A few patterns take turns, so the same reasons come again soon.
  constexpr size_t recent = 8;
  for (const CastReason &known :
       llvm::reverse(ArrayRef(reasons).take_back(recent)))
    if (known == reason)
      return &known - reasons.data();
  reasons.push_back(reason);
  return reasons.size() - 1;
}

void Materializer::add(Operation *op, CastReason reason) {
  LinkId link = std::exchange(reason.link, noLink);
  casts.emplace_back() = {op, link, intern(reason)};
}

void Materializer::adopt(Operation *op, CastReason reason) {
  if (!find(op))
    add(op, reason);
}

void Materializer::indexCasts() {
  for (; indexedCasts < casts.size(); ++indexedCasts)
    if (Operation *op = casts[indexedCasts].op)
      indexOf.exchange(op, indexedCasts);
}

void Materializer::forget(Cast &cast) {
  if (Operation *op = std::exchange(cast.op, nullptr);
      numberOf(cast) < indexedCasts)
    indexOf.erase(op);
}

void Materializer::truncate(size_t count, Graveyard &graveyard) {
  for (; !offers.empty() && offers.back().cast >= count; offers.pop_back())
    if (offers.size() <= indexedOffers)
      makeNewest(offers.back().key, offers.back().older);
  for (; casts.size() > count; casts.pop_back()) {
    graveyard.bury(casts.back().op);
    forget(casts.back());
  }
  indexedOffers = std::min(indexedOffers, offers.size());
  indexedCasts = std::min(indexedCasts, casts.size());
}

} // namespace plumb::engine
