// Counts outcomes, tells faults from their repetitions, and writes reproducers.
#pragma once

#include "fuzz/supervisor/run/RunSettings.h"
#include "fuzz/supervisor/tool/Outcome.h"
#include "llvm/ADT/StringSet.h"

namespace plumb {

class Tally {
public:
  explicit Tally(const RunSettings &settings);

  /// `other` is the case's outcome on the other driver, if that ran. A corpus
  /// entry that departs from its record gets a finding.
  void record(const Case &testCase, Driver driver, Outcome &outcome,
              const Outcome *other);
  /// Whether it would become the example of a fault that is not known.
  bool isNews(const Finding &finding, Driver driver,
              const Case &testCase) const;
  /// Once for each case, with the verdicts of all its runs.
  void recordVerdicts(const Case &testCase, const Verdicts &verdicts);
  void saveReproducer(const FaultId &id, Fault &fault, const Case &testCase,
                      const Finding &finding);

  Summary summary;
  /// For each fault, the smallest generated case in which it showed, of those
  /// that are nearest to the seeds.
  std::map<FaultId, Case> smallest;

private:
  void addOnce(std::vector<Remark> &list, const Case &testCase, Remark remark);
  void recordRefusal(const Case &testCase, const Outcome &outcome);
  void recordSkip(const Case &testCase, Driver driver, Outcome &outcome);
  void recordRun(const Case &testCase, Driver driver, Outcome &outcome,
                 const Outcome *other);
  void recordFinding(const FaultId &id, Fault seen);
  std::string pathForReproducer(const FaultId &id, const Case &example) const;

  const RunSettings &settings;
  llvm::StringSet<> remarksSeen;
  /// By the fault, and by whether its case is bytecode.
  std::map<std::pair<FaultId, bool>, std::string> reproducers;
};

} // namespace plumb
