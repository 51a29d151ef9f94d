#include "probe/memory/Stack.h"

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

std::vector<uintptr_t> captureCallStack() {
  std::array<uintptr_t, mostCalls> addresses{};
  return {addresses.begin(), addresses.begin() + captureStack(addresses)};
}

} // namespace plumb
