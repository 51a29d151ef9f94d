// One object, as one run has left it so far.
#pragma once

#include "semantics/bytecode/Word.h"
#include "semantics/world/World.h"

namespace plumb::semantics {

struct Buffer {
  /// `Global` is a private one that only this run can see.
  enum Kind : uint8_t { Outside, Heap, Stack, Global, Constant };

  Kind kind;
  Cells cells;
  /// For an object of the world, the world knows these two.
  int64_t bytes = 0, alignment = 1;
  /// Null if its memory has no type.
  const Form *element = nullptr;

  /// What lies under the cells, from the offset `anchor` on. Without an image,
  /// a read there is a choice of this kind.
  Image *image = nullptr;
  int64_t anchor = 0;
  Taint unwritten = taint::undef;

  bool isLive = true;
  /// `realloc` has freed it or made it, and might have done neither.
  bool isReallocated = false;
  /// An op has made it as a copy, and might have given the original instead.
  bool mayBeNoCopy = false;
  /// A tensor or a clone may share its memory, so a write may show in that.
  bool mayBeShared = false;
  /// The buffer is on the stack, outside of its `lifetime` markers.
  bool isDormant = false;
  /// The run has read its address as an integer.
  bool isExposed = false;
  /// Set once a declaration can reach it. Both runs give it the same key, and
  /// so the declaration writes the same there.
  std::optional<Key> escaped = {};
  /// The op that has allocated it.
  Operation *maker = nullptr;
  /// In a run as bytecode, this stands for the cells.
  Array *array = nullptr;

  int64_t bytesOfLane() const {
    return element->bytes / std::ssize(element->lanes);
  }
};

} // namespace plumb::semantics
