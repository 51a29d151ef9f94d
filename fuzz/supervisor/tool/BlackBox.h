// The backend for a tool that cannot be entered. The tool's exit status tells
// what happened, and its log of actions tells where.
#pragma once

#include "fuzz/supervisor/tool/Backend.h"

namespace plumb {

class BlackBox : public Backend {
public:
  explicit BlackBox(const Tool &tool) : Backend(tool, Capabilities()) {}
  Outcome check(const Case &testCase, CheckRequest request,
                double cpuSeconds) override;

private:
  Answer<Reply> exchange(const Case &testCase, TimedRequest request,
                         unsigned) override;
  CutReply cut(const Case &testCase, std::optional<CutPoint> point,
               double cpuSeconds);
};

} // namespace plumb
