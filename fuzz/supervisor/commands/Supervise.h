// What the commands that run many cases share: the set-up and the report.
#pragma once

#include "fuzz/supervisor/commands/Setup.h"
#include "fuzz/supervisor/run/Supervisor.h"

namespace plumb {

inline constexpr llvm::StringLiteral needsToGetInside =
    "needs to get inside the tool: link it with libMLIR.so, or call "
    "plumb_add_harness in its CMake";

using Runner = function_ref<Summary(const Tool &, const RunSettings &)>;

Expected<RunSettings> settingsOf(const Invocation &invocation, const Tool &tool,
                                 bool replay);

/// Returns the exit status. A run that `isOpenEnded` has no last case, so to be
/// cut off is no failure of it.
int supervise(const Invocation &invocation, bool replay, Runner run,
              bool isOpenEnded = false);

/// The cases of the invocation's paths, or else of the bundled corpus.
Summary runFiles(const Invocation &invocation, const Tool &tool,
                 const RunSettings &settings, Insight insight = Insight::None,
                 Supervisor::FollowUp followUp = {});

/// The pipelines that the invocation's command runs.
Summary runCommand(const Invocation &invocation, const Tool &tool,
                   RunSettings settings, Insight insight,
                   Supervisor::FollowUp followUp);

/// Runs the invocation's files or its command on one driver, stock unless it is
/// told otherwise. `conclude` adds what `followUp` has gathered to the summary.
int inspectFiles(const Invocation &invocation, Insight insight,
                 const Supervisor::FollowUp &followUp,
                 function_ref<void(Summary &)> conclude);

} // namespace plumb
