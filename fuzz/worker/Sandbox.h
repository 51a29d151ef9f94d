// Keeps a replica from having any effect on the command that it came from.
#pragma once

#include "llvm/ADT/ArrayRef.h"

namespace plumb {

/// Leaves the command's terminal, signals and open files, but for `kept`.
void detachFromCommand(llvm::ArrayRef<int> kept);

/// From now on, a call that would change a file seems to succeed and does
/// nothing, also in a program that this one starts. False if the system cannot
/// do that.
bool ignoreWritesToFiles();

} // namespace plumb
