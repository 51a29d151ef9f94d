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

Lanes Machine::call(Operation *function, ArrayRef<Lane> arguments) {
  constexpr unsigned deepest = 64;
  const Routine &routine = program.routineOf(function);
  llvm::SaveAndRestore deeper(depth, depth + 1);
  if (!spend(depth > deepest ? UINT64_MAX : routine.lanes / 8))
    return {};
  Frame own{routine, std::vector<Lane>(routine.lanes)};
  llvm::SaveAndRestore inner(frame, &own);
  Exit exit;
  inStackScope([&] { exit = run(function->getRegion(0), arguments); });
  return std::move(exit.operands);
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

Machine::Exit Machine::run(Region &region, ArrayRef<Lane> arguments) {
  Lanes passed;
  for (Block *block = region.empty() ? nullptr : &region.front();
       block && spend(1); arguments = passed) {
    const Routine::Code &code =
        frame->routine.blocks.find(std::exchange(block, nullptr))->second;
    if (!enter(code, arguments))
      break;
    for (const Instruction &instruction : code.instructions) {
      running = instruction.op;
      Execution execution(*this, instruction);
      if (!*instruction.meaning)
        return {running, execution.lanesOf(running->getOperands())};
      (*instruction.meaning)(execution);
      if (!spend(1 + instruction.results.count / 2))
        return {};
      if (std::optional<unsigned> next = execution.successor) {
        block = instruction.op->getSuccessor(*next);
        passed = execution.lanesOf(cast<BranchOpInterface>(instruction.op)
                                       .getSuccessorOperands(*next)
                                       .getForwardedOperands());
      }
    }
  }
  return {};
}

void Machine::stop(Ending how, StringRef why) {
  if (!isRunning())
    return;
  ending = how;
  reason = why;
  if (how == Ending::Undefined && running)
    reason = ("'" + running->getName().getStringRef() + "' " + why).str();
}

bool Machine::spend(uint64_t steps) {
  if (steps > options.steps)
    stop(Ending::OutOfSteps);
  options.steps -= std::min(steps, options.steps);
  return isRunning();
}

void Machine::require(const Term &condition, StringRef otherwise) {
  if (condition.isFalse())
    stop(Ending::Undefined, otherwise);
  else if (!condition.isTrue() && isRunning())
    undefined |= ~condition;
}

void Machine::assume(const Term &condition) {
  if (condition.isFalse())
    stop(Ending::Unspecified);
  else if (!condition.isTrue() && isRunning())
    unspecified |= ~condition;
}

void Machine::assumeModest(const Term &index) {
  assumeOfInput(eq(index.sext(31).sext(64), index.sext(64)));
}

bool Machine::branch(const Term &condition) {
  if (condition.isKnown() || !isRunning())
    return condition.isTrue();
  std::optional<bool> way = world.decide(condition);
  if (!way)
    stop(Ending::Unprovable);
  return way.value_or(false);
}

const Term &Machine::defined(const Lane &lane) {
  if (!lane.poison.isFalse())
    require(~lane.poison, "depends on poison");
  return lane.bits;
}

int64_t Machine::numberOf(const Lane &lane) {
  if (!defined(lane).isKnown())
    stop(Ending::Unprovable);
  return lane.bits.number().sextOrTrunc(64).getSExtValue();
}

int64_t Machine::indexBelow(const Lane &lane, int64_t size) {
  Term index = defined(lane).sext(64);
  require(ult(index, index.like(std::max<int64_t>(size, 0))),
          "is out of bounds");
  if (index.isKnown())
    return isRunning() ? index.number().getSExtValue() : 0;
  constexpr int64_t mostTried = 16;
  if (size > mostTried)
    stop(Ending::Unprovable);
  int64_t number = 0;
  while (number + 1 < size && isRunning() &&
         !branch(eq(index, index.like(number))))
    ++number;
  return number;
}

Lane Machine::unknown(unsigned width) {
  return options.isOutput ? Lane{world.garbage(width)} : Lane::poisonOf(width);
}

uint64_t Machine::allocate(Buffer buffer) {
  assume(Term::truth(buffer.bytes < mostBytes));
  if (buffers.emplace_back(std::move(buffer)).kind == Buffer::Kind::Stack)
    stack.push_back(&buffers.back());
  return uint64_t{buffers.size()} << 32;
}

Buffer *Machine::bufferAt(uint64_t address) {
  uint64_t number = (address >> 32) - 1;
  return number < buffers.size() ? &buffers[number] : nullptr;
}

void Machine::free(uint64_t address) {
  Buffer *buffer = bufferAt(address);
  if (buffer && buffer->isLive && static_cast<uint32_t>(address) == 0 &&
      (buffer->kind == Buffer::Kind::Heap ||
       buffer->kind == Buffer::Kind::Argument))
    buffer->isLive = false;
  else if (address != 0)
    stop(Ending::Undefined, "frees what is no live allocation");
}

void Machine::inStackScope(function_ref<void()> body) {
  size_t outer = stack.size();
  body();
  while (stack.size() > outer)
    stack.pop_back_val()->isLive = false;
}

Buffer *Machine::access(uint64_t address, unsigned bytes) {
  Buffer *buffer = bufferAt(address);
  if (!buffer ||
      uint64_t{static_cast<uint32_t>(address)} + bytes > buffer->bytes)
    stop(Ending::Undefined, "is out of bounds");
  else if (!buffer->isLive)
    stop(Ending::Undefined, "uses freed memory");
  return spend(2) ? buffer : nullptr;
}

Lane Machine::load(uint64_t address, const Scalar &scalar) {
  Buffer *buffer = access(address, scalar.bytes());
  if (!buffer)
    return Lane::poisonOf(scalar.width);
  return buffer->read(static_cast<uint32_t>(address), scalar,
                      [&](unsigned width) { return unknown(width); });
}

void Machine::store(uint64_t address, const Scalar &scalar, const Lane &lane) {
  Buffer *buffer = access(address, scalar.bytes());
  if (buffer && buffer->kind == Buffer::Kind::Constant)
    stop(Ending::Undefined, "writes to a constant");
  else if (buffer)
    buffer->write(static_cast<uint32_t>(address), lane, scalar.bytes());
}

Lanes Machine::load(uint64_t address, const Form &form) {
  Lanes lanes;
  for (const Scalar &scalar : form.lanes)
    lanes.push_back(load(address + scalar.offset, scalar));
  return lanes;
}

void Machine::store(uint64_t address, const Form &form, ArrayRef<Lane> lanes) {
  for (auto [scalar, lane] : llvm::zip(form.lanes, lanes))
    store(address + scalar.offset, scalar, lane);
}

} // namespace plumb::semantics
