// Counts outcomes, tells faults from their repetitions, and writes reproducers.
#pragma once

#include "fuzz/RunSettings.h"
#include "fuzz/findings/Summary.h"
#include "llvm/ADT/StringSet.h"

namespace plumb {

class Tally {
public:
  explicit Tally(const RunSettings &settings);

  /// `other` is the case's outcome on the other driver, if that ran.
  void record(const Case &testCase, Driver driver, Outcome outcome,
              const Outcome *other);
  void saveReproducer(const FaultId &id, Fault &fault, const Case &testCase);

  Summary summary;
  /// For each fault, the smallest generated case in which it showed.
  std::map<FaultId, Case> smallest;

private:
  void addOnce(std::vector<Remark> &list, const Case &testCase, Remark remark);
  void recordBadInput(const Case &testCase, const Outcome &outcome);
  void recordChecked(const Case &testCase, const Outcome &outcome,
                     const Outcome *other);
  void recordFinding(const Finding &finding, const Case &testCase,
                     Driver driver, llvm::StringRef culprit);

  const RunSettings &settings;
  llvm::StringSet<> remarksSeen;
};

} // namespace plumb
