// Bytes of memory. Only what has been written is kept, each lane as it was
// written, so a size costs nothing and a lane comes back whole.
#pragma once

#include "semantics/values/Lane.h"

#include <map>

namespace plumb::semantics {

class Cells {
public:
  struct Cell {
    Lane lane;
    Scalar scalar;
  };
  /// Gives a lane of which no byte was written.
  using Gap = function_ref<Lane(int64_t offset, const Scalar &)>;

  explicit Cells(bool isBigEndian) : isBigEndian(isBigEndian) {}

  Lane read(int64_t offset, const Scalar &scalar, Gap gap) const;
  void write(int64_t offset, const Scalar &scalar, const Lane &lane);
  /// Whether any of these bytes was written.
  bool overlaps(int64_t offset, int64_t size) const;

  /// The first cell that ends after this offset.
  std::map<int64_t, Cell>::const_iterator firstFrom(int64_t offset) const;

  std::map<int64_t, Cell> byOffset;

private:
  Lane byteOf(const Cell &cell, int64_t index) const;

  bool isBigEndian;
};

} // namespace plumb::semantics
