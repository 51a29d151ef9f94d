// Runs a case in a tool that cannot be entered. Its exit status tells what
// happened, and its log of actions tells where.
#pragma once

#include "fuzz/cases/Case.h"

namespace plumb {

Outcome runBlackBox(const Toolbox &toolbox, const Case &testCase,
                    const Request &request);

/// Those of `flags` that say how to read the input, and so run no pass.
std::vector<std::string> flagsForReading(llvm::ArrayRef<std::string> flags);

} // namespace plumb
