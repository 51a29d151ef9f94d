// Tries a fault on a second tool, which has a newer MLIR.
#pragma once

#include "fuzz/supervisor/commands/Setup.h"

namespace plumb {

struct NewerVerdict {
  enum Kind : uint8_t { Shows, Gone, NotTried } kind;
  /// Why it was not tried, or how else it shows.
  std::string detail = {};

  StringRef name() const {
    return std::array{"shows", "gone", "not-tried"}[kind];
  }
  /// A sentence without its full stop.
  std::string spell(StringRef tool) const;
};

/// The tool of --newer-opt.
Expected<Tool> openNewerTool(const Invocation &invocation);

/// `older` has shown the fault on this case.
NewerVerdict tryOnNewer(const Tool &older, const Tool &newer, Case testCase,
                        Property property, double cpuSeconds);

} // namespace plumb
