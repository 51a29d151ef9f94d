// The calls that are under way. A worker notes only addresses, and the
// supervisor looks up their names and lines.
#pragma once

#include "properties/findings/Finding.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace plumb {

inline constexpr size_t mostCalls = 48;

/// Returns how many return addresses it wrote, innermost first. Safe in a
/// signal handler, after one call outside of it.
size_t captureStack(std::array<uintptr_t, mostCalls> &addresses);

/// Gives `visit` the file of each address, and the offset in it. The program's
/// own file has no name. This allocates nothing.
void locateCalls(llvm::ArrayRef<uintptr_t> addresses,
                 llvm::function_ref<void(llvm::StringRef, uint64_t)> visit);

/// The same two, where it is safe to allocate.
std::vector<uintptr_t> captureCallStack();
std::vector<CodeAddress> locateCalls(llvm::ArrayRef<uintptr_t> addresses);

} // namespace plumb
