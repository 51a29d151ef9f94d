// Prints a run's summary, for people or as JSON.
#pragma once

#include "fuzz/findings/Summary.h"

namespace plumb {

/// Findings go to `os`, each as a diagnostic with its source line.
void printReport(const Summary &summary, const Toolbox &toolbox,
                 llvm::raw_ostream &os);
void printJsonReport(const Summary &summary, const Toolbox &toolbox,
                     llvm::raw_ostream &os);
void printErrors(const Summary &summary, llvm::raw_ostream &os);

} // namespace plumb
