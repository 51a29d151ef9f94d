// Finds out which hooks really fire in this tool, by calling what they stand in
// front of. A linker flag that is missing, or an MLIR that binds its own calls,
// silences some.
#pragma once

namespace plumb {

struct WorkingHooks {
  bool conversions = false;
  /// Ops and blocks that come or go.
  bool lifetimes = false;
  /// The conversion's rewriter.
  bool rewriter = false;
  /// The greedy driver, and RewriterBase's erasures.
  bool erasures = false;
  /// The greedy and the walk driver, the patterns of any driver, and folders.
  bool rewriting = false;
  /// No hook: compat/Diagnostics.h knows the errors of this driver.
  bool errorTexts = false;
};

/// The first call must come before any probe exists.
const WorkingHooks &workingHooks();

} // namespace plumb
