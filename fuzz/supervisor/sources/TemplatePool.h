// The ops of all seeds, from which programs are grown.
#pragma once

#include "fuzz/protocol/Messages.h"
#include "fuzz/supervisor/system/LLVM.h"

#include <random>

namespace plumb {

class TemplatePool {
public:
  /// How much each kind of op matters to one set of passes.
  using Interest = std::map<std::string, unsigned, std::less<>>;

  explicit TemplatePool(std::mt19937_64 &random) : random(random) {}

  void add(OpTemplate added);
  /// A few ops for one program, and the constants that they may need. There are
  /// none while the pool is empty.
  std::vector<std::string> pick(const Interest &interest);

private:
  /// A sample of all that were seen.
  struct Examples {
    std::vector<std::string> texts;
    uint64_t seen = 0;
  };
  using Kinds = std::map<std::string, Examples, std::less<>>;

  /// `prefix` is that of a dialect, or empty.
  Kinds::iterator pickKind(const Interest &interest, StringRef prefix);

  std::mt19937_64 &random;
  /// By the name of the op, and by that of the type.
  Kinds ops, constants;
};

} // namespace plumb
