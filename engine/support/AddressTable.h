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
  void prefetch(Key key) const {
    if (const Bits *bits = spans.lookup(this->spanOf(key)))
      __builtin_prefetch(reinterpret_cast<const char *>(bits) +
                         (this->indexOf(key) / CHAR_BIT));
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
    return page && page->has(slot) ? page->at(slot) : absent;
  }

  void prefetch(Key key) const { __builtin_prefetch(findPage(key)); }

  /// Returns what the key had before.
  uint32_t exchange(Key key, uint32_t value) {
    Page &page = this->findOrAdd(spans, key)[this->indexOf(key) / keysPerPage];
    size_t slot = slotOf(key);
    if (LLVM_UNLIKELY(!page.slots))
      page.slots = takeSlots(page.shift = narrowShift);
    if (LLVM_UNLIKELY(page.isShared(slot)))
      widen(page);
    uint32_t old = page.has(slot) ? page.at(slot) : absent;
    page.set(slot, value != absent);
    page.at(slot) = value;
    // With rollback off, few keys are there at a time, but all over the heap.
    if (value == absent && page.present == decltype(page.present)())
      spareSlots[page.shift].push_back(std::exchange(page.slots, nullptr));
    return old;
  }

  void erase(Key key) { exchange(key, absent); }

private:
  static constexpr size_t keysPerPage = 128;

  /// Most values are the one result of an op. So neighbouring addresses share a
  /// slot, until a page has two keys that would.
  static constexpr unsigned narrowShift = std::is_same_v<Key, Value> ? 2 : 0;

  struct Page {
    std::array<uint32_t, keysPerPage / 32> present;
    uint32_t *slots;
    unsigned shift;

    bool has(size_t slot) const {
      return present[slot / 32] >> (slot % 32) & 1;
    }
    void set(size_t slot, bool isPresent) {
      uint32_t &word = present[slot / 32];
      word =
          (word & ~(1U << (slot % 32))) | (uint32_t{isPresent} << (slot % 32));
    }
    uint32_t &at(size_t slot) const { return slots[slot >> shift]; }
    bool isShared(size_t slot) const {
      uint32_t group = ((1U << (1U << shift)) - 1)
                       << (slot % 32 >> shift << shift);
      return (present[slot / 32] & group & ~(1U << (slot % 32))) != 0;
    }
  };
  using Span = std::array<Page, AddressTable::keysPerSpan / keysPerPage>;

  static size_t slotOf(Key key) {
    return AddressTable::indexOf(key) % keysPerPage;
  }
  const Page *findPage(Key key) const {
    const Span *span = spans.lookup(this->spanOf(key));
    return span ? &(*span)[this->indexOf(key) / keysPerPage] : nullptr;
  }

  uint32_t *takeSlots(unsigned shift) {
    return spareSlots[shift].empty()
               ? this->storage.template Allocate<uint32_t>(keysPerPage >> shift)
               : spareSlots[shift].pop_back_val();
  }
  void widen(Page &page) {
    Page narrow = page;
    page.slots = takeSlots(page.shift = 0);
    for (size_t slot = 0; slot < keysPerPage; ++slot)
      if (page.has(slot))
        page.at(slot) = narrow.at(slot);
    spareSlots[narrow.shift].push_back(narrow.slots);
  }

  /// By the shift of the page that had them.
  std::array<SmallVector<uint32_t *>, narrowShift + 1> spareSlots;
  typename AddressTable::template Spans<Span> spans;
};

} // namespace plumb::engine
