// The requests that run a case again, to learn more about one of its findings.
// A clean run pays nothing for them.
#pragma once

#include "fuzz/worker/CaseRunner.h"

namespace plumb {

/// `startClock` is called before each run of the pipeline.
RetraceReply answer(CaseRunner &runner, const RetraceRequest &request,
                    function_ref<void()> startClock);
StepPortrait answer(CaseRunner &runner, const PortraitRequest &request,
                    function_ref<void()> startClock);

CutReply answer(CaseRunner &runner, const CutRequest &request,
                function_ref<void()> startClock);

} // namespace plumb
