// Keeps what a tool writes inside scratch folders of ours.
//
// A RUN line is written for lit, which gives it a folder to write in, and
// nobody can tell which of a tool's flags name an output. So each path in its
// flags goes to a scratch folder, with a copy of what is there.
#pragma once

#include "fuzz/supervisor/system/Scratch.h"
#include "fuzz/supervisor/tool/Tool.h"

namespace plumb {

/// The command for the case's flags, with `scratch` for temporary files.
Expected<Command> confinedCommand(const Tool &tool, Driver driver,
                                  const Flags &flags, bool isFromRunLine,
                                  const ScratchFolder &scratch);

} // namespace plumb
