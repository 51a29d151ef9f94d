// Keeps a replica from having any effect on the command that it came from.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace plumb {

/// Leaves the command's terminal, signals, shared memory and open files, but
/// for `kept`.
void detachFromCommand(llvm::ArrayRef<int> kept);

/// From now on, only the system calls that are known to be harmless go through,
/// also in a program that this one starts. A file that it writes is private to
/// it. False if the system cannot do that.
bool confine();

} // namespace plumb
