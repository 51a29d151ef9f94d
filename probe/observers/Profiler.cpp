#include "probe/observers/Profiler.h"

namespace plumb {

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
    row = &profile.rows[pass.str()][name.empty() ? "(unnamed)" : name.str()];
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

void Profiler::conversionBegins(const ConversionCall &) {
  enter(charged.empty() ? "" : charged.back().pass, Profile::driverRow);
  begin("conversion", "conversion");
}

void Profiler::conversionEnds(const ConversionCall &, Operation *) {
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
  if (!attempt.applied)
    ++(attempt.changedIR() ? row.rollbacks : row.failures);
  if (Profile::Span *span = end(); span && !attempt.applied)
    span->ending =
        attempt.changedIR() ? Profile::Span::RolledBack : Profile::Span::Failed;
  last = Clock::now();
}

} // namespace plumb
