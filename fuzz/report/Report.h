// Prints a run's summary, for people or as JSON.
#pragma once

#include "fuzz/history/History.h"

namespace plumb {

/// Findings go to `os`, each as a diagnostic with its source line.
void printReport(const Summary &summary, const Toolbox &toolbox,
                 llvm::raw_ostream &os);
void printJsonReport(const Summary &summary, const Toolbox &toolbox,
                     llvm::raw_ostream &os);
/// With the same fields, as far as a history has them.
llvm::json::Value toJsonReport(const History &history);
void printErrors(const Summary &summary, llvm::raw_ostream &os);

} // namespace plumb
