// Says what each driver tried on the ops of one line, and why that did not
// rewrite them.
#pragma once

#include "probe/records/Observations.h"
#include "properties/contract/Attempt.h"

#include <deque>

namespace plumb {

class LineExplainer : public PatternObserver {
public:
  /// `root` is the input.
  LineExplainer(Operation *root, unsigned line);

  bool wantsReasons() const override { return true; }
  void attemptEnds(const Attempt &attempt) override;

  /// Empty if the input has no op in that line.
  Explanation finish() const;

private:
  /// What was tried on the ops of one name in one pass.
  struct Visit {
    StringRef pass;
    OpRef op;
    std::vector<std::string> outcomes = {};
    /// PDL matches all its patterns at once, and tries only those that fit.
    bool hasUnmatchedPdl = false;
  };

  unsigned line;
  std::vector<OpRef> opsOfInput;

  std::deque<Visit> visits;
};

} // namespace plumb
