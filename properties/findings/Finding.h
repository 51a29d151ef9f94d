// A violation, and what was recorded around it. None of this names a culprit:
// properties/blame/Blame.h does that.
#pragma once

#include "properties/findings/Property.h"
#include "properties/findings/Violation.h"

namespace plumb {

/// Whose code is running.
enum class Phase : uint8_t {
  Pass,
  /// The driver or a pattern, in a conversion whose steps are not followed.
  Conversion,
  Driver,
  Pattern,
  /// The driver, on a pattern's call.
  RewriterCall,
  /// An op's folder, unless a pattern called it.
  Folder,
  /// MLIR's, on what a pass has left.
  Verifier,
};

/// What a step did to an op.
enum class Change : uint8_t {
  /// Created or modified it, or was applied to it.
  Made,
  /// Created an op around it.
  Carried,
  /// Created it anywhere but right before the op being converted.
  Displaced,
  Moved,
  /// Changed the blocks of its regions.
  Reshaped,
  /// Put ops into its blocks, or took some out.
  Filled,
  /// Replaced one of its operands.
  Fed,
};

/// How an op relates to the one at fault.
enum class Relative : uint8_t {
  Itself,
  Parent,
  /// The op defines the operand at fault.
  Definition,
  /// The op defines an input of the operand's definition, which is a cast.
  CastInput,
  /// The op is a symbol that the faulty op refers to.
  Symbol,
};

/// The last step that made this change to this relative.
struct Clue {
  Relative relative;
  Change change;
  StepRef step;
};

/// How the op at fault came to be, in a pass whose every step was seen.
struct Provenance {
  std::vector<Clue> clues = {};
  bool isCast = false, isTerminator = false, isUnreachable = false;
  bool definitionIsCast = false;
  /// The fault was found after the pass, and not after a conversion.
  bool isAfterPass = false;
  /// If the fault was found after the pass: nothing has touched the op since a
  /// conversion ended.
  bool isAsConversionLeftIt = false;
};

/// Around IR that did not come back.
struct UndoScene {
  /// Unset for a whole conversion.
  std::optional<StepRef> failedStep = {};
  /// The last to make a change that the rewriter cannot undo.
  std::optional<StepRef> unannouncedStep = {};
  bool sawEveryChange = false;
};

/// What lies on the stack above the innermost pattern or conversion.
enum class Callee : uint8_t { Unknown, Driver, Converter, Target, Folder };

/// What a worker was doing when it died.
struct DeathScene {
  Phase phase = Phase::Pass;
  /// The innermost attempt. With no pattern, the op being folded, or else the
  /// one that the pass runs on.
  StepRef running = {};
  Callee callee = Callee::Unknown;
  /// How many attempts were under way, and how often the innermost pattern had
  /// called the rewriter.
  unsigned depth = 0, calls = 0;
  /// The innermost pattern had had other ops legalized, and so run the driver.
  bool ranDriver = false;
  /// The driver was undoing a failure that the probe had injected.
  bool isInjected = false;
  bool isFolding = false, foldedOpUsesItself = false;
  bool inputHasCastCycle = false;
  /// The running pattern or folder found a null operand at its op.
  bool wasHandedNull = false;
  /// The op of a transform script that was running.
  std::optional<StepRef> transform = {};
};

/// The stretch of a run in which a fault came about, as further runs showed.
struct Origin {
  /// The last three are all that a black box tells: a pattern together with
  /// what it has set off, code that runs without any pattern, or at most the
  /// names of some suspects.
  enum Kind : uint8_t {
    Pass,
    Driver,
    Step,
    Conversion,
    LoggedStep,
    PassOrFolder,
    Unknown
  };
  Kind kind = Pass;
  StepRef step = {};
  /// For a death: what was wrong with the op that `victim` then died on.
  std::optional<VerifierError> left = {};
  std::string victim = {};
  /// The step did no more than put in constants that the pass had computed.
  bool onlyAppliesAnalysis = false;
};

/// What a black box logged of the last pass.
struct LoggedActions {
  /// The pattern under way at a death, or the last one at the line of an error.
  std::optional<StepRef> step = {};
  bool anyPatternRan = false, anyConversionRan = false, isInConversion = false;
};

using Scene = std::variant<std::monostate, Provenance, UndoScene, DeathScene,
                           LoggedActions, Origin>;

/// A call, by its offset in a file. The program's own file has no name.
struct CodeAddress {
  std::string file;
  uint64_t offset;
};

/// Tells the passes of a pipeline apart, within one tool and its forks.
using PassId = uintptr_t;

struct Evidence {
  /// Empty if unknown.
  std::string pass = {};
  /// The mode of the pass's last conversion; unset if it had not begun one.
  std::optional<bool> rollback = {};
  Scene scene = {};
  /// The pass's first breach of contract that damages the IR, or else its last.
  std::optional<ContractBreach> earlierBreach = {};
  /// The case is a scenario that keeps the rules.
  bool keepsRules = false;
  /// The calls that were under way, innermost first, and the first lines of the
  /// user's among them.
  std::vector<CodeAddress> stack = {};
  std::vector<Position> usersCode = {};
  /// The steps that a greedy driver had long been repeating.
  std::vector<StepRef> cycle = {};
  /// What the guilty step or stretch did to the IR, once that is known.
  std::string diff = {};
  /// The pass of the pipeline itself, where that runs others.
  PassId outermostPass = {};
  /// What tells faults apart where no step's effect does: the kinds of op that
  /// the guilty stretch removed and made, or the whole pipeline if not even the
  /// pass is known. Unlike the rest, it changes when the case is reduced.
  std::string footprint = {};
  /// Set if a known list may have it under this other name of its pass.
  std::optional<std::string> formerPass = {};
};

struct Finding {
  Property property;
  Violation violation;
  Evidence evidence = {};
};

using Findings = std::vector<Finding>;

} // namespace plumb
