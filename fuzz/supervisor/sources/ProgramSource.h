// The cases of `fuzz -- PASS-FLAGS`: generated programs. Each depends only on
// the seed and its index.
#pragma once

#include "fuzz/supervisor/faults/Summary.h"
#include "fuzz/supervisor/tool/Worker.h"
#include "generators/programs/Programs.h"

namespace plumb {

class ProgramSource {
public:
  /// Each of `models` gives the flags and the conditions of a case in its turn.
  ProgramSource(const Tool &tool, std::vector<Case> models, uint64_t seed)
      : tool(tool), models(std::move(models)), seed(seed) {}

  /// Programs use only the dialects that the tool has.
  llvm::Error findDialects();

  /// Jobs may call this at the same time.
  Case make(uint64_t index) const;

  /// Says how many results could not be compared.
  static void report(Summary &summary);

private:
  const Tool &tool;
  std::vector<Case> models;
  uint64_t seed;
  gen::Dialects dialects;
};

} // namespace plumb
