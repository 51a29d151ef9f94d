#include "semantics/machine/Machine.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb::semantics {

Lanes Execution::lanesOf(ValueRange values) const {
  Lanes lanes;
  for (Value value : values)
    llvm::append_range(lanes, (*this)[value]);
  return lanes;
}

Lanes Execution::lanesOf(ArrayRef<int64_t> fixed, ValueRange dynamic) const {
  Lanes lanes;
  auto next = dynamic.begin();
  for (int64_t number : fixed)
    lanes.push_back(ShapedType::isDynamic(number) ? (*this)[*next++][0]
                                                  : machine.index(number));
  return lanes;
}

void Execution::give(ArrayRef<Lane> lanes) {
  if (lanes.size() == results.size())
    llvm::copy(lanes, results.begin());
  else
    refuse();
}

void Execution::putOffUndefinedBehaviour() {
  if (!machine.isOutput() || machine.world.inputs.hasVariables() ||
      machine.bytecode)
    return;
  std::string reason = machine.resume();
  machine.narrow(Narrowing::Unspecified);
  Lanes lanes;
  for (Type type : op->getResultTypes())
    if (ArrayRef<Scalar> scalars = machine.layout.formOf(type)->lanes;
        scalars.front().kind == Scalar::Handle)
      lanes.push_back(tensors.undefined(reason));
    else
      lanes.append(poisonOf(scalars));
  give(lanes);
}

/// Whether a frame further out began in the very state in which this one does.
bool Machine::repeatsItself(const Frame &inner) const {
  auto isSame = [](const Lane &a, const Lane &b) {
    return eq(a.bits, b.bits).isTrue() && eq(a.poison, b.poison).isTrue();
  };
  for (const Frame *outer = inner.caller; outer; outer = outer->caller)
    if (&outer->routine == &inner.routine && outer->changes == inner.changes &&
        llvm::equal(outer->arguments, inner.arguments, isSame))
      return !hasChosen;
  return false;
}

Lanes Machine::call(Operation *function, ArrayRef<Lane> arguments) {
  // A thread has a small stack.
  unsigned deepest = threads ? 32 : 512;
  const Routine &routine = program.routineOf(function);
  narrowings.add(routine.narrowings);
  if (!spend(routine.lanes / 8))
    return {};
  Frame own{routine,   std::vector<Lane>(routine.lanes),
            frame,     frame ? frame->depth + 1 : 1,
            arguments, memory.changes};
  if (own.depth > deepest && isOutput() && repeatsItself(own))
    stop(Ending::Endless);
  assume(own.depth <= deepest, Narrowing::Depth);
  llvm::SaveAndRestore inner(frame, &own);
  llvm::SaveAndRestore unmasked(mask, {});
  return run(function->getRegion(0), arguments).operands;
}

void Machine::swapState(ThreadState &other) {
  std::swap(frame, other.frame);
  std::swap(running, other.running);
  std::swap(thread, other.thread);
  memory.swapStack(other.stack);
}

void Machine::runInCopyOfFrame(function_ref<void()> body) {
  Frame own = *frame;
  llvm::SaveAndRestore inner(frame, &own);
  if (spend(own.lanes.size() / 8))
    body();
}

Machine::Closure Machine::capture(Region &body) const {
  const Routine::Code &code = frame->routine.blocks.find(&body.front())->second;
  Closure closure{frame->routine, body, code.isTotal && body.hasOneBlock()};
  for (Slice slice : code.captures)
    llvm::append_range(closure.captured, lanesIn(slice));
  return closure;
}

Lanes Machine::run(const Closure &closure, ArrayRef<Lane> arguments) {
  llvm::SaveAndRestore outer(running);
  if (!closure.isTotal)
    return run(closure.body, arguments).operands;
  const Routine &routine = closure.routine;
  auto own = scratch.find(&routine);
  if (own == scratch.end())
    own = scratch
              .emplace(&routine, Frame{routine,
                                       std::vector<Lane>(routine.lanes),
                                       nullptr,
                                       0,
                                       {},
                                       0})
              .first;
  llvm::SaveAndRestore inner(frame, &own->second);
  ArrayRef<Lane> rest = closure.captured;
  if (!rest.empty())
    for (Slice slice :
         routine.blocks.find(&closure.body.front())->second.captures) {
      llvm::copy(rest.take_front(slice.count), lanesIn(slice).begin());
      rest = rest.drop_front(slice.count);
    }
  return runBlocks(closure.body, arguments, nullptr).operands;
}

/// In the middle of a conversion, a branch may not fit its block yet.
bool Machine::enter(const Routine::Code &code, ArrayRef<Lane> arguments) {
  if (!llvm::equal(arguments, code.scalars,
                   [](const Lane &lane, const Scalar &scalar) {
                     return lane.bits.width() == scalar.width;
                   })) {
    stop(Ending::NoSemantics, "arguments of another type");
    return false;
  }
  llvm::copy(arguments, lanesIn(code.arguments).begin());
  return true;
}

Machine::Exit Machine::run(Region &region, ArrayRef<Lane> arguments,
                           CycleWatch *loop) {
  size_t height = memory.stackHeight();
  Exit exit = runBlocks(region, arguments, loop);
  if (memory.stackHeight() != height &&
      region.getParentOp()->hasTrait<OpTrait::AutomaticAllocationScope>())
    memory.unwind(height);
  return exit;
}

Machine::Exit Machine::runBlocks(Region &region, ArrayRef<Lane> arguments,
                                 CycleWatch *loop) {
  Lanes passed;
  CycleWatch branches;
  for (Block *next = region.empty() ? nullptr : &region.front();
       next && spend(1); arguments = passed, loop = &branches) {
    Block *block = std::exchange(next, nullptr);
    const Routine::Code &code = frame->routine.blocks.find(block)->second;
    if (!enter(code, arguments))
      break;
    if (loop && !bytecode)
      loop->visit(*this, memory, block, frame->lanes);
    for (const Instruction &instruction : code.instructions) {
      running = instruction.op;
      Execution execution(*this, instruction);
      if (!instruction.meaning->run)
        return {running, execution.lanesOf(running->getOperands())};
      if (instruction.twin)
        execution.mapElements();
      else if (bytecode && instruction.meaning->compile)
        instruction.meaning->compile(execution);
      else
        instruction.meaning->run(execution);
      if (ending == Ending::Undefined && instruction.isSpeculatable)
        execution.putOffUndefinedBehaviour();
      if (!spend(1 + instruction.results.count / 2))
        return {};
      if (execution.returned)
        return std::move(*execution.returned);
      // A twin has no terminator.
      if (!region.getParentOp())
        return {instruction.op, Lanes(execution.results)};
      if (std::optional<unsigned> way = execution.successor) {
        next = instruction.op->getSuccessor(*way);
        passed = execution.lanesOf(cast<BranchOpInterface>(instruction.op)
                                       .getSuccessorOperands(*way)
                                       .getForwardedOperands());
      }
    }
  }
  return {};
}

} // namespace plumb::semantics
