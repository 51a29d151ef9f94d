#include "properties/Stack.h"

#include "llvm/ADT/ArrayRef.h"

#include <execinfo.h>
#include <link.h>

namespace plumb {

[[gnu::noinline]] Stack Stack::capture() {
  Stack stack;
  stack.size = backtrace(stack.frames.data(), std::ssize(stack.frames));
  return stack;
}

namespace {
struct Search {
  uintptr_t address;
  llvm::raw_ostream &os;
};
} // namespace

/// dladdr would also search the file's symbols, which takes milliseconds.
static int printIfInside(dl_phdr_info *file, size_t, void *context) {
  auto &search = *static_cast<Search *>(context);
  uintptr_t offset = search.address - file->dlpi_addr;
  for (const auto &segment : llvm::ArrayRef(file->dlpi_phdr, file->dlpi_phnum))
    if (segment.p_type == PT_LOAD &&
        offset - segment.p_vaddr < segment.p_memsz) {
      search.os << offset << ' ' << file->dlpi_name << '\n';
      return 1;
    }
  return 0;
}

void Stack::print(llvm::raw_ostream &os) const {
  for (void *frame : llvm::ArrayRef(frames).take_front(size)) {
    Search search{reinterpret_cast<uintptr_t>(frame), os};
    dl_iterate_phdr(printIfInside, &search);
  }
}

std::string Stack::str() const {
  std::string text;
  llvm::raw_string_ostream os(text);
  print(os);
  return text;
}

} // namespace plumb
