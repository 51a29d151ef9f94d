// Runs one call of a function. It uses no pass and no folder, so it cannot
// share a mistake with one.
#pragma once

#include "semantics/machine/Buffer.h"
#include "semantics/machine/Program.h"

#include <deque>

namespace plumb::semantics {

/// What a run gets from outside of its module.
class World {
public:
  virtual ~World() = default;
  /// Which way to go on a condition that is no number. Unset to give up.
  virtual std::optional<bool> decide(const Term &condition) = 0;
  /// Any bits at all.
  virtual Term garbage(unsigned width) = 0;
  /// Carries out a call to a declaration. Returns false if it is not one that
  /// the input has.
  virtual bool callOut(Execution &call, StringRef name) = 0;
};

enum class Ending : uint8_t {
  /// The run goes on, or has returned.
  None,
  Undefined,
  /// The documentation does not say what happens, or allows several things.
  Unspecified,
  OutOfSteps,
  NoSemantics,
  /// It needs a number where it has one of the solver's terms.
  Unprovable,
};

class Machine {
public:
  struct Options {
    /// It runs a pass's output. That may be more defined than the input, so
    /// where the input has a choice, the output makes one.
    bool isOutput = false;
    bool reversesParallelLoops = false;
    uint64_t steps = 0;
  };
  /// How a region was left.
  struct Exit {
    Operation *terminator = nullptr;
    Lanes operands = {};
  };

  Machine(Program &program, World &world, Options options)
      : program(program), layout(program.layout), world(world),
        options(options) {}

  Lanes call(Operation *function, ArrayRef<Lane> arguments);
  /// For a region of the running function.
  Exit run(Region &region, ArrayRef<Lane> arguments);
  ArrayRef<Lane> valueOf(Value value) const {
    return lanesIn(frame->routine.values.lookup(value));
  }
  MutableArrayRef<Lane> lanesIn(Slice slice) const {
    return MutableArrayRef(frame->lanes).slice(slice.first, slice.count);
  }

  bool isRunning() const { return ending == Ending::None; }
  /// The first ending counts. From then on, results are garbage of the right
  /// width.
  void stop(Ending how, StringRef why = {});
  /// Returns whether the run goes on.
  bool spend(uint64_t steps);
  /// Unless the condition holds, the behaviour is undefined.
  void require(const Term &condition, StringRef otherwise);
  /// Unless it holds, it is unspecified.
  void assume(const Term &condition);
  void assumeOfInput(const Term &condition) {
    if (!options.isOutput)
      assume(condition);
  }

  /// Passes take it that bounds and steps are far from overflowing, and often
  /// that they fit in 32 bits.
  void assumeModest(const Term &index);

  bool branch(const Term &condition);
  /// For these three, poison is undefined behaviour.
  const Term &defined(const Lane &lane);
  int64_t numberOf(const Lane &lane);
  /// The same, for an index that has to be below `size`.
  int64_t indexBelow(const Lane &lane, int64_t size);
  Lane index(int64_t number) const { return {Term(layout.indexWidth, number)}; }
  /// What was never initialised.
  Lane unknown(unsigned width);

  /// An address is a buffer's number, and then 32 bits of offset.
  static constexpr uint64_t mostBytes = uint64_t{1} << 31;
  uint64_t allocate(Buffer buffer);
  /// Null if it points into none.
  Buffer *bufferAt(uint64_t address);
  void free(uint64_t address);
  /// Ends the life of the stack buffers that `body` allocates.
  void inStackScope(function_ref<void()> body);
  Lane load(uint64_t address, const Scalar &scalar);
  void store(uint64_t address, const Scalar &scalar, const Lane &lane);
  Lanes load(uint64_t address, const Form &form);
  void store(uint64_t address, const Form &form, ArrayRef<Lane> lanes);

  Program &program;
  Layout &layout;
  World &world;
  Options options;

  Ending ending = Ending::None;
  /// What was undefined or had no semantics, and at which op.
  std::string reason;
  Operation *running = nullptr;
  /// When these two endings come about, if that depends on variables.
  Term undefined, unspecified;
  /// An op allowed several float results. That can matter only once one was
  /// rounded.
  bool isLoose = false, hasRounded = false;
  /// The run has read the address of one of its own buffers.
  bool sawAddress = false;
  /// It stands for only some of the runs with these arguments.
  bool isSample = false;
  bool ranParallelLoop = false;
  llvm::StringMap<uint64_t> globals;
  /// That of the vector.mask around the running op, if any.
  ArrayRef<Lane> mask;

private:
  struct Frame {
    const Routine &routine;
    std::vector<Lane> lanes;
  };

  bool enter(const Routine::Code &code, ArrayRef<Lane> arguments);
  Buffer *access(uint64_t address, unsigned bytes);

  Frame *frame = nullptr;
  unsigned depth = 0;
  std::deque<Buffer> buffers;
  SmallVector<Buffer *> stack;
};

/// One run of one op.
class Execution {
public:
  Execution(Machine &machine, const Instruction &instruction)
      : machine(machine), op(instruction.op), instruction(instruction),
        results(machine.lanesIn(instruction.results)) {}

  ArrayRef<Lane> operand(unsigned index) const {
    return machine.lanesIn(instruction.operands[index]);
  }
  ArrayRef<Lane> operator[](Value value) const {
    return machine.valueOf(value);
  }
  Lanes lanesOf(ValueRange values) const;
  /// `dynamic` has an index for each of `fixed` that is not static.
  Lanes lanesOf(ArrayRef<int64_t> fixed, ValueRange dynamic) const;
  /// The lanes of all the results, one after the other.
  void give(ArrayRef<Lane> lanes);
  /// The op has semantics, but not in this form.
  void refuse() {
    machine.stop(Ending::NoSemantics, op->getName().getStringRef());
  }

  Machine &machine;
  Operation *op;
  const Instruction &instruction;
  MutableArrayRef<Lane> results;
  /// For a branch.
  std::optional<unsigned> successor;
};

} // namespace plumb::semantics
