// What the world sees of a run: its calls, and at last how it ends.
#pragma once

#include "semantics/machine/Buffer.h"
#include "semantics/world/Narrowing.h"

namespace plumb::semantics {

/// Which elements of its buffer a memref has.
struct Strided {
  Address start;
  const Form *element = nullptr;
  Shape sizes = {}, strides = {};
};

/// Sizes, or an index, in terms of 64 bits.
using Point = SmallVector<Term, 4>;

/// Which elements of a tensor have been looked at.
struct TensorSample {
  Point sizes;
  /// Empty for all of them, in row-major order.
  std::vector<Point> indices = {};
  /// After a run as bytecode, all the elements lie here. Both numbers count
  /// elements.
  const Array *array = nullptr;
  int64_t offset = 0;
  Shape strides = {};
};

/// One value that is handed to the world. A memref has no lanes here.
struct Observation {
  Lanes lanes = {};
  SmallVector<Scalar, 4> scalars = {};
  bool isList = false;
  std::optional<Strided> memref = {};
  /// The lanes are then those of its sampled elements.
  std::optional<TensorSample> tensor = {};
  /// The memref can be given to `dealloc`.
  bool isFreeable = false;
  /// Only the elements of the memref count, and not which buffer has them.
  bool isByValue = false;
  /// The buffer that holds a tensor, if one does.
  ObjectId holder = 0;
};

/// When each of these holds of a run, so far.
struct Caveats {
  /// The language leaves its behaviour undefined.
  Term undefined = {};
  /// The documentation does not say what an op does. The run went on as is most
  /// natural.
  Term unspecified = {};
  /// One of our own assumptions fails, and the rest of the run means nothing.
  Term narrowed = {};
  Narrowings assumptions = {};
};

enum class Ending : uint8_t {
  None,
  Returned,
  Aborted,
  Undefined,
  /// The run is certain never to end.
  Endless,
  Narrowed,
  NoSemantics,
  /// The output has had more events than the input has.
  Cut,
};

struct Event {
  enum Kind : uint8_t {
    /// Of a declaration, which need not return.
    Call,
    /// A print or a volatile access, after which the run always goes on.
    Effect,
    End,
  };
  Kind kind;
  std::string name = {};
  Operation *op = nullptr;
  std::vector<Observation> values = {};
  /// The objects that the world can reach at this point.
  std::map<ObjectId, Buffer> memory = {};
  /// What a declaration has returned.
  Observation answer = {};
  Caveats caveats = {};
  /// The event may come before or after its neighbours.
  bool isUnordered = false;
};

} // namespace plumb::semantics
