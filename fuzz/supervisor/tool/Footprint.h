// What has become of some IR, as far as its generic form tells at a glance.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"

#include <map>

namespace plumb {

/// By how many each kind of op has grown, apart from constants and casts.
inline std::map<StringRef, int> growthOf(StringRef before, StringRef after) {
  std::map<StringRef, int> growth;
  for (auto [text, sign] : {std::pair(before, -1), {after, 1}})
    for (StringRef line : llvm::split(text, '\n'))
      if (auto [name, rest] = line.split('"').second.split('"');
          rest.starts_with("(") && !name.ends_with("constant") &&
          name != "builtin.unrealized_conversion_cast" &&
          !line.starts_with("#"))
        growth[name] += sign;
  std::erase_if(growth, [](const auto &entry) { return entry.second == 0; });
  return growth;
}

/// As in " -arith.subi +arith.addi".
inline std::string footprintOf(StringRef before, StringRef after) {
  std::string text;
  for (auto [name, count] : growthOf(before, after))
    text += ((count < 0 ? " -" : " +") + name).str();
  return text.empty() ? " the same kinds" : text;
}

} // namespace plumb
