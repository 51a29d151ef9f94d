// memory: nothing touches freed or uninitialised memory.
//
// A sanitizer cannot see into libMLIR.so, so the heap itself keeps watch. New
// and freed blocks are filled with pointers into pages that nothing may touch,
// and a freed block is held back for a while. A pointer that is read from one
// then faults at an address that tells why. A write shows when the block is
// finally released. Other reads go unseen.
#pragma once

#include "properties/runs/Death.h"

#include <cstddef>

namespace plumb {

/// The probe exports these as `malloc` and `free`.
void *watchedMalloc(size_t size);
void watchedFree(void *block);
/// From now on, they keep watch.
void poisonHeap();
/// Whether they do, which takes their being the `malloc` and `free` in use.
bool isHeapPoisoned();

/// The pointer that gives this fault if it is followed. Null unless they keep
/// watch.
const void *wordFor(HeapFault fault);
/// Fills the stack below the caller in the same way as a new block.
void poisonStack();
/// What an access to `address` means. Safe in a signal handler.
HeapFault classifyAccess(const void *address);
/// Releases the blocks that this thread holds back, so that a write shows now.
void flushQuarantine();

} // namespace plumb
