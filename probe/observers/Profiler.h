// Where the time of a pipeline goes, by pass and by step.
#pragma once

#include "probe/records/Observations.h"
#include "properties/contract/Attempt.h"

#include <chrono>

namespace plumb {

class Profiler : public PatternObserver {
public:
  void passBegins(StringRef name, Operation *) override;
  void passEnds() override;
  void driverBegins(const DriverCall &) override;
  void driverEnds(const DriverCall &, Operation *) override;
  void patternBegins(const Attempt &attempt) override;
  void patternEnds(const Attempt &) override { leave(); }
  void attemptEnds(const Attempt &attempt) override;
  void castBuilt(Operation *) override { ++charged.back().row->casts; }

  Profile profile;

private:
  /// This thread's CPU time, less the time that it took to read that.
  struct Clock {
    using time_point = std::chrono::nanoseconds;
    static time_point now();
  };
  struct Account {
    StringRef pass;
    Profile::Row *row;
  };

  /// Charges the time since the last call to the innermost row.
  void charge();
  void enter(StringRef pass, StringRef row);
  void leave();
  void begin(StringRef category, StringRef name, OpRef op = {});
  Profile::Span *end();

  Clock::time_point start{}, last{};
  SmallVector<Account> charged;
  /// Indices into the spans, some of them past the limit.
  SmallVector<size_t> open;
  DenseMap<std::pair<const char *, const char *>, Profile::Row *> rowCache;
};

} // namespace plumb
