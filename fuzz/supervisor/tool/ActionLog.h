// Follows what a tool prints under --log-actions-to.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"
#include "properties/findings/Finding.h"

namespace plumb {

class ActionLog {
public:
  void read(StringRef line);

  /// What was under way when the log ended.
  Evidence atDeath() const;
  /// Which pass ran last, and which of its patterns ran last at this line.
  Evidence atLine(unsigned line) const;

  /// A try of a pattern that no other one has caused.
  struct Try {
    StepRef step;
    /// How many tries there had been at its end, with those inside it.
    uint64_t count;
  };
  std::vector<Try> tries;
  uint64_t conversions = 0;
  bool ranPass = false, ranSeveralPasses = false, ranGreedyDriver = false;

private:
  struct Action {
    enum class Kind : uint8_t { Pass, Conversion, Pattern, Other } kind;
    std::string name, op;
    Position position;
    /// The pattern was handed a null operand, or its own code has probably
    /// returned.
    bool mayBeInnocent = false;
  };

  Evidence evidenceFor(const Action *pattern) const;
  const Action *innermost(Action::Kind kind) const;

  std::vector<Action> open;
  std::string lastPass;
  /// The log's last line is cut short: the tool died in printing an op, before
  /// that op's action began.
  bool endsMidway = false;
  /// The last of that pass's patterns at each line.
  std::map<unsigned, Action> patternAt;
};

/// `text` is an op as it is printed, with its location last.
OpRef readOp(StringRef text);

/// The errors in what a tool wrote to standard error, for input `name`.
std::vector<Remark> readErrors(StringRef output, StringRef name);

} // namespace plumb
