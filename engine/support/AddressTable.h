// A set of ops, blocks or values, and a map from them, laid out like the heap
// itself.
//
// A conversion visits IR in about the order of its allocation, and its time
// goes into cache misses. So these work like a page table, with a bit and a
// slot for each address that a key can have. Most lookups find nothing, and the
// bits are small enough to stay in the cache.
#pragma once

#include "engine/support/Support.h"
#include "llvm/Support/Allocator.h"

#include <bitset>

namespace plumb::engine {

template <typename Key>
class AddressSpace {
protected:
  /// No two keys are closer together than this.
  static constexpr size_t keyBytes = std::is_same_v<Key, Value> ? 16 : 64;
  static_assert(sizeof(Operation) >= 64 && sizeof(Block) >= 64 &&
                sizeof(detail::ValueImpl) >= 16);
  static constexpr size_t keysPerSpan = (size_t{512} << 10) / keyBytes;

  static uintptr_t numberOf(Key key) {
    return reinterpret_cast<uintptr_t>(
               llvm::PointerLikeTypeTraits<Key>::getAsVoidPointer(key)) /
           keyBytes;
  }
  static uintptr_t spanOf(Key key) { return numberOf(key) / keysPerSpan; }
  static size_t indexOf(Key key) { return numberOf(key) % keysPerSpan; }

  /// Spans mostly have consecutive numbers, which need no mixing.
  struct SpanHash : llvm::DenseMapInfo<uintptr_t> {
    static unsigned getHashValue(uintptr_t number) { return number; }
  };
  template <typename Span>
  using Spans = llvm::SmallDenseMap<uintptr_t, Span *, 8, SpanHash>;

  template <typename Span>
  Span &findOrAdd(Spans<Span> &spans, Key key) {
    Span *&span = spans[spanOf(key)];
    if (LLVM_UNLIKELY(!span))
      span = new (storage) Span{};
    return *span;
  }

  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 16 << 10> storage;
};

template <typename Key>
class AddressSet : AddressSpace<Key> {
public:
  bool contains(Key key) const {
    const Bits *bits = spans.lookup(this->spanOf(key));
    return bits && (*bits)[this->indexOf(key)];
  }
  /// Returns false if it was there already.
  bool insert(Key key) {
    auto bit = this->findOrAdd(spans, key)[this->indexOf(key)];
    bool wasThere = bit;
    bit = true;
    return !wasThere;
  }
  void erase(Key key) {
    if (Bits *bits = spans.lookup(this->spanOf(key)))
      (*bits)[this->indexOf(key)] = false;
  }

private:
  using Bits = std::bitset<AddressSet::keysPerSpan>;
  typename AddressSet::template Spans<Bits> spans;
};

/// Maps to indices. A key that has none gives `absent`.
template <typename Key>
class AddressTable : AddressSpace<Key> {
public:
  static constexpr uint32_t absent = ~uint32_t{0};

  uint32_t lookup(Key key) const {
    const Span *span = spans.lookup(this->spanOf(key));
    size_t index = this->indexOf(key);
    return span && span->present[index]
               ? span->pages[index / keysPerPage][index % keysPerPage]
               : absent;
  }

  /// Returns what the key had before.
  uint32_t exchange(Key key, uint32_t value) {
    Span &span = this->findOrAdd(spans, key);
    size_t index = this->indexOf(key);
    uint32_t *&page = span.pages[index / keysPerPage];
    if (LLVM_UNLIKELY(!page))
      page = this->storage.template Allocate<uint32_t>(keysPerPage);
    uint32_t old = span.present[index] ? page[index % keysPerPage] : absent;
    span.present[index] = value != absent;
    page[index % keysPerPage] = value;
    return old;
  }
  void erase(Key key) { exchange(key, absent); }

private:
  static constexpr size_t keysPerPage = 128;
  struct Span {
    std::bitset<AddressTable::keysPerSpan> present;
    std::array<uint32_t *, AddressTable::keysPerSpan / keysPerPage> pages;
  };
  typename AddressTable::template Spans<Span> spans;
};

} // namespace plumb::engine
