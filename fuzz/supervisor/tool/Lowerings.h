// A list of lowerings, which docs/formats.md describes.
#pragma once

#include "fuzz/supervisor/cases/Case.h"

namespace plumb {

struct Lowering {
  /// Whether the text has all the words that this needs.
  bool suits(StringRef text) const {
    return llvm::all_of(needs,
                        [&](StringRef word) { return text.contains(word); });
  }

  Flags flags;
  std::vector<std::string> needs;
};
Expected<std::vector<Lowering>> readLowerings(const std::string &path);

} // namespace plumb
