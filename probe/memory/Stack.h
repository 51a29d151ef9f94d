// The calls that are under way. A worker notes only addresses, and the
// supervisor looks up their names and lines.
#pragma once

#include "properties/findings/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/LogicalResult.h"

namespace plumb {

inline constexpr size_t mostCalls = 48;

/// Returns how many return addresses it wrote, innermost first. Safe in a
/// signal handler, after one call outside of it.
size_t captureStack(std::array<uintptr_t, mostCalls> &addresses);

/// The code that a part of the stack belongs to. A driver's also bounds a step.
enum class Extent : uint8_t { Step, Driver };
/// Runs `body`, so that its calls can be told from those around it.
llvm::LogicalResult runAs(Extent extent,
                          llvm::function_ref<llvm::LogicalResult()> body);
/// How many of `addresses` lie in the innermost such extent.
size_t countCallsIn(Extent extent, llvm::ArrayRef<uintptr_t> addresses);

/// Gives `visit` the file of each address, and the offset in it. The program's
/// own file has no name. This allocates nothing.
void locateCalls(llvm::ArrayRef<uintptr_t> addresses,
                 llvm::function_ref<void(llvm::StringRef, uint64_t)> visit);

/// Where it is safe to allocate. The first leaves out what began the driver.
std::vector<uintptr_t> captureCallStack();
std::vector<CodeAddress> locateCalls(llvm::ArrayRef<uintptr_t> addresses);
/// The first few virtual functions of an object, without its destructors.
std::vector<CodeAddress> virtualFunctionsOf(const void *object, size_t most);

} // namespace plumb
