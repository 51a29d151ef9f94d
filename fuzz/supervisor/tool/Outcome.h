// What came of running a case on one driver, and how two drivers' compare.
#pragma once

#include "fuzz/protocol/Messages.h"
#include "fuzz/supervisor/system/LLVM.h"
#include "properties/blame/Blame.h"

namespace plumb {

struct Outcome : CheckReply {
  Conversions conversions = {};

  /// Whether the case is a scenario, and whether that keeps the rules.
  bool isScenario = false, keepsRules = false;
  /// The pass and the mode of its last conversion, if only one pass ran.
  std::string onlyPass = {};
  std::optional<bool> rollback = {};
  /// The names of its passes and other flags.
  std::string pipeline = {};
  FunctionCounts functions = {};
  double seconds = 0;
  /// The failure is one that --refusal matched.
  bool endedItself = false;
  uint64_t passRuns = 0;
  /// For a live case: what the guilty passes received.
  std::map<PassId, PassInput> inputs = {};

  /// Nothing counts the conversions of a drill.
  bool ranNoConversion() const {
    return !skip && !isScenario && conversions.all == 0 &&
           verdicts[Property::Legal].skip != Skip::SilentConversionHook;
  }
  /// Whether a fault of this property would have shown. A pass may be mended by
  /// having it refuse the input.
  bool wouldShow(Property property) const {
    std::optional<Skip> gap = verdicts[property].skip;
    return !skip && !isRefused() && (!gap || gap == Skip::PassFailed);
  }
  /// For a finding from a comparison of outputs, which cannot tell which of
  /// several passes is at fault.
  Evidence wholeRun() const {
    return {.pass = onlyPass,
            .rollback = rollback,
            .keepsRules = keepsRules,
            .footprint = onlyPass.empty() ? pipeline : ""};
  }
};

/// Makes a death a clean failure, if the tool ended itself with words that the
/// regular expression `refusal` matches.
void acceptRefusal(const Exit &exit, StringRef refusal, Outcome &outcome);

/// drivers-agree, for two outcomes that were asked for their digests. The
/// verdict goes to the engine's, since that is meant as a drop-in.
void compareDrivers(Outcome &engine, const Outcome &stock);

/// `other` is the case's outcome on the other driver, or null.
OtherDriver compareWith(const Finding &finding, const Outcome *other);

} // namespace plumb
