// Watches one conversion, and applies the properties that concern it.
#pragma once

#include "probe/PatternWatch.h"
#include "probe/UndoWatch.h"
#include "properties/contract/Contract.h"
#include "properties/ir/Legality.h"

namespace plumb {

class ConversionWatch {
public:
  /// `call` has at least one op.
  ConversionWatch(ProbeState &state, const DriverCall &call,
                  const ConversionConfig &config);
  ConversionWatch(const ConversionWatch &) = delete;

  LogicalResult runDriver(HookTarget::Driver driver);
  /// Returns what the pass is to be told.
  LogicalResult finish(LogicalResult result);

  /// `attempt` is all that the driver does for `pattern` on `op`.
  void runAttempt(function_ref<void()> attempt, StringRef pattern,
                  Operation *op);
  void joined(OpOrBlock unit);
  void willDestroy(OpOrBlock unit);

  /// Null if the steps are not followed.
  PatternWatch *patternWatch() { return patterns ? &*patterns : nullptr; }

private:
  void prepareChecks();
  void prepareToFollow();
  bool injectsFailure(const Attempt &attempt);
  UndoScene undoScene(std::optional<StepRef> failedStep) const;
  /// Why the steps cannot be followed.
  std::optional<Skip> whyUnfollowed() const;
  /// Why a change that a pattern made may have gone unseen.
  std::optional<Skip> auditShadow();

  void checkContract(std::optional<Skip> gap);
  void checkUses();
  void checkLegality();
  void checkRollback(LogicalResult result, std::optional<Skip> gap);
  void checkTrace();
  /// The scope, or else the ops that have taken its place.
  SmallVector<Operation *> findOutput() const;
  /// Why the properties of the whole IR cannot be checked.
  std::optional<Skip> whyNoOutput() const;
  OpVerdict checkOutput(function_ref<OpVerdict(Operation *)> check) const;

  ProbeState &state;
  const ProbeOptions &options;
  Ledger &ledger;
  const DriverCall &call;
  ConversionConfig config;
  bool isAnalysis;
  /// The number of its shadow, and how many attempts it runs inside of.
  uint64_t number;
  unsigned depth;

  /// The op that holds all that the conversion can touch. Null once it is
  /// destroyed.
  Operation *scope;
  /// The scope's block, and the ops that patterns have put there.
  Block *home;
  llvm::SmallSetVector<Operation *, 2> neighbours;
  /// A pass may convert IR that it has yet to repair. That is no fault.
  bool wasInvalid = false;
  /// Only this failure promises the IR back; a cast fails after the commit.
  bool failedToLegalize = false;
  ScopedDiagnosticHandler errors;

  std::optional<Snapshot> start;
  std::optional<LegalityChecker> legality;
  std::optional<Recorder> recorder;
  std::optional<Shadow> shadow;
  std::optional<UndoWatch> undo;
  std::optional<ContractChecker> contract;
  std::optional<PatternWatch> patterns;
  bool leftResidue = false;
};

} // namespace plumb
