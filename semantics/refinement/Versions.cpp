#include "semantics/refinement/Versions.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "semantics/machine/Boundary.h"
#include "semantics/machine/Compilation.h"
#include "semantics/machine/Parameters.h"
#include "semantics/ops/Globals.h"

namespace plumb::semantics {

/// Under the bare pointer convention, a memref is passed as its aligned
/// pointer.
static bool isPassedBare(Layout &layout, FunctionOpInterface before,
                         FunctionOpInterface after, unsigned argument) {
  auto memref = dyn_cast<MemRefType>(before.getArgumentTypes()[argument]);
  return before.getNumArguments() == after.getNumArguments() && memref &&
         layout.isBarePointer(after.getArgumentTypes()[argument], memref);
}

namespace {
/// The two signatures, with any out-parameters of the output back among its
/// results.
struct Signatures {
  Signatures(FunctionOpInterface before, FunctionOpInterface after)
      : seenResults(before.getResultTypes()),
        arguments(after.getArgumentTypes()), results(after.getResultTypes()) {
    SmallVector<unsigned> containers;
    for (auto [index, type] : llvm::enumerate(seenResults))
      if (isa<RankedTensorType, MemRefType>(type))
        containers.push_back(index);
    if (arguments.size() != before.getNumArguments() + containers.size() ||
        results.size() + containers.size() != seenResults.size() ||
        !llvm::all_of(ArrayRef(arguments).take_back(containers.size()),
                      llvm::IsaPred<MemRefType>))
      return;
    outParameters = containers;
    for (auto [index, type] : llvm::zip(
             containers, ArrayRef(arguments).take_back(containers.size()))) {
      results.insert(results.begin() + index, type);
      // The caller's buffer gets a copy, so only the elements count.
      auto shaped = cast<ShapedType>(seenResults[index]);
      seenResults[index] =
          RankedTensorType::get(shaped.getShape(), shaped.getElementType());
    }
    arguments.truncate(before.getNumArguments());
  }

  SmallVector<Type> seenResults, arguments, results;
  /// The numbers of the results that have become arguments.
  SmallVector<unsigned> outParameters;
};
} // namespace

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
  Signatures types(old, now);
  return canStandFor(layout, arguments, types.arguments) &&
         canStandFor(layout, types.seenResults, types.results);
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
                          unsigned index, Type holder) {
  constexpr unsigned bitsOfLane = 20;
  auto writable =
      function.getArgAttrOfType<BoolAttr>(index, "bufferization.writable");
  return makeValue(machine, function.getArgumentTypes()[index], holder,
                   {.key = Key{index + 1} << bitsOfLane,
                    .name = "argument #" + std::to_string(index),
                    .isExclusive = static_cast<bool>(
                        function.getArgAttr(index, "llvm.noalias")),
                    .isReadOnly = writable && !writable.getValue()});
}

/// The caller is taken to know the sizes of the result.
static Lanes makeOutParameter(Machine &machine, MemRefType type,
                              const Event &returned, unsigned result) {
  Shape sizes(type.getShape());
  if (result < returned.values.size())
    if (const std::optional<TensorSample> &tensor =
            returned.values[result].tensor)
      sizes = machine.tensors.numbersOf(tensor->sizes);
  View view =
      layOutFromOutside(machine, type, sizes, keyOf(keyOf("result"), result));
  machine.specifiedIf(view.conformsTo(type));
  return view.allocate(Buffer::Global).lanes();
}

static void runFunction(Machine &machine, FunctionOpInterface before,
                        FunctionOpInterface after) {
  Layout &layout = machine.layout;
  bool isOutput = machine.isOutput();
  Signatures types(before, after);
  SmallVector<Type> holders =
      holdersOf(before.getArgumentTypes(),
                isOutput ? types.arguments : before.getArgumentTypes());
  Lanes arguments;
  for (auto [index, holder] : llvm::enumerate(holders)) {
    Lanes lanes = makeArgument(machine, before, index, holder);
    if (isOutput && isPassedBare(layout, before, after, index))
      lanes.truncate(1);
    arguments.append(lanes);
  }
  const Event *model =
      isOutput ? &machine.options.input->events.back() : nullptr;
  SmallVector<Lanes, 0> buffers;
  if (isOutput) {
    for (unsigned result : types.outParameters)
      arguments.append(buffers.emplace_back(makeOutParameter(
          machine, cast<MemRefType>(types.results[result]), *model, result)));
    if (!canStandFor(layout, types.seenResults, types.results) ||
        bitsIn(arguments) != bitsIn(*layout.lanesOf(after.getArgumentTypes())))
      return machine.stop(Ending::NoSemantics,
                          "a signature that fits only one vscale");
    arguments = regroup(arguments, *layout.lanesOf(after.getArgumentTypes()));
  }
  Lanes results =
      callFunction(machine, isOutput ? after : before, std::move(arguments));
  if (machine.bytecode)
    results = runBytecode(machine, (isOutput ? after : before).getResultTypes(),
                          results);
  if (!machine.isRunning())
    return;
  for (auto [result, buffer] : llvm::zip(types.outParameters, buffers))
    results.insert(
        results.begin() +
            layout.lanesOf(ArrayRef(types.results).take_front(result))->size(),
        buffer.begin(), buffer.end());
  Event last{Event::End};
  last.values = observe(machine, types.seenResults,
                        isOutput ? types.results : before.getResultTypes(),
                        results, model);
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
  machine.bytecode = nullptr;
  Lanes arguments;
  ArrayRef<Type> types = function.getArgumentTypes();
  for (auto [index, type] : llvm::enumerate(types))
    arguments.append(makeArgument(machine, function, index, type));
  event.values = observe(machine, types, types, arguments);
  machine.memory.show(event);
  return event;
}

} // namespace plumb::semantics
