#include "probe/ProbeState.h"

namespace plumb {

ArrayRef<Shadow::Id> ProbeState::watchedIn(uint64_t shadowNumber) const {
  auto watched = options.watched.find(shadowNumber);
  return watched == options.watched.end() ? ArrayRef<Shadow::Id>()
                                          : ArrayRef(watched->second);
}

std::optional<Skip> ProbeState::noteUntraced(uint64_t shadowNumber,
                                             const Shadow &shadow) {
  // Each one that is watched is compared around every step.
  constexpr size_t mostWatched = 64;
  std::vector<Shadow::Id> fresh;
  for (Shadow::Id id : shadow.untraced())
    if (fresh.size() < mostWatched &&
        !llvm::is_contained(watchedIn(shadowNumber), id))
      fresh.push_back(id);
  if (!fresh.empty())
    byproducts.untraced[shadowNumber] = fresh;
  if (fresh.empty() && !shadow.lostTrack())
    return std::nullopt;
  return Skip::Untraced;
}

} // namespace plumb
