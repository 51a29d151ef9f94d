// The commands and options of mlir-plumb, as --help shows them.
#pragma once

#include "fuzz/supervisor/commands/Commands.h"

namespace plumb {

struct ParsedCommand {
  Invocation invocation;
  /// Null if the command line has an error, which has then been printed.
  int (*run)(const Invocation &) = nullptr;
  /// The folder in which the command leaves a state for `report`, if any.
  enum : uint8_t { None, Out, Nightly } state = None;
};

ParsedCommand parseCommandLine(std::vector<const char *> arguments);

} // namespace plumb
