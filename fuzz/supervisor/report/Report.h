// Prints a run's summary, for people or as JSON.
#pragma once

#include "fuzz/supervisor/history/History.h"

namespace plumb {

/// Findings go to `os`, each as a diagnostic with its source line.
void printReport(const Summary &summary, const Tool &tool, raw_ostream &os);
void printJsonReport(const Summary &summary, const Tool &tool, raw_ostream &os);
/// What needs attention, and where the pages are.
void printReport(const History &history, StringRef folder, raw_ostream &os);
/// With the same fields, as far as a history has them.
void printJsonReport(const History &history, raw_ostream &os);
void printErrors(ArrayRef<Remark> errors, raw_ostream &os);

} // namespace plumb
