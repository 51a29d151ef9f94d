// What must be so before a run starts, lest its results be lost or replace
// someone else's.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"

namespace plumb {

/// Checks that the folder can be written to, or made. This leaves nothing
/// behind.
Error checkWritable(StringRef folder);
/// Checks that the file's folder exists and can be written to.
Error checkCanCreate(StringRef file);

/// Any state.json there is that of a single run of ours.
Error checkStateIsReplaceable(const std::string &folder);

/// Checks that the folder is writable, and that any report.html, junit.xml and
/// summary.md there are ours.
Error checkFolderForPages(const std::string &folder);

} // namespace plumb
