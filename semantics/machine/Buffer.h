// One allocation. It keeps only what has been written, so its size costs
// nothing.
#pragma once

#include "semantics/values/Layout.h"

#include <map>

namespace plumb::semantics {

class Buffer {
public:
  enum class Kind : uint8_t { Argument, Heap, Stack, Global, Constant };
  /// What a lane holds at first. They are counted through all the elements.
  using Contents = std::function<Lane(uint64_t lane)>;
  /// Gives a lane of that width that was never written.
  using Uninitialised = function_ref<Lane(unsigned width)>;

  Buffer(Kind kind, uint64_t bytes, const Form *element = nullptr,
         Contents contents = {})
      : kind(kind), bytes(bytes), element(element),
        contents(std::move(contents)) {}

  /// The offsets are within the buffer.
  Lane read(uint64_t offset, const Scalar &scalar,
            Uninitialised uninitialised) const;
  void write(uint64_t offset, const Lane &lane, unsigned size);
  /// Adds the numbers of the elements of that size that have been written.
  void addWritten(uint64_t size, SmallVectorImpl<uint64_t> &elements) const;
  Buffer unwritten() const { return {kind, bytes, element, contents}; }

  Kind kind;
  uint64_t bytes;
  /// Null unless it has contents from the start.
  const Form *element;
  bool isLive = true;

private:
  struct Cell {
    Lane lane;
    unsigned size;
  };

  /// The cell or the first contents that hold this byte, and where they begin.
  std::optional<std::pair<uint64_t, Cell>> find(uint64_t offset) const;

  Contents contents;
  std::map<uint64_t, Cell> cells;
};

} // namespace plumb::semantics
