// IR plus a pipeline: a generated scenario, a user's test, a corpus entry or a
// reproducer. docs/formats.md describes the file.
#pragma once

#include "fuzz/protocol/Messages.h"

#include "scenario/steps/Step.h"

namespace plumb {

enum class Driver : uint8_t { Plumb, Stock };

inline llvm::StringRef nameOf(Driver driver) {
  return driver == Driver::Plumb ? "plumb" : "stock";
}

/// What a corpus entry records for one driver.
namespace expectation {
inline constexpr llvm::StringLiteral success = "success", failure = "failure",
                                     skip = "skip";
} // namespace expectation

using Flags = std::vector<std::string>;

inline llvm::StringRef nameOfFlag(llvm::StringRef flag) {
  return flag.starts_with("-") ? flag.ltrim('-').split('=').first : "";
}

inline constexpr llvm::StringLiteral bytecodeMagic = "ML\xefR";

/// Stands in a RUN line for an opt tool that only the user knows.
inline constexpr llvm::StringLiteral unknownTool = "%opt";

struct Case {
  /// The file, or a label for a generated case.
  std::string name;
  std::string text;
  std::vector<std::string> flags;
  Conditions conditions = {};
  /// One of `expectation`, or the name of the property that fails.
  std::map<Driver, std::string> expected = {};
  /// It has no file of its own, and is one of many like it.
  bool generated = false;

  /// The mutator made it, and so it may not even parse.
  bool isMutant = false;
  /// How long the input of that mutation took to run.
  double parentSeconds = 0;
  /// How many kinds of ops and types it has that no seed has.
  size_t distance = 0;
  /// --inject-failures made it from another case.
  bool isInjected = false;
  /// The RUN line that gave the flags, if one did.
  unsigned runLine = 0;
  /// Which part of a split file it is, or else 0, and where it begins.
  unsigned part = 0, firstLine = 1;
  /// So many empty lines give the text its numbers in that file. They are added
  /// late, since for all parts at once they would take quadratic memory.
  unsigned linesToPad = 0;
  /// That line is meant for another tool, which may read other files.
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
  /// Set if it is a pipeline in a watched command. Then it has no text, and
  /// only the replica of that process can run it.
  std::optional<Pipeline> live = {};

  bool comparesResults() const {
    return conditions.sameResult && conditions.failAt == 0 &&
           (conditions.insight == Insight::None ||
            conditions.insight == Insight::Coverage);
  }
  bool isBytecode() const {
    return llvm::StringRef(text).starts_with(bytecodeMagic);
  }
  bool loadsPlugin() const {
    return llvm::any_of(flags, [](llvm::StringRef flag) {
      return nameOfFlag(flag).starts_with("load-");
    });
  }
  bool isFromRunLine() const { return runLine != 0; }
  /// It was made from a seed or for a seed's flags, and need not suit them.
  bool mayBeRefused() const {
    return isMutant || (generated && isFromRunLine());
  }
  /// A large input takes longer, and is no hang for that.
  double scaled(double cpuSeconds) const {
    constexpr size_t bytesOfOp = 100;
    size_t bytes = live ? live->ops * bytesOfOp : text.size();
    return cpuSeconds * std::max(1.0, static_cast<double>(bytes) / (1 << 20));
  }
  /// Its pass is ours, and is quick and keeps no state.
  bool isGeneratedScenario() const {
    return generated && conditions.insight == Insight::None;
  }
};

} // namespace plumb
