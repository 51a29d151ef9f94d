// What lies behind the symbols that the probe takes over.
#pragma once

#include <optional>

namespace plumb {

/// Whether conversions go to our engine, and not to the stock driver.
bool isEngineLoaded();

/// Whether this MLIR has the rewriter's functions as Symbols.h spells them.
/// Otherwise some of a pattern's edits would go unseen.
bool canSeeRewriterCalls();

/// Overrides `allowPatternRollback`, on every thread.
void overrideRollback(std::optional<bool> rollback);

} // namespace plumb
