#include "probe/steps/Timeline.h"

namespace plumb {

void Timeline::end(Stretch stretch) {
  if (passes.empty())
    return;
  stretch.pass = passes.back().name;
  stretch.rollback = passes.back().rollback;
  stretch.end = now;
  stretchEnds(stretch);
}

void Timeline::endAtEvent(Origin::Kind kind, bool endsPass) {
  if (depth != 0)
    return;
  now = {now.event + 1};
  Origin own{kind};
  if (kind == Origin::Pass && !passes.empty() &&
      !passes.back().transforms.empty())
    own = {Origin::Step, passes.back().transforms.back()};
  end({.origin = std::exchange(returned, {}).value_or(own),
       .endsPass = endsPass});
}

void Timeline::passBegins(StringRef name, Operation *) {
  endAtEvent(Origin::Pass);
  passes.push_back({name});
}

void Timeline::passEnds() {
  endAtEvent(Origin::Pass, /*endsPass=*/true);
  passes.pop_back();
}

void Timeline::transformBegins(const Step &step) {
  endAtEvent(Origin::Pass);
  if (!passes.empty())
    passes.back().transforms.push_back(step.ref());
}

void Timeline::transformEnds() {
  endAtEvent(Origin::Pass);
  if (!passes.empty())
    passes.back().transforms.pop_back();
}

void Timeline::driverBegins(const DriverCall &call) {
  endAtEvent(Origin::Pass);
  if (!call.isConversion() || depth++ != 0)
    return;
  conversion = &call;
  if (!passes.empty())
    passes.back().rollback = call.rollback;
}

void Timeline::driverEnds(const DriverCall &call, Operation *) {
  depth -= call.isConversion();
  if (&call == conversion)
    conversion = nullptr;
  endAtEvent(call.isConversion() ? Origin::Conversion : Origin::Driver);
}

void Timeline::patternBegins(const Attempt &) {
  if (returned)
    endAtEvent(Origin::Step);
  if (depth++ != 0)
    return;
  ++now.attempt;
  end({.origin = {Origin::Driver}, .precedesAttempt = true});
}

void Timeline::patternEnds(const Attempt &attempt) {
  if (&attempt.call == conversion) {
    now.step += attempt.matched;
    end({.origin = originOf(attempt),
         .isInsideConversion = true,
         .hasDeclined = !attempt.matched});
  } else if (depth == 1) {
    returned = originOf(attempt);
  }
}

void Timeline::attemptEnds(const Attempt &attempt) {
  if (--depth != 0)
    return;
  if (!attempt.applied)
    end({.origin = *std::exchange(returned, {}), .hasDeclined = true});
  else if (!attempt.step.isFold)
    endAtEvent(Origin::Step);
}

} // namespace plumb
