#include "probe/ProbeState.h"

namespace plumb {

ArrayRef<Shadow::Id> ProbeState::watchedIn(uint64_t shadowNumber) const {
  auto watched = options.watched.find(shadowNumber);
  return watched == options.watched.end() ? ArrayRef<Shadow::Id>()
                                          : ArrayRef(watched->second);
}

std::optional<Skip> ProbeState::noteStrays(uint64_t shadowNumber,
                                           const Shadow &shadow) {
  // Each one that is watched is compared around every step.
  constexpr size_t mostWatched = 64;
  std::vector<Shadow::Id> untraced;
  for (Shadow::Id id : shadow.strays())
    if (untraced.size() < mostWatched &&
        !llvm::is_contained(watchedIn(shadowNumber), id))
      untraced.push_back(id);
  if (!untraced.empty())
    sightings.strays[shadowNumber] = untraced;
  if (untraced.empty() && !shadow.lostTrack())
    return std::nullopt;
  return Skip::Untraced;
}

void touchContents(Operation *op) {
  auto touch = [](const void *object) {
    if (object)
      (void)*static_cast<const volatile char *>(object);
  };
  touch(op->getLoc().getAsOpaquePointer());
  for (Type type : op->getResultTypes())
    touch(type.getAsOpaquePointer());
}

} // namespace plumb
