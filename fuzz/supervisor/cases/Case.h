// IR plus a pipeline: a generated scenario, a user's test, a corpus entry or a
// reproducer. docs/formats.md describes the file.
#pragma once

#include "fuzz/protocol/Messages.h"
#include "fuzz/supervisor/system/LLVM.h"
#include "scenario/steps/Step.h"

namespace plumb {

enum class Driver : uint8_t { Plumb, Stock };

inline StringRef nameOf(Driver driver) {
  return driver == Driver::Plumb ? "plumb" : "stock";
}

/// What a corpus entry records for one driver.
namespace expectation {
inline constexpr llvm::StringLiteral success = "success", failure = "failure",
                                     skip = "skip";
} // namespace expectation

using Flags = std::vector<std::string>;

inline StringRef nameOfFlag(StringRef flag) {
  return flag.starts_with("-") ? flag.ltrim('-').split('=').first : "";
}

inline constexpr llvm::StringLiteral bytecodeMagic = "ML\xefR";

/// Stands in a RUN line for an opt tool that only the user knows.
inline constexpr llvm::StringLiteral unknownTool = "%opt";

/// Cases from `Mutant` on have no file of their own, and are each one of many.
enum class CaseOrigin : uint8_t {
  File,
  /// A pipeline in a watched command. Its text is empty until it has a finding.
  Watched,
  /// A file that is run in order to be mutated.
  Seed,
  /// A mutant that an earlier run has kept in its corpus.
  KeptMutant,
  Mutant,
  /// A generated program, or what reducing has left of a case.
  Generated,
  /// A generated scenario. Its pass is ours, is quick and keeps no state.
  Scenario,
};

/// What a case is to the search for mutants.
enum class SeedRole : uint8_t {
  None,
  Whole,
  /// It is too large to be mutated, and runs only once.
  Split,
  /// One symbol of such a seed with what that uses, or what an earlier run has
  /// kept.
  Part,
};

struct Case {
  /// The file, or a label for a generated case.
  std::string name;
  std::string text;
  std::vector<std::string> flags;
  Conditions conditions = {};
  /// One of `expectation`, or the name of the property that fails.
  std::map<Driver, std::string> expected = {};
  CaseOrigin origin = CaseOrigin::File;
  /// For a mutant: how long its parent took to run.
  double parentSeconds = 0;
  /// How many kinds of ops and types it has that no seed has.
  size_t distance = 0;
  /// --inject-failures made it from another case.
  bool isInjected = false;
  SeedRole role = SeedRole::None;
  /// Its source waits for its outcome before it makes more cases.
  bool isAwaited = false;
  /// The RUN line that gave the flags, if one did.
  unsigned runLine = 0;
  /// Which part of a split file it is, or else 0, and where it begins.
  unsigned part = 0, firstLine = 1;
  /// How many empty lines would give the text the line numbers of its file.
  /// They are added late, since for all parts at once they would take quadratic
  /// memory.
  unsigned linesToPad = 0;
  /// The RUN line is meant for another tool, which may read other files.
  bool isForeign = false;
  /// The flags of the stages that the text has yet to go through.
  std::vector<std::vector<std::string>> earlierStages = {};
  /// What the text was before those stages. Its locations point there.
  std::string source = {};

  /// A directive has turned `same-result` on or off.
  bool choosesSameResult = false;
  /// While a wrong result is reduced, the path of its function.
  std::string onlyFunction = {};

  /// The opt tool that holds its passes, if that is not mlir-opt.
  std::string tool = {};
  /// How many ops the case has, if a replica holds it in place of its text.
  uint64_t opsInReplica = 0;
  /// For the input of a pass in a log: the dump that has its output, and how
  /// many passes were compared up to it.
  Position dump = {};
  uint64_t dumpsTurn = 0;

  bool isWatched() const { return origin == CaseOrigin::Watched; }
  bool isFuzzed() const { return origin >= CaseOrigin::Seed; }
  bool isGenerated() const { return origin >= CaseOrigin::Mutant; }
  bool isGeneratedScenario() const { return origin == CaseOrigin::Scenario; }
  bool canJoinBatch() const { return isGenerated() && !isAwaited; }
  /// A mutant may not even parse.
  bool isMutant() const {
    return origin == CaseOrigin::Mutant || origin == CaseOrigin::KeptMutant;
  }
  /// Generated cases share a context. Under one name they also share their
  /// locations, which the context would otherwise pile up.
  Input input() const { return {isGenerated() ? "<stdin>" : name, text}; }
  bool comparesResults() const {
    return conditions.sameResult && conditions.failAt == 0 &&
           (conditions.insight == Insight::None ||
            conditions.insight == Insight::Coverage);
  }
  bool isBytecode() const { return StringRef(text).starts_with(bytecodeMagic); }
  bool loadsPlugin() const {
    return llvm::any_of(flags, [](StringRef flag) {
      return nameOfFlag(flag).starts_with("load-");
    });
  }
  bool isFromRunLine() const { return runLine != 0; }
  /// Whether the case was made from a seed or for a seed's flags, and need not
  /// suit them.
  bool mayBeRefused() const {
    return isMutant() || (isGenerated() && isFromRunLine());
  }
  /// A large input takes longer, and is no hang for that.
  double scaled(double cpuSeconds) const {
    constexpr size_t bytesOfOp = 100;
    size_t bytes = text.empty() ? opsInReplica * bytesOfOp : text.size();
    return cpuSeconds * std::max(1.0, static_cast<double>(bytes) / (1 << 20));
  }
};

} // namespace plumb
