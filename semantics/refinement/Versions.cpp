#include "semantics/refinement/Versions.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "semantics/machine/Boundary.h"
#include "semantics/machine/Parameters.h"
#include "semantics/ops/Globals.h"

namespace plumb::semantics {

static bool isPointer(Layout &layout, Type type) {
  const Form *form = layout.formOf(type);
  return form && form->lanes.size() == 1 &&
         form->lanes[0].kind == Scalar::Pointer;
}

/// Under the bare pointer convention, a memref is passed as its aligned
/// pointer.
static bool isPassedBare(Layout &layout, FunctionOpInterface before,
                         FunctionOpInterface after, unsigned argument) {
  return before.getNumArguments() == after.getNumArguments() &&
         isa<MemRefType>(before.getArgumentTypes()[argument]) &&
         isPointer(layout, after.getArgumentTypes()[argument]);
}

bool Versions::haveFittingSignatures() const {
  if (Global::of(before))
    return Global::of(after).has_value();
  auto old = dyn_cast<FunctionOpInterface>(before),
       now = dyn_cast<FunctionOpInterface>(after);
  if (!old || !now || now.isExternal())
    return false;
  Layout &layout = programs.at().layout;
  SmallVector<Type> arguments(old.getArgumentTypes());
  for (auto [index, type] : llvm::enumerate(arguments))
    if (isPassedBare(layout, old, now, index))
      type = now.getArgumentTypes()[index];
  return canStandFor(layout, arguments, now.getArgumentTypes()) &&
         canStandFor(layout, old.getResultTypes(), now.getResultTypes());
}

Program &Versions::programFor(const Inputs &inputs) const {
  Program &least = programs.at();
  if (!least.needsOf(before).needsVscale && !least.needsOf(after).needsVscale)
    return least;
  Program &scaled = programs.at(inputs.vscale());
  if (!scaled.needsOf(before).missing.empty() ||
      !scaled.needsOf(after).missing.empty())
    return least;
  return scaled;
}

static Lanes makeArgument(Machine &machine, FunctionOpInterface function,
                          unsigned index) {
  bool isTensor =
      static_cast<bool>(function.getArgAttr(index, tensorAttribute));
  constexpr unsigned bitsOfLane = 20;
  return makeValue(machine, function.getArgumentTypes()[index],
                   {.key = Key{index + 1} << bitsOfLane,
                    .name = "argument #" + std::to_string(index),
                    .isTensor = isTensor,
                    .isExclusive = static_cast<bool>(
                        function.getArgAttr(index, "llvm.noalias"))});
}

static void runFunction(Machine &machine, FunctionOpInterface before,
                        FunctionOpInterface after) {
  Layout &layout = machine.layout;
  Lanes arguments;
  for (unsigned index = 0; index < before.getNumArguments(); ++index) {
    Lanes lanes = makeArgument(machine, before, index);
    if (machine.isOutput() && isPassedBare(layout, before, after, index))
      lanes.truncate(1);
    arguments.append(lanes);
  }
  if (machine.isOutput()) {
    if (!canStandFor(layout, before.getResultTypes(), after.getResultTypes()) ||
        bitsIn(arguments) != bitsIn(*layout.lanesOf(after.getArgumentTypes())))
      return machine.stop(Ending::NoSemantics,
                          "a signature that fits only one vscale");
    arguments = regroup(arguments, *layout.lanesOf(after.getArgumentTypes()));
  }
  Lanes results = callFunction(machine, machine.isOutput() ? after : before,
                               std::move(arguments));
  Event last{Event::End};
  last.values =
      observe(machine, before.getResultTypes(), results, [&](unsigned index) {
        return before.getResultAttr(index, tensorAttribute) != nullptr;
      });
  if (machine.isRunning())
    machine.memory.show(last);
  machine.stop(Ending::Returned, {}, std::move(last));
}

/// A global is seen as a function that returns its first contents.
static void runGlobal(Machine &machine, const Global &global) {
  Event last{Event::End};
  machine.narrowings.add(machine.program.routineOf(global.op).narrowings);
  last.values.push_back({.isList = true,
                         .memref = makeInitialContents(machine, global),
                         .isByValue = true});
  machine.memory.show(last);
  machine.stop(Ending::Returned, {}, std::move(last));
}

void Versions::run(Machine &machine) const {
  if (wasLowered)
    machine.narrow(Narrowing::Lowering);
  if (std::optional<Global> global =
          Global::of(machine.isOutput() ? after : before))
    runGlobal(machine, *global);
  else
    runFunction(machine, cast<FunctionOpInterface>(before),
                cast<FunctionOpInterface>(after));
}

Event Versions::showArguments(Machine &machine) const {
  Event event{Event::End};
  auto function = dyn_cast<FunctionOpInterface>(before);
  if (!function)
    return event;
  Lanes arguments;
  for (unsigned index = 0; index < function.getNumArguments(); ++index)
    arguments.append(makeArgument(machine, function, index));
  event.values = observe(machine, function.getArgumentTypes(), arguments);
  machine.memory.show(event);
  return event;
}

} // namespace plumb::semantics
