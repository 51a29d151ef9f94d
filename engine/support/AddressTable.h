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

#include "engine/support/LargeArrays.h"
#include <bitset>

namespace plumb::engine {

template <typename Key>
class AddressSpace {
protected:
  /// No two keys are closer together than this.
  static constexpr size_t keyBytes = std::is_same_v<Key, Value> ? 16 : 64;
  static_assert(sizeof(Operation) >= 64 && sizeof(Block) >= 64 &&
                sizeof(detail::ValueImpl) >= 16);
  static constexpr size_t keysPerSpan = (size_t{128} << 10) / keyBytes;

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

  /// Each slab is twice the last.
  llvm::BumpPtrAllocatorImpl<SlabAllocator, 16 << 10, 16 << 10, 1> storage;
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
    const Page *page = findPage(key);
    size_t slot = slotOf(key);
    return page && page->present[slot] ? page->slots[slot] : absent;
  }

  void prefetch(Key key) const { __builtin_prefetch(findPage(key)); }

  /// Returns what the key had before.
  uint32_t exchange(Key key, uint32_t value) {
    Page &page = this->findOrAdd(spans, key)[this->indexOf(key) / keysPerPage];
    if (LLVM_UNLIKELY(!page.slots))
      page.slots = spareSlots.empty()
                       ? this->storage.template Allocate<uint32_t>(keysPerPage)
                       : spareSlots.pop_back_val();
    size_t slot = slotOf(key);
    uint32_t old = page.present[slot] ? page.slots[slot] : absent;
    page.present[slot] = value != absent;
    page.slots[slot] = value;
    // With rollback off, few keys are there at a time, but all over the heap.
    if (page.present.none())
      spareSlots.push_back(std::exchange(page.slots, nullptr));
    return old;
  }

  void erase(Key key) { exchange(key, absent); }

private:
  static constexpr size_t keysPerPage = 128;

  struct Page {
    std::bitset<keysPerPage> present;
    uint32_t *slots;
  };
  using Span = std::array<Page, AddressTable::keysPerSpan / keysPerPage>;

  static size_t slotOf(Key key) {
    return AddressTable::indexOf(key) % keysPerPage;
  }
  const Page *findPage(Key key) const {
    const Span *span = spans.lookup(this->spanOf(key));
    return span ? &(*span)[this->indexOf(key) / keysPerPage] : nullptr;
  }

  SmallVector<uint32_t *> spareSlots;
  typename AddressTable::template Spans<Span> spans;
};

} // namespace plumb::engine
