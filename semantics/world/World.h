// What lies around one call: the objects that the function did not allocate,
// and what they hold. The input's run and the output's share it.
//
// Nothing says how large the object behind a pointer is, or how it is aligned.
// On variables those are variables too. On numbers they are the least that the
// input's run needs, so that an output that needs more is caught.
#pragma once

#include "semantics/values/Cells.h"
#include "semantics/values/Layout.h"
#include "semantics/world/Inputs.h"
#include "semantics/world/Path.h"
#include "llvm/ADT/DenseSet.h"

#include <deque>

namespace plumb::semantics {

/// Contents of memory that a run did not write. Each lane is made when it is
/// first read.
class Image {
public:
  /// `lane` counts through the elements, unless the bytes belong to none.
  using Maker = std::function<Lane(int64_t offset, const Scalar &,
                                   std::optional<int64_t> lane)>;

  /// Without an element, the first read of some bytes decides their type.
  Image(const Layout &layout, const Form *element, Maker make)
      : element(element), cells(layout.isBigEndian), make(std::move(make)) {}

  Lane read(int64_t offset, const Scalar &scalar);
  /// As `read`, for a whole lane of an element, which it does not keep.
  Lane readOnce(int64_t offset, const Scalar &scalar, int64_t lane) {
    return cells.overlaps(offset, scalar.bytes()) ? read(offset, scalar)
                                                  : make(offset, scalar, lane);
  }

  const Form *element;
  Cells cells;
  /// Empty for a constant.
  std::string name;

private:
  Maker make;
};

/// A place in memory.
struct Address {
  Provenance provenance = {};
  int64_t offset = 0;

  ObjectId object() const { return provenance.object; }
  Address operator+(int64_t bytes) const {
    return {provenance,
            static_cast<int64_t>(static_cast<uint64_t>(offset) + bytes)};
  }
};

/// No object that we model has more bytes.
inline constexpr int64_t mostBytes = int64_t{1} << 40;

/// The address of an object is `remainder` past a multiple of `modulus`.
struct KnownAlignment {
  int64_t modulus = 1, remainder = 0;
};

struct OutsideObject {
  /// The name in a report, such as "argument #0".
  std::string name;
  Key key;
  /// Null if its memory has no type.
  const Form *element = nullptr;
  /// The bytes that it is known to have.
  int64_t low = 0, high = 0;
  KnownAlignment alignment = {};

  /// A global has no more bytes than those, and overlaps no other global.
  bool isGlobal = false;
  bool isConstant = false;
  /// The object stands for a tensor, so the function may do with it as it
  /// likes.
  bool isTensor = false;
  /// A declaration has returned it as a memref. By convention, its caller then
  /// owns it.
  bool isHandedOver = false;
  /// The object overlaps nothing.
  bool isExclusive = false;
  /// A declaration can reach it without being given a pointer.
  bool isPublished = false;
  bool mayBeNull = false;
};

class World {
public:
  /// Runs on variables need a path.
  World(Layout &layout, Inputs &inputs, Path *path = nullptr)
      : layout(layout), inputs(inputs), path(path) {}

  /// The start of the object with this key. If the inputs say so, that lies in
  /// an object that was there before.
  Address place(OutsideObject wanted);
  /// As `place`, for a pointer from outside, which may also be null.
  Lane makePointer(OutsideObject wanted, unsigned width);
  OutsideObject &operator[](ObjectId object) { return objects[object / 2]; }

  /// Memory that may hold anything.
  Image &arbitraryImage(Key key, const Form *element, StringRef name);
  /// Both runs get the image that the first of them made for `identity`.
  Image &constantImage(const void *identity, const Form *element,
                       Image::Maker &&make);

  /// The same name for the same identity, for an unknown function.
  std::string nameOf(std::vector<const void *> identity) {
    return "unknown" +
           std::to_string(names.try_emplace(std::move(identity), names.size())
                              .first->second);
  }

  /// The bits of a pointer to the start of an object, apart from its alignment.
  static APInt baseOf(ObjectId object, unsigned width);
  /// The object with that base, and the distance from it.
  static std::pair<ObjectId, int64_t> locate(const APInt &address);

  Layout &layout;
  Inputs &inputs;
  Path *const path;

  std::map<Key, Image> images;
  /// Says which objects overlap. Empty if none do.
  std::string overlap;
  /// The largest alignment that the input needs and has no promise of.
  int64_t trustedAlignment = 1;
  /// The objects that either run has used and that others may overlap, and
  /// whether it has written to one, or called a declaration that was not given
  /// all of them.
  llvm::SmallDenseSet<ObjectId> shared;
  bool wroteShared = false, hidShared = false;
  /// The output promises, or runs in parallel as if, some of them did not
  /// overlap.
  bool promisedNoOverlap = false;
  /// Whether another overlap could have changed what the runs did.
  bool dependsOnOverlap();

private:
  std::deque<OutsideObject> objects;
  std::map<Key, Address> places;
  std::map<std::vector<const void *>, size_t> names;
};

} // namespace plumb::semantics
