#include "probe/memory/Stack.h"

#include "llvm/Support/SaveAndRestore.h"

#include <execinfo.h>
#include <link.h>

namespace plumb {

[[gnu::noinline]] size_t
captureStack(std::array<uintptr_t, mostCalls> &addresses) {
  std::array<void *, mostCalls> frames{};
  int count = backtrace(frames.data(), mostCalls);
  for (int index = 0; index < count; ++index)
    addresses[index] = reinterpret_cast<uintptr_t>(frames[index]);
  return count;
}

/// The return address that ends the innermost extent of each kind.
[[gnu::tls_model(
    "initial-exec")]] static thread_local std::array<uintptr_t, 2> extentEnds;

[[gnu::noinline]] llvm::LogicalResult
runAs(Extent extent, llvm::function_ref<llvm::LogicalResult()> body) {
  llvm::SaveAndRestore innermost(
      extentEnds[static_cast<size_t>(extent)],
      reinterpret_cast<uintptr_t>(__builtin_return_address(0)));
  return body();
}

size_t countCallsIn(Extent extent, llvm::ArrayRef<uintptr_t> addresses) {
  llvm::ArrayRef ends =
      llvm::ArrayRef(extentEnds).drop_front(static_cast<size_t>(extent));
  return llvm::find_if(addresses,
                       [&](uintptr_t address) {
                         return llvm::is_contained(ends, address);
                       }) -
         addresses.begin();
}

namespace {
struct Search {
  uintptr_t address;
  llvm::function_ref<void(llvm::StringRef, uint64_t)> visit;
};
} // namespace

/// dladdr would also search the file's symbols, which takes milliseconds.
static int visitIfInside(dl_phdr_info *file, size_t, void *context) {
  auto &search = *static_cast<Search *>(context);
  uintptr_t offset = search.address - file->dlpi_addr;
  for (const auto &segment : llvm::ArrayRef(file->dlpi_phdr, file->dlpi_phnum))
    if (segment.p_type == PT_LOAD &&
        offset - segment.p_vaddr < segment.p_memsz) {
      search.visit(file->dlpi_name, offset);
      return 1;
    }
  return 0;
}

void locateCalls(llvm::ArrayRef<uintptr_t> addresses,
                 llvm::function_ref<void(llvm::StringRef, uint64_t)> visit) {
  for (uintptr_t address : addresses) {
    Search search{address, visit};
    dl_iterate_phdr(visitIfInside, &search);
  }
}

std::vector<CodeAddress> locateCalls(llvm::ArrayRef<uintptr_t> addresses) {
  std::vector<CodeAddress> located;
  locateCalls(addresses, [&](llvm::StringRef file, uint64_t offset) {
    located.push_back({file.str(), offset});
  });
  return located;
}

// By the Itanium ABI an object starts with its table of virtual functions, and
// the next table with a zero. The first two are destructors.
std::vector<CodeAddress> virtualFunctionsOf(const void *object, size_t most) {
  const uintptr_t *first = *static_cast<const uintptr_t *const *>(object) + 2;
  size_t count = 0;
  while (count < most && first[count] != 0)
    ++count;
  return locateCalls({first, count});
}

std::vector<uintptr_t> captureCallStack() {
  std::array<uintptr_t, mostCalls> addresses{};
  llvm::ArrayRef calls(addresses.data(), captureStack(addresses));
  return calls.take_front(countCallsIn(Extent::Driver, calls));
}

} // namespace plumb
