// All that one call takes from outside, as plain data.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace plumb::semantics {

struct Stimulus {
  /// Gives the sizes, `vscale`, and the numbers that are not listed.
  uint64_t seed = 0;
  /// Some of the memory that the function is given overlaps.
  bool overlaps = false;
  /// In hexadecimal.
  std::map<uint64_t, std::string> numbers = {};
  /// The call runs as bytecode.
  bool isCompiled = false;
  /// Unless it is 0, a function with registers runs only for so many.
  unsigned cycles = 0;
};

} // namespace plumb::semantics
