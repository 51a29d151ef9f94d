#include "fuzz/supervisor/tool/Backend.h"

#include "fuzz/supervisor/system/Clock.h"

namespace plumb {

Skip reasonToStop() {
  return wasInterrupted() ? Skip::Interrupted : Skip::OutOfTime;
}

std::string Backend::transform(const Case &testCase, double cpuSeconds,
                               bool isGeneric) {
  return replyIn(ask(testCase,
                     TransformRequest{testCase.input(), isGeneric, !isGeneric},
                     cpuSeconds))
      .text;
}

} // namespace plumb
