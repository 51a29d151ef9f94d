// lit's features, and the expressions over them.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"

#include <optional>
#include <string>

namespace plumb {

/// What a team's lit.cfg would say.
struct LitConfig {
  /// The opt tool that will run the cases: its name, or its path.
  std::string tool = {};
  /// Beside those of this system.
  std::vector<std::string> features = {};
};

/// For an expression such as `asserts && !target={{arm.*}}`. Gives nothing if
/// it is malformed.
std::optional<bool> evaluate(StringRef expression,
                             ArrayRef<std::string> features);

/// Resolves each `%if FEATURE %{ ... %} %else %{ ... %}`. Gives nothing if one
/// is malformed.
std::optional<std::string> resolveConditions(StringRef line,
                                             ArrayRef<std::string> features);

} // namespace plumb
