// What the reports have in common.
#pragma once

#include "fuzz/supervisor/faults/Summary.h"
#include "fuzz/supervisor/faults/Triage.h"
#include "fuzz/supervisor/system/Terminal.h"
#include "fuzz/supervisor/tool/Tool.h"

namespace plumb {

/// As in "a.mlir:7:3".
std::string spell(const Position &position);
std::string spell(const Remark &remark);
/// As in "driver: stock, rollback on; pass: a; pattern: B; culprit: pattern".
std::string spellBlame(StringRef drivers, std::optional<bool> rollback,
                       StringRef pass, StringRef pattern, StringRef culprit);
inline constexpr const char *headingOfAlike =
    "  the same cause is probably behind these too:\n";
/// As in "crash-stock-0a1b2c3d: MyPattern, in pass a".
std::string spellAlike(const FaultId &id);
bool isInExample(const Position &position, const Fault &fault);
/// A generated case has no file but its reproducer.
Position locate(Position position, const Fault &fault);
/// With any flag that the tool needs to show the finding by itself.
Case withFlagsToShow(Case testCase, const Finding &finding);
/// The case as a file. That of a wrong result ends with its witness.
std::string printReproducer(const Case &testCase, bool isUnreduced,
                            const Finding &finding);
/// The options with which a run has compared results.
Flags flagsForResults(const Tool &tool);
/// The shell command that shows the fault again. Empty without a reproducer.
std::string replayCommand(const Fault &fault, const Tool &tool);
Attachment wayIn(const Summary &summary, const Tool &tool);
/// Known faults first, so that the new ones end up on the screen. Among either,
/// the team's own come before MLIR's, then the worst, and then those that are
/// nearest to the seeds.
std::vector<const Fault *> inOrder(const Summary &summary);

struct ShownFault {
  const Fault *fault;
  /// A driver's name, or "both".
  StringRef drivers;
  /// The others of its group.
  std::vector<const Fault *> alike = {};
};
/// A pattern's fault shows on both drivers, and one cause may be behind many
/// findings. Once is enough to read it.
std::vector<ShownFault> asEntries(const Summary &summary);

/// The call on which a function gives a wrong result.
struct WitnessText {
  std::string function;
  std::vector<std::string> arguments, before, after;
  std::string detail;
};
std::optional<WitnessText> witnessOf(const Finding &finding);

/// Why a file, a RUN line or a case was skipped.
std::string reasonIn(const Remark &skipped);
Counts commonestFirst(const std::map<std::string, uint64_t> &byName);
/// How often each reason was given, the commonest first.
Counts countReasons(ArrayRef<Remark> skipped);

VerdictTable tabulate(const VerdictCounts &counts);
/// A line for each property, and one for each further reason for skipping it.
std::string spell(const VerdictTable &table);
/// The properties on which some case had a verdict other than "skipped".
std::vector<std::string> checkedIn(const VerdictTable &table);
uint64_t sumOf(const auto &counts) {
  uint64_t sum = 0;
  for (const auto &entry : counts)
    sum += entry.second;
  return sum;
}

json::Value orNull(StringRef text);
json::Value toJson(const Remark &remark);

} // namespace plumb
