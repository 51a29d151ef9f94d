// The cases of `fuzz -- PASS-FLAGS`: generated programs. Each depends only on
// the seed and its index.
#pragma once

#include "fuzz/findings/Summary.h"
#include "fuzz/tool/Worker.h"
#include "generators/programs/Programs.h"

#include <mutex>

namespace plumb {

class ProgramSource {
public:
  /// Each of `models` gives the flags and the conditions of a case in its turn.
  ProgramSource(const Toolbox &toolbox, std::vector<Case> models, uint64_t seed)
      : toolbox(toolbox), models(std::move(models)), seed(seed) {}

  /// Programs use only the dialects that the tool has.
  llvm::Error findDialects();

  /// Jobs may call these two at the same time.
  Case make(uint64_t index) const;
  void learn(const Outcome &outcome);

  /// Names the pattern behind each wrong result, and says how many results
  /// could not be compared.
  void report(Summary &summary, double cpuSeconds) const;

private:
  struct Record {
    uint64_t programs = 0, wrong = 0;
    double suspicion() const {
      return static_cast<double>(wrong) / static_cast<double>(programs + 1);
    }
  };

  void blame(Fault &fault, double cpuSeconds) const;

  const Toolbox &toolbox;
  std::vector<Case> models;
  uint64_t seed;
  gen::Dialects dialects;
  std::mutex mutex;
  /// For each pattern, the programs that it was applied to.
  std::map<std::string, Record> records;
  uint64_t compared = 0, notCompared = 0;
  std::string whyNotCompared;
};

} // namespace plumb
