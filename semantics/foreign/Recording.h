// Runs a plugin's meaning on one op, and keeps what it says.
#pragma once

#include "semantics/foreign/Circuit.h"
#include "semantics/foreign/Plugins.h"

namespace plumb::semantics {

struct Recording {
  Circuit circuit = {};
  /// If the op is an instance: of what, and under which name.
  SymbolRefAttr callee = {};
  std::string instance = {};
  /// Why the meaning does not apply, as in " with lowBit". Unset if it does.
  std::optional<std::string> refusal = {};
  /// The refusal is for a mistake in the plugin.
  bool isMistake = false;
  /// The op has an attribute that may or may not be inherent.
  bool hasStrangeAttribute = false;
};

/// The plugins have a meaning under the op's name.
Recording record(Operation *op, const Plugins &plugins, Layout &layout);

} // namespace plumb::semantics
