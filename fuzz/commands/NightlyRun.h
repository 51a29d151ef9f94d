// One night's work. It goes in slices, and the state is saved after each.
#pragma once

#include "fuzz/commands/Fuzz.h"
#include "fuzz/history/StateFolder.h"

namespace plumb {

class NightlyRun {
public:
  NightlyRun(const Invocation &invocation, const Toolbox &toolbox,
             RunSettings settings, StateFolder &state);

  /// Leaves the night to be finished. On an error, the saved state is whole.
  llvm::Error run();

  /// Bad input that did not stop the night.
  std::vector<Remark> errors;

private:
  struct Part {
    llvm::StringRef name;
    Fuzzer *fuzz;
  };

  bool wants(llvm::StringRef part) const;
  bool runsScenarios() const;
  std::vector<Part> chooseParts() const;
  llvm::Error replayCorpus();
  llvm::Error fuzzInTurns();
  llvm::Error runSlice(const Part &part, uint64_t seed, double seconds);
  llvm::Error keep(llvm::StringRef part, const Summary &summary);

  const Invocation &invocation;
  const Toolbox &toolbox;
  RunSettings settings;
  StateFolder &state;
  History &history;
  Stopwatch clock;
};

} // namespace plumb
