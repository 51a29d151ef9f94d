// Runs one call of a function. It uses no pass and no folder, so it cannot
// share a mistake with one.
#pragma once

#include "semantics/machine/CycleWatch.h"
#include "semantics/machine/Program.h"
#include "semantics/machine/Tensor.h"

namespace plumb::semantics {

class Threads;

class Machine : public RunState {
  struct Frame;

public:
  /// How a region was left.
  struct Exit {
    Operation *terminator = nullptr;
    Lanes operands = {};
  };

  /// The body of an op, with the values around it as they are now. Unless it is
  /// total, it must not run after that op.
  struct Closure {
    const Routine &routine;
    Region &body;
    bool isTotal;
    std::vector<Lane> captured = {};
  };

  /// What each thread of a GPU has to itself.
  struct ThreadState {
    Frame *frame = nullptr;
    Operation *running = nullptr;
    ArrayRef<Lane> thread = {};
    SmallVector<Buffer *> stack = {};
  };

  Machine(Program &program, World &world, Options options)
      : RunState(world, options), program(program), memory(*this),
        tensors(*this) {
    if (world.inputs.isCompiled())
      bytecode = &compiled.emplace();
  }

  /// Runs the body of a function, or the initializer of a global.
  Lanes call(Operation *function, ArrayRef<Lane> arguments);
  /// For a region of the running function. If a loop runs it again and again,
  /// `loop` watches that.
  Exit run(Region &region, ArrayRef<Lane> arguments,
           CycleWatch *loop = nullptr);
  ThreadState stateForThread() const { return {frame, running}; }
  void swapState(ThreadState &other);
  void runInCopyOfFrame(function_ref<void()> body);
  Closure capture(Region &body) const;
  /// Gives what the body yields, which is nothing if the run ends there.
  Lanes run(const Closure &closure, ArrayRef<Lane> arguments);
  /// Of the values outside of a closure, only those that it uses can be read.
  bool isInClosure() const { return frame->depth == 0; }
  MutableArrayRef<Lane> valueOf(Value value) const {
    return lanesIn(frame->routine.values.lookup(value));
  }
  MutableArrayRef<Lane> lanesIn(Slice slice) const {
    return MutableArrayRef(frame->lanes).slice(slice.first, slice.count);
  }
  uint64_t stepsOfBytecode() const { return compiled ? compiled->spent : 0; }
  Shape shapeOf(Type type) const { return layout.shapeOf(type); }

  Program &program;
  Memory memory;
  Tensors tensors;
  /// Where each global lies that the run has used.
  DenseMap<Operation *, Address> globals;
  /// The lanes of the vector.mask around the running op, if any.
  ArrayRef<Lane> mask;
  /// The iteration of the linalg op around the running op, if any.
  ArrayRef<Term> iteration;
  /// In a launch on a GPU: the ids of the block and the thread, and their
  /// numbers.
  ArrayRef<Lane> thread;
  /// Of the block that is running, if they can wait for each other.
  Threads *threads = nullptr;

  /// The calls that have led to the running function. Each such path has
  /// registers of its own.
  SmallVector<Operation *> callers;
  /// The names of those of them that are instances.
  std::vector<std::string> instances;
  /// The values of an op's meaning in this cycle, and of its registers.
  struct Registers {
    std::vector<std::optional<Lane>> values;
    DenseMap<unsigned, Lane> held;
  };
  std::map<SmallVector<Operation *>, Registers> registers;
  unsigned cycle = 0;
  /// How many choices the ops of each name have made.
  llvm::StringMap<uint64_t> picks;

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

  std::optional<Bytecode> compiled;
  Frame *frame = nullptr;
  /// Where total closures run. Those never nest.
  std::map<const Routine *, Frame> scratch;
};

/// One run of one op.
class Execution {
public:
  Execution(Machine &machine, const Instruction &instruction)
      : machine(machine), memory(machine.memory), tensors(machine.tensors),
        op(instruction.op), instruction(instruction),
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
  const Tensor &tensor(Value value) const {
    return tensors.find((*this)[value].front(), value.getType());
  }
  const Tensor &tensor(unsigned index) const {
    return tensor(op->getOperand(index));
  }
  /// For an op whose results are all tensors.
  void give(const Tensor &tensor, unsigned result = 0) {
    results[result] = tensors.handleOf(tensor, op->getResult(result).getType());
  }
  void mapElements();
  /// Passes hoist an op that says it is pure. So what is wrong with such an op
  /// of the output counts only once its result is used.
  void putOffUndefinedBehaviour();
  /// The op has semantics, but not in this form.
  void refuse() {
    machine.stop(Ending::NoSemantics, op->getName().getStringRef());
  }

  Machine &machine;
  Memory &memory;
  Tensors &tensors;
  Operation *op;
  const Instruction &instruction;
  MutableArrayRef<Lane> results;
  /// For a branch.
  std::optional<unsigned> successor;
  /// For an op whose region has returned from the function.
  std::optional<Machine::Exit> returned;
};

} // namespace plumb::semantics
