#include "probe/memory/PoisonedHeap.h"

#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <malloc.h>
#include <span>
#include <sys/mman.h>
#include <utility>

namespace plumb {

namespace {
/// The tool may have another allocator than the C library's.
struct Allocator {
  void *(*allocate)(size_t) =
      reinterpret_cast<decltype(allocate)>(dlsym(RTLD_NEXT, "malloc"));
  void (*release)(void *) = reinterpret_cast<decltype(release)>(dlsym(RTLD_NEXT,
                                                                      "free"));
};
} // namespace

/// Both are looked up at the first allocation, since a later dlsym may itself
/// have something to free.
static const Allocator &realAllocator() {
  static const Allocator allocator;
  return allocator;
}

static void *realMalloc(size_t size) { return realAllocator().allocate(size); }
static void realFree(void *block) { realAllocator().release(block); }

/// Code adds offsets to what it takes for a pointer, so each fault has a zone.
static constexpr size_t zoneBytes = size_t{1} << 32;
/// Larger blocks are tables and buffers. They would cost much and show little.
static constexpr size_t largestWatched = 1024;
static char *zones = nullptr;

static char *poisonFor(HeapFault fault) {
  // With a 1 in the lowest byte, an optional that is read from it has a value.
  return zones + (static_cast<size_t>(fault) * zoneBytes) + 0x10001;
}

static std::span<char *> wordsOf(void *block) {
  return {static_cast<char **>(block),
          malloc_usable_size(block) / sizeof(char *)};
}

namespace {
struct Quarantine {
  std::array<std::span<char *>, 4096> blocks;
  size_t next;
};

/// Released blocks of one size, linked through their first words. The C library
/// is slow to take back thousands at once, and to hand them out again.
struct Spares {
  char **first;
  size_t count;
};
} // namespace
[[gnu::tls_model("initial-exec")]] static thread_local Quarantine quarantine;

/// By size in words. The C library gives an odd number of them, and at least 3.
[[gnu::tls_model("initial-exec")]] static thread_local std::array<
    Spares, (largestWatched / sizeof(char *)) + 2> spares;

static void release(std::span<char *> words) {
  if (words.empty())
    return;
  // Each word is the poison if the first is, and each equals the next.
  if (words[0] != poisonFor(HeapFault::UseAfterFree) ||
      std::memcmp(static_cast<void *>(words.data()),
                  static_cast<void *>(words.data() + 1),
                  words.size_bytes() - sizeof(char *)) != 0)
    *static_cast<volatile char *>(poisonFor(HeapFault::WriteAfterFree)) = 0;
  Spares &list = spares[words.size()];
  if (list.count == quarantine.blocks.size())
    return realFree(static_cast<void *>(words.data()));
  words[0] = reinterpret_cast<char *>(std::exchange(list.first, words.data()));
  ++list.count;
}

void poisonHeap() {
  // A size that is read from the poison should be small, and the same each
  // time. NOLINTNEXTLINE(performance-no-int-to-ptr)
  void *wish = reinterpret_cast<void *>(0x2b * zoneBytes);
  void *reserved = mmap(wish, 4 * zoneBytes, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (reserved != MAP_FAILED)
    zones = static_cast<char *>(reserved);
}

bool isHeapPoisoned() {
  // The C++ library calls malloc as any other code would.
  void *volatile block = ::operator new(sizeof(char *));
  bool isPoisoned = zones && *static_cast<char *volatile *>(block) ==
                                 poisonFor(HeapFault::Uninitialised);
  ::operator delete(block);
  return isPoisoned;
}

const void *wordFor(HeapFault fault) {
  return zones ? poisonFor(fault) : nullptr;
}

[[gnu::noinline]] void poisonStack() {
  if (!zones)
    return;
  std::array<char *, 2048> words;
  words.fill(poisonFor(HeapFault::Uninitialised));
  asm volatile("" : : "r"(words.data()) : "memory");
}

HeapFault classifyAccess(const void *address) {
  size_t zone = (reinterpret_cast<uintptr_t>(address) -
                 reinterpret_cast<uintptr_t>(zones)) /
                zoneBytes;
  return zones && zone < 4 ? static_cast<HeapFault>(zone) : HeapFault::None;
}

void flushQuarantine() {
  // Oldest first, so that the next case gets the blocks that are still cached.
  size_t end = std::exchange(quarantine.next, 0),
         size = quarantine.blocks.size();
  for (size_t index = end - std::min(end, size); index < end; ++index)
    release(std::exchange(quarantine.blocks[index % size], {}));
}

void *watchedMalloc(size_t size) {
  if (!zones || size > largestWatched)
    return realMalloc(size);
  size_t words =
      std::max<size_t>((size + sizeof(char *) - 1) / sizeof(char *), 3) | 1;
  Spares &list = spares[words];
  char **block = list.first;
  if (block)
    list = {reinterpret_cast<char **>(*block), list.count - 1};
  else
    block = static_cast<char **>(realMalloc(size));
  if (block)
    std::fill_n(block, size / sizeof(char *),
                poisonFor(HeapFault::Uninitialised));
  return static_cast<void *>(block);
}

void watchedFree(void *block) {
  // dlsym frees a null pointer, even while it looks for `free`.
  if (!block)
    return;
  std::span<char *> words = zones ? wordsOf(block) : std::span<char *>();
  if (words.empty() || words.size_bytes() > largestWatched)
    return realFree(block);
  std::ranges::fill(words, poisonFor(HeapFault::UseAfterFree));
  // By the time of its release, a block has left the cache.
  auto soon =
      quarantine.blocks[(quarantine.next + 8) % quarantine.blocks.size()];
  for (size_t word = 0; word < soon.size(); word += 8)
    __builtin_prefetch(static_cast<void *>(&soon[word]));
  release(std::exchange(
      quarantine.blocks[quarantine.next++ % quarantine.blocks.size()], words));
}

} // namespace plumb
