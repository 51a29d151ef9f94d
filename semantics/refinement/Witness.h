// A call on which an output does not refine its input, as plain data.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace plumb::semantics {

/// All that a run takes from outside.
struct Stimulus {
  /// Gives the numbers that are not listed.
  uint64_t seed = 0;
  /// In hexadecimal.
  std::map<uint64_t, std::string> numbers = {};
};

struct Witness {
  enum Kind : uint8_t { Value, Poison, Undefined };
  enum Subject : uint8_t { Results, Memory, Calls };
  Kind kind = Value;
  Subject subject = Results;
  /// For memory, which element differs. For undefined behaviour, what it is.
  std::string detail = {};
  std::vector<std::string> arguments = {}, before = {}, after = {};
  Stimulus stimulus = {};
};

} // namespace plumb::semantics
