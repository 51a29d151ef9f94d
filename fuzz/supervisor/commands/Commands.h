// The commands of mlir-plumb. Each returns the exit status.
#pragma once

#include "fuzz/supervisor/tool/Tool.h"
#include "generators/scenarios/Generator.h"
#include "properties/blame/Blame.h"

namespace plumb {

inline constexpr int exitClean = 0, exitFindings = 1, exitBadInput = 2;

enum class RollbackChoice : uint8_t { Unchanged, On, Off, Both };

/// The command line, parsed. docs/commands.md describes each option.
struct Invocation {
  const char *argv0 = "";
  std::vector<std::string> paths, from;
  /// What follows `--`, if that was given.
  std::optional<std::vector<std::string>> passFlags;
  /// What follows `--`, if it is a command to watch.
  std::vector<std::string> command;
  /// All that the tool can run, if unset.
  std::optional<Driver> driver;
  /// `--driver=both` was spelled out.
  bool wantsBoth = false;
  std::optional<Attachment> attachment;
  std::vector<Property> required;
  RollbackChoice rollback = RollbackChoice::Unchanged;
  llvm::SmallVector<gen::Family> families;
  std::string opt, outDir, engineOptions;
  /// `outDir` was asked for, and is not just the default.
  bool hasOutDir = false;
  std::string state, corpus, savedInputs, dumps, interpreter, newerOpt;
  /// Standard output is the command's alone.
  bool reportsToStandardError = false;
  /// Of a night's work. All, if empty.
  std::vector<std::string> parts;
  uint64_t shard = 0, shards = 1;
  std::vector<std::string> known;
  bool updateKnown = false, json = false, guided = false, sanitized = false;
  bool injectFailures = false, withinSeeds = false;
  std::string seededFault, refusal, lowerWith, lowerings;
  bool mechanical = false;
  std::vector<std::string> approximations, features, plugins, avoided;
  std::optional<double> solverSeconds, tolerance;
  /// The mildest finding that fails the run.
  Severity failOn = Severity::Warning;
  /// For `explain`: the line to ask about, if it is not 0.
  unsigned line = 0;
  /// For `reduce`: where the result goes, and which finding or error to keep.
  std::string output, error;
  std::optional<Property> property;
  std::optional<uint64_t> seed, cases;
  std::optional<double> duration;
  double timeout = 10;
  /// `timeout` was asked for, and is not just the default.
  bool hasTimeout = false;
  /// One for each core, if 0.
  unsigned jobs = 0;
};

int runFuzz(const Invocation &invocation);
int runCheck(const Invocation &invocation);
int runCompare(const Invocation &invocation);
int runCompareDumps(const Invocation &invocation);
int runTestSemantics(const Invocation &invocation);
int runWatch(const Invocation &invocation);
int runReplay(const Invocation &invocation);
int runExplain(const Invocation &invocation);
int runProfile(const Invocation &invocation);
int runMigrate(const Invocation &invocation);
int runReduce(const Invocation &invocation);
int runBugReport(const Invocation &invocation);
int runNightly(const Invocation &invocation);
int runReport(const Invocation &invocation);
int runAdd(const Invocation &invocation);
int runDedupe(const Invocation &invocation);
int runSelftest(const Invocation &invocation);
int runMechanicalSelftest(const Invocation &invocation);
int runGenerate(const Invocation &invocation);
/// Becomes the opt tool, with `passFlags` as its arguments.
int runOpt(const Invocation &invocation);

/// Keeps `report` from taking the state of an earlier run for that of this one,
/// which has failed.
void noteFailure(const Invocation &invocation, bool isNightly);

/// Prints the error, and returns `exitBadInput`.
int refuse(const llvm::Twine &message);

} // namespace plumb
