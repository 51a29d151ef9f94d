// A call on which an output does not refine its input, as plain data.
#pragma once

#include "semantics/world/Stimulus.h"

#include <vector>

namespace plumb::semantics {

inline constexpr const char *callerName = "show";

struct Witness {
  /// `Ending` is for an abort or an endless loop in only one of the two runs.
  enum Kind : uint8_t { Value, Poison, Undefined, Ending, Leak };
  /// For `Behaviour`, `before` and `after` each say what a run does, such as
  /// "returned" and "aborts".
  enum Subject : uint8_t {
    Results,
    Memory,
    MemoryAtCall,
    Calls,
    Behaviour,
    Contents
  };
  Kind kind = Value;
  Subject subject = Results;
  /// For memory, which element differs. For undefined behaviour, what it is.
  std::string detail = {};
  std::vector<std::string> arguments = {}, before = {}, after = {};
  /// What else the call needs, such as "vscale is 4".
  std::vector<std::string> conditions = {};
  Stimulus stimulus = {};
  /// IR for a function of the name `callerName`, which makes the call and
  /// prints what comes of it. Empty if the call needs more than numbers and
  /// buffers.
  std::string caller = {};
  /// Two parallel iterations of the output write to one place.
  bool hasRace = false;
  /// Folders gave some of the results, so either they or the rewrite are wrong.
  bool restsOnFolders = false;
};

} // namespace plumb::semantics
