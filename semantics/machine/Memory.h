// The memory of one run.
#pragma once

#include "semantics/machine/Aliasing.h"

namespace plumb::semantics {

/// What an op says about its access, beside the address.
struct Access {
  int64_t alignment = 1;
  bool isVolatile = false, isAtomic = false;
};

class Memory {
public:
  explicit Memory(RunState &run) : aliasing(run), run(run), world(run.world) {}

  /// The new buffer's address has this alignment, and no more.
  Address allocate(Buffer::Kind kind, int64_t bytes, int64_t alignment);
  void free(Address address);
  /// Null for no object.
  Buffer *find(ObjectId object);
  size_t stackHeight() const { return stack.size(); }
  void swapStack(SmallVector<Buffer *> &other) { stack.swap(other); }
  /// Ends the life of the stack buffers above that height.
  void unwind(size_t height);

  /// Poison is undefined behaviour.
  Address resolve(const Lane &pointer);
  Lane pointerTo(Address address, unsigned width);
  /// How far a pointer is from the start of its object.
  Term offsetOf(const Lane &pointer);
  Term toInteger(const Lane &pointer);
  Lane fromInteger(Lane integer);

  /// Whether the object has `size` bytes from this offset on.
  Term hasBytes(ObjectId object, const Term &offset, int64_t size);
  Term isAligned(Address address, int64_t alignment);
  /// The input need not state this alignment, but its lowering does.
  void relyOnAlignment(Address address, int64_t alignment);

  Lane load(Address address, const Scalar &scalar, Access access = {});
  void store(Address address, const Scalar &scalar, const Lane &lane,
             Access access = {});
  Lanes load(Address address, const Form &form, Access access = {});
  void store(Address address, const Form &form, ArrayRef<Lane> lanes,
             Access access = {});
  /// As `memmove` does.
  void copy(Address to, Address from, int64_t bytes, Access access = {});
  /// Reads a buffer or a copy of one, and checks nothing.
  Lane peek(ObjectId object, const Buffer &buffer, int64_t offset,
            const Scalar &scalar);

  /// For bytecode: gives a new buffer its words.
  void allocateArray(Address address, const Term &elements);
  /// For bytecode: the words of an object. Null if the run has ended.
  Array *arrayOf(Address address, ArrayRef<Scalar> scalars, bool isWritten);

  /// A buffer that nothing will free once the run has ended with this event.
  const Buffer *findLeak(const Event &last) const;
  /// Gives the event all the memory that its values lead to, and all that the
  /// world can reach anyway.
  void show(Event &event);
  /// A declaration has written to all that it can reach.
  void scramble();

  Aliasing aliasing;
  /// How often memory was read, and how often it changed.
  uint64_t reads = 0, changes = 0;
  bool hasFreed = false;

private:
  Buffer *access(Address address, unsigned size, Access access);
  void checkWritable(const Buffer &buffer, Address address);
  /// For bytecode. Unset if the run has ended.
  std::optional<Bytecode::Place> placeOf(Address address, const Scalar &scalar,
                                         Access access, bool isWritten);
  void write(Buffer &buffer, Address address, const Scalar &scalar,
             const Lane &lane, Access access);
  void announce(StringRef name, Address address, const Scalar &scalar,
                const Lane *lane);
  /// The object is about to change, or to go.
  void willChange(Address address, const Scalar &scalar, const Lane *lane);
  bool isShared(ObjectId object, const Buffer &buffer);
  bool isReachable(ObjectId object, const Buffer &buffer);
  void scramble(ObjectId object, Buffer &buffer);
  void forEachBuffer(function_ref<void(ObjectId, Buffer &)> visit);
  APInt baseOf(ObjectId object, unsigned width);
  KnownAlignment alignmentOf(ObjectId object);

  RunState &run;
  World &world;
  std::deque<Buffer> own;
  std::map<ObjectId, Buffer> outside;
  SmallVector<Buffer *> stack;
  SmallVector<ObjectId> escaped;
  /// How often the world has had a chance to write.
  uint64_t epoch = 0;
};

} // namespace plumb::semantics
