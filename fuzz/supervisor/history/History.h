// What runs have found, over any number of nights. docs/formats.md describes
// the file.
#pragma once

#include "fuzz/supervisor/faults/Migrations.h"
#include "fuzz/supervisor/faults/Presentation.h"

namespace plumb {

/// In the order of a report.
enum class FaultStatus : uint8_t { New, Returned, Known, Fixed };
inline constexpr std::array<llvm::StringLiteral, 4> statusNames{
    "new", "returned", "known", "fixed"};
inline StringRef nameOf(FaultStatus status) {
  return statusNames[static_cast<size_t>(status)];
}

/// The parts of a night's work. A case of the corpus stays where it is.
namespace part {
inline constexpr llvm::StringLiteral corpus = "corpus", scenarios = "scenarios",
                                     guided = "guided", mutants = "mutants",
                                     programs = "programs";
inline constexpr std::array all{corpus, scenarios, guided, mutants, programs};
/// All of a run that is no night.
inline constexpr llvm::StringLiteral single = "cases";
} // namespace part

struct Record {
  FaultId id;
  FaultStatus status = FaultStatus::New;
  /// A known list excuses it, so it is neither reduced nor replayed.
  bool isListed = false;
  /// The run ended before its case was reduced, or even saved.
  bool isPartial = false;
  /// No report has called it fixed yet.
  bool isFixedTonight = false;
  /// Which part of the work gave its case.
  std::string part;
  Severity severity = Severity::Error;
  std::string culprit, pass, pattern, op, location, message, diff;
  /// As in `Diagnosis`.
  std::string frame, sharedCause;
  std::vector<std::string> notes;
  std::optional<WitnessText> witness;
  std::optional<BugReport> bugReport;
  /// As in `Fault`.
  std::vector<std::string> foreign;
  /// The reproducer's text and path, and the command that runs it.
  std::string text, reproducer, command;
  /// In Graphviz's language.
  std::string picture;
  uint64_t count = 0;
  std::string firstSeen;
  /// As in `Fault`.
  std::string upstream;
  migrations::Narrowing narrowing;

  Symptom symptom() const;
  /// What it stands for, as entries of a known list.
  std::vector<KnownFault> asKnown() const;
  bool covers(const FaultId &other, Severity otherSeverity) const;

  bool needsAttention() const { return status <= FaultStatus::Returned; }
};

/// A pattern's fault shows on both drivers, and once is enough to read it.
struct ShownRecord {
  const Record &record;
  /// A driver's name, or "both".
  StringRef drivers;
};

/// The findings that probably have one cause, the one to read first.
using Group = std::vector<ShownRecord>;

struct Night {
  /// As in 2026-01-31.
  std::string date;
  double seconds = 0;
  uint64_t conversions = 0;
  /// The night ended with a report.
  bool isFinished = false;
  /// By the part of the work, and by the pattern.
  std::map<std::string, uint64_t> cases, patterns;
  std::vector<std::string> checked, neverFired;
  VerdictTable verdicts;
  /// The places of the files, RUN lines and cases that did not run, by reason.
  std::map<std::string, std::vector<std::string>> skipped;
  /// How many records had each status when it ended.
  std::map<std::string, uint64_t> statuses;
  /// Bad input, and faults of the corpus that have gone.
  std::vector<std::string> remarks;
  /// Why it, or a run after it, ended with status 2.
  std::vector<std::string> errors;

  uint64_t totalCases() const;
};

struct History {
  static std::string pathIn(StringRef folder) {
    return folder.str() + "/state.json";
  }
  static Expected<History> read(const std::string &path);
  Error write(const std::string &path) const;

  /// What the last night had to say is known from now on.
  void beginNight();
  /// Adds a part of tonight's work.
  void add(StringRef part, const Summary &summary, const Tool &tool);
  /// Only its faults, while it is still under way.
  void addFaults(StringRef part, const Summary &summary, const Tool &tool);
  void finishNight();
  /// Takes in a run that went on beside this one.
  void merge(const History &shard);
  /// Writes each record's case under `folder`, and points the record there.
  Error placeCases(StringRef folder);

  Record *find(const FaultId &id, Severity severity);
  /// The records that need attention first, and among them the worst.
  std::vector<const Record *> inOrder() const;
  std::vector<ShownRecord> withTwinsMerged() const;
  std::vector<Group> inGroups() const;
  size_t count(FaultStatus status) const;
  bool failsTheRun(const Record &record) const {
    return record.needsAttention() && record.severity <= failOn;
  }

  std::vector<Night> nights;
  std::vector<Record> records;
  /// The choice of this run alone, so it is not stored.
  Severity failOn = Severity::Warning;
};

} // namespace plumb
