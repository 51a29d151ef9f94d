// The cases of `fuzz -- PASS-FLAGS`: generated programs. Each depends only on
// the seed and its index.
#pragma once

#include "fuzz/supervisor/faults/Summary.h"
#include "fuzz/supervisor/tool/Worker.h"
#include "generators/programs/Programs.h"

#include <mutex>

namespace plumb {

class ProgramSource {
public:
  /// Each of `models` gives the flags and the conditions of a case in its turn.
  ProgramSource(const Tool &tool, std::vector<Case> models, uint64_t seed)
      : tool(tool), models(std::move(models)), seed(seed) {}

  /// Programs use only the dialects that the tool has.
  llvm::Error findDialects();

  /// Jobs may call these two at the same time.
  Case make(uint64_t index) const;
  void learn(const Outcome &outcome);

  /// Gives each wrong result its suspects, and says how many results
  /// could not be compared.
  void report(Summary &summary, double cpuSeconds) const;

private:
  struct Record {
    uint64_t programs = 0, wrong = 0;
  };

  void addSuspects(Fault &fault, double cpuSeconds) const;

  const Tool &tool;
  std::vector<Case> models;
  uint64_t seed;
  gen::Dialects dialects;
  std::mutex mutex;
  /// For each pattern, the programs that it was applied to.
  std::map<std::string, Record> records;

  std::string whyNotCompared;
};

} // namespace plumb
