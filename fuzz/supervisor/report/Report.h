// Prints a run's summary, for people or as JSON.
#pragma once

#include "fuzz/supervisor/history/History.h"

namespace plumb {

/// Findings go to `os`, each as a diagnostic with its source line.
void printReport(const Summary &summary, const Tool &tool,
                 llvm::raw_ostream &os);
void printJsonReport(const Summary &summary, const Tool &tool,
                     llvm::raw_ostream &os);
/// What needs attention, and where the pages are.
void printReport(const History &history, llvm::StringRef folder,
                 llvm::raw_ostream &os);
/// With the same fields, as far as a history has them.
void printJsonReport(const History &history, llvm::raw_ostream &os);
void printErrors(llvm::ArrayRef<Remark> errors, llvm::raw_ostream &os);

} // namespace plumb
