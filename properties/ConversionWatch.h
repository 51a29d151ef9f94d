// Watches one conversion, and applies the properties that concern it alone.
#pragma once

#include "properties/ConversionCall.h"
#include "properties/Legality.h"
#include "properties/Recorder.h"
#include "properties/Snapshot.h"

namespace plumb {

class ConversionWatch {
public:
  /// `scope` holds all that the conversion can touch. It is null if that IR is
  /// damaged already. Unless `bare`, a listener is put into `config`.
  ConversionWatch(const ConversionCall &call, Operation *scope,
                  ConversionConfig &config, bool bare);
  ConversionWatch(const ConversionWatch &) = delete;

  /// Runs the attempt of the pattern `name` on `op`.
  void runPattern(function_ref<void()> body, StringRef name, Operation *op);
  void willDestroy(Operation *op, bool insidePattern);
  void willDestroy(Block *block, bool insidePattern);
  /// Whether the driver has carried out every change that patterns made.
  bool ranToItsEnd() const {
    return !failedToLegalize && kind != ConversionCall::Kind::Analysis;
  }
  /// What the failed patterns so far have left behind.
  Findings takeFindings() { return std::exchange(findings, {}); }
  /// `intact` says that the IR has no dangling use.
  Findings finish(LogicalResult result, bool intact);

  /// Null once it is destroyed.
  Operation *scope;
  std::optional<Recorder> recorder;

private:
  /// Attempts that failed in a row on one op. Nothing happens between them, so
  /// one snapshot serves as the end of one and the start of the next.
  struct Streak {
    Operation *op;
    std::string firstPattern;
    Snapshot state;
  };

  Snapshot takeSnapshot();

  ConversionCall::Kind kind;
  bool rollback;
  std::optional<LegalityChecker> legality;
  std::optional<Snapshot> start;
  std::optional<Streak> streak;
  /// How many more ops and blocks the snapshots around patterns may visit.
  int64_t budget = 2'000'000;
  /// Only this failure promises the IR back; a cast fails after the commit.
  bool failedToLegalize = false;
  ScopedDiagnosticHandler errors;
  Findings findings;
};

} // namespace plumb
