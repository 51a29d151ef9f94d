// What must be so before a run starts, lest its results be lost or replace
// someone else's.
#pragma once

#include "llvm/Support/Error.h"

namespace plumb {

/// It can be written to, or made. This leaves nothing behind.
llvm::Error checkWritable(llvm::StringRef folder);
/// The same for the folder of a file, which must be there.
llvm::Error checkCanCreate(llvm::StringRef file);

/// Any state.json there is that of a single run of ours.
llvm::Error checkStateIsReplaceable(const std::string &folder);

/// It is writable, and any report.html, junit.xml and summary.md there are
/// ours.
llvm::Error checkFolderForPages(const std::string &folder);

} // namespace plumb
