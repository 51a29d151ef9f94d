// What runs have found, over any number of nights. docs/formats.md describes
// the file.
#pragma once

#include "fuzz/findings/Summary.h"

namespace plumb {

/// In the order of a report.
enum class Standing : uint8_t { New, Returned, Known, Fixed };
inline constexpr std::array<llvm::StringLiteral, 4> standingNames{
    "new", "returned", "known", "fixed"};
inline llvm::StringRef nameOf(Standing standing) {
  return standingNames[static_cast<size_t>(standing)];
}

struct Record {
  FaultId id;
  Standing standing = Standing::New;
  /// A known list excuses it, so it is neither replayed nor shown in full.
  bool isListed = false;
  std::string culprit, pass, pattern, op, location, message;
  std::vector<std::string> notes;
  /// The reproducer's text and path, and the command that runs it.
  std::string text, reproducer, command;
  /// In Graphviz's language.
  std::string picture;
  uint64_t count = 0;
  std::string firstSeen;

  bool needsAttention() const { return standing <= Standing::Returned; }
};

struct Night {
  /// As in 2026-01-31.
  std::string date;
  double seconds = 0;
  uint64_t conversions = 0;
  /// It ended with a report.
  bool isFinished = false;
  /// By the part of the work, and by the pattern.
  std::map<std::string, uint64_t> cases, patterns;
  std::vector<std::string> checked, neverFired;
  /// How many records had each standing when it ended.
  std::map<std::string, uint64_t> standings;

  uint64_t totalCases() const;
};

struct History {
  static constexpr llvm::StringLiteral fileName = "state.json";

  static llvm::Expected<History> read(llvm::StringRef folder);
  llvm::Error write(llvm::StringRef folder) const;
  llvm::json::Value toJson() const;

  /// What the last night had to say is known from now on.
  void beginNight();
  /// Adds a part of tonight's work.
  void add(llvm::StringRef part, const Summary &summary,
           const Toolbox &toolbox);
  void finishNight();
  /// Takes in a run that went on beside this one.
  void merge(const History &shard);

  Record *find(const FaultId &id);
  /// Those that need attention first.
  std::vector<const Record *> inOrder() const;
  size_t count(Standing standing) const;

  std::vector<Night> nights;
  std::vector<Record> records;
};

} // namespace plumb
