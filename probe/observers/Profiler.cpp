#include "probe/observers/Profiler.h"

#include <ctime>

namespace plumb {
using std::chrono::nanoseconds;

static nanoseconds readCpuTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + nanoseconds(time.tv_nsec);
}

Profiler::Clock::time_point Profiler::Clock::now() {
  // Reading this clock takes a system call, which costs more than most steps
  // that decline.
  static const nanoseconds cost = [] {
    nanoseconds least = nanoseconds::max();
    for (int count = 0; count < 100; ++count) {
      nanoseconds before = readCpuTime();
      least = std::min(least, readCpuTime() - before);
    }
    return least;
  }();
  static nanoseconds spent{}, latest{};
  spent += cost;
  return latest = std::max(latest, readCpuTime() - spent);
}

void Profiler::charge() {
  Clock::time_point now = Clock::now();
  if (profile.spans.empty())
    start = now;
  if (!charged.empty())
    charged.back().row->nanoseconds +=
        std::chrono::nanoseconds(now - last).count();
  last = now;
}

void Profiler::enter(StringRef pass, StringRef name) {
  charge();
  Profile::Row *&row = rowCache[{pass.data(), name.data()}];
  if (!row)
    row = &profile.rows[pass.str()][name.str()];
  charged.push_back({pass, row});
}

void Profiler::leave() {
  charge();
  charged.pop_back();
}

void Profiler::begin(StringRef category, StringRef name, OpRef op) {
  bool fits = profile.spans.size() < Profile::mostSpans || category == "pass";
  open.push_back(fits ? profile.spans.size() : SIZE_MAX);
  if (fits)
    profile.spans.push_back(
        {category.str(), name.str(), std::move(op), Profile::Span::Applied,
         static_cast<uint64_t>(
             std::chrono::nanoseconds(last - start).count())});
  // Keeping the books is no part of anyone's time.
  last = Clock::now();
}

Profile::Span *Profiler::end() {
  size_t index = open.pop_back_val();
  if (index == SIZE_MAX)
    return nullptr;
  Profile::Span &span = profile.spans[index];
  span.duration = std::chrono::nanoseconds(last - start).count() - span.start;
  return &span;
}

void Profiler::passBegins(StringRef name, Operation *) {
  enter(name, Profile::passRow);
  begin("pass", name);
}

void Profiler::passEnds() {
  leave();
  end();
}

void Profiler::driverBegins(const DriverCall &call) {
  enter(charged.empty() ? "" : charged.back().pass, Profile::driverRow);
  StringRef kind = call.isConversion() ? "conversion" : "rewriting";
  begin(kind, kind);
}

void Profiler::driverEnds(const DriverCall &, Operation *) {
  leave();
  end();
}

void Profiler::patternBegins(const Attempt &attempt) {
  enter(charged.back().pass, attempt.step.pattern);
  ++charged.back().row->attempts;
  begin("pattern", attempt.step.pattern, attempt.step.ref().root);
}

void Profiler::attemptEnds(const Attempt &attempt) {
  enter(charged.back().pass, attempt.step.pattern);
  Profile::Row &row = *charged.pop_back_val().row;
  bool isRollback = attempt.changedIR() && attempt.call.isConversion();
  if (!attempt.applied)
    ++(isRollback ? row.rollbacks : row.failures);
  if (Profile::Span *span = end(); span && !attempt.applied)
    span->ending =
        isRollback ? Profile::Span::RolledBack : Profile::Span::Failed;
  last = Clock::now();
}

} // namespace plumb
