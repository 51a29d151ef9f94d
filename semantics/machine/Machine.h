// Runs one call of a function. It uses no pass and no folder, so it cannot
// share a mistake with one.
#pragma once

#include "semantics/machine/CycleWatch.h"
#include "semantics/machine/Program.h"

namespace plumb::semantics {

class Machine : public RunState {
public:
  /// How a region was left.
  struct Exit {
    Operation *terminator = nullptr;
    Lanes operands = {};
  };

  Machine(Program &program, World &world, Options options)
      : RunState(world, options), program(program), memory(*this) {}

  /// Runs the body of a function, or the initializer of a global.
  Lanes call(Operation *function, ArrayRef<Lane> arguments);
  /// For a region of the running function. If a loop runs it again and again,
  /// `loop` watches that.
  Exit run(Region &region, ArrayRef<Lane> arguments,
           CycleWatch *loop = nullptr);
  ArrayRef<Lane> valueOf(Value value) const {
    return lanesIn(frame->routine.values.lookup(value));
  }
  MutableArrayRef<Lane> lanesIn(Slice slice) const {
    return MutableArrayRef(frame->lanes).slice(slice.first, slice.count);
  }
  Shape shapeOf(Type type) const { return layout.shapeOf(type); }

  Program &program;
  Memory memory;
  /// Where each global lies that the run has used.
  DenseMap<Operation *, Address> globals;
  /// The lanes of the vector.mask around the running op, if any.
  ArrayRef<Lane> mask;

private:
  struct Frame {
    const Routine &routine;
    std::vector<Lane> lanes;
    const Frame *caller;
    unsigned depth;
    /// As they were when it was entered.
    ArrayRef<Lane> arguments;
    uint64_t changes;
  };

  bool enter(const Routine::Code &code, ArrayRef<Lane> arguments);
  Exit runBlocks(Region &region, ArrayRef<Lane> arguments, CycleWatch *loop);
  bool repeatsItself(const Frame &inner) const;

  Frame *frame = nullptr;
};

/// One run of one op.
class Execution {
public:
  Execution(Machine &machine, const Instruction &instruction)
      : machine(machine), memory(machine.memory), op(instruction.op),
        instruction(instruction),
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
  Memory &memory;
  Operation *op;
  const Instruction &instruction;
  MutableArrayRef<Lane> results;
  /// For a branch.
  std::optional<unsigned> successor;
};

} // namespace plumb::semantics
