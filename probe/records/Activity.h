// What a worker is doing right now. It lives in memory shared with the
// supervisor, and so survives a crash.
#pragma once

#include "probe/memory/Stack.h"
#include "properties/runs/Death.h"

namespace plumb {

/// Cut short if it does not fit.
template <size_t Capacity>
class FixedText {
public:
  void assign(llvm::StringRef text) {
    size = std::min(text.size(), Capacity);
    std::copy_n(text.begin(), size, letters.begin());
  }
  llvm::StringRef view() const {
    return {letters.data(), std::min(size, Capacity)};
  }

private:
  size_t size = 0;
  std::array<char, Capacity> letters;
};

/// How far a case is that fails a pattern on purpose.
enum class Injection : uint8_t { NotYet, Undoing, Over };

/// How many a case has begun.
struct Conversions {
  uint64_t all = 0, withRollback = 0, withPdl = 0;
};

/// What a death would otherwise lose.
struct Salvage {
  Findings findings = {};
  std::optional<ContractBreach> earlierBreach = {};
  std::vector<StepRef> cycle = {};
};

/// DeathScene says what most of these mean.
struct Activity {
  /// The process that has read the request.
  int process = 0;
  /// False while the input is being read.
  bool parsed = false;
  /// The case is a scenario; it is one without a plan; it keeps the rules.
  bool isScenario = false, isDrill = false, keepsRules = false;
  /// The edit that is being tried, while shrinking.
  uint64_t edit = 0;
  FixedText<128> pass;
  PassId outermostPass = {};
  bool ranSeveralPasses = false;
  /// How often a pass of the pipeline has begun on an op.
  uint64_t passRuns = 0;
  /// The mode of the pass's last conversion.
  std::optional<bool> rollback;
  Conversions conversions;
  Phase phase = Phase::Pass;

  /// The innermost attempt, which lasts until its new ops are legalized.
  FixedText<512> pattern;
  FixedText<128> op;
  FixedText<1024> file;
  unsigned line = 0, column = 0;
  /// The innermost op of a transform script, if one is running.
  FixedText<128> transform;
  FixedText<1024> scriptFile;
  unsigned scriptLine = 0, scriptColumn = 0;
  unsigned depth = 0, calls = 0;
  bool isDriversPattern = false, ranDriver = false;
  bool isFolding = false, foldedOpUsesItself = false;
  bool inputHasCastCycle = false, wasHandedNull = false;
  /// How many the run has begun.
  uint64_t steps = 0;
  /// The step that made the op which is being verified.
  uint64_t pastStep = 0;
  FixedText<1024> lastError;
  Injection injection = Injection::NotYet;

  /// A `Salvage`, encoded.
  FixedText<32768> salvage;

  /// After a death, the calls that were under way.
  struct Call {
    FixedText<512> file;
    uint64_t offset;
  };
  std::array<Call, mostCalls> stack;
  /// How many there are, and how many lie in the innermost step and driver.
  size_t stackSize = 0, callsInStep = 0, callsInDriver = 0;
  HeapFault heapFault = HeapFault::None;
};

} // namespace plumb
