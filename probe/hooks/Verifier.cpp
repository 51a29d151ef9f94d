// The hooks that tell whether a pass manager verifies, which has no getter.
#include "probe/hooks/Hooks.h"
#include "probe/hooks/Interpose.h"

#include <atomic>

namespace plumb {

/// The managers whose verifier is off. A lock would not survive a fork.
static std::array<std::atomic<const PassManager *>, 256> unverified;

static void exchangeOne(const PassManager *from, const PassManager *to) {
  for (std::atomic<const PassManager *> &slot : unverified)
    if (const PassManager *old = from;
        slot == from && slot.compare_exchange_strong(old, to))
      return;
}

bool hasVerifier(const PassManager &passes) {
  return !llvm::is_contained(unverified, &passes);
}

PLUMB_INTERPOSE(void, enableVerifier, PLUMB_ENABLE_VERIFIER,
                PassManager *passes, bool isEnabled) {
  exchangeOne(passes, nullptr);
  if (!isEnabled)
    exchangeOne(nullptr, passes);
  enableVerifierNext()(passes, isEnabled);
}

PLUMB_INTERPOSE(void, destructPasses, PLUMB_PASSES_DESTRUCTOR,
                PassManager *passes) {
  exchangeOne(passes, nullptr);
  destructPassesNext()(passes);
}

} // namespace plumb
