#include "semantics/refinement/Versions.h"

#include "semantics/machine/Boundary.h"
#include "semantics/machine/Compilation.h"
#include "semantics/machine/Parameters.h"
#include "semantics/ops/Globals.h"

namespace plumb::semantics {

/// Under the bare pointer convention, a memref is passed as its aligned
/// pointer.
static bool isPassedBare(Layout &layout, const Function &before,
                         const Function &after, unsigned argument) {
  auto memref = dyn_cast<MemRefType>(before.arguments[argument]);
  return before.arguments.size() == after.arguments.size() && memref &&
         layout.isBarePointer(after.arguments[argument], memref);
}

namespace {
/// The two signatures, with any out-parameters of the output back among its
/// results.
struct Signatures {
  Signatures(const Function &before, const Function &after)
      : seenResults(before.results), arguments(after.arguments),
        results(after.results) {
    SmallVector<unsigned> containers;
    for (auto [index, type] : llvm::enumerate(seenResults))
      if (isa<RankedTensorType, MemRefType>(type))
        containers.push_back(index);
    if (arguments.size() != before.arguments.size() + containers.size() ||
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
    arguments.truncate(before.arguments.size());
  }

  SmallVector<Type> seenResults, arguments, results;
  /// The numbers of the results that have become arguments.
  SmallVector<unsigned> outParameters;
};
} // namespace

struct Versions::Ports {
  Ports(Function old, Function now)
      : before(std::move(old)), after(std::move(now)), types(before, after) {
    for (unsigned index : llvm::seq<unsigned>(before.arguments.size())) {
      constexpr unsigned bitsOfLane = 20;
      auto writable = dyn_cast_if_present<BoolAttr>(
          before.attributeOfArgument(index, "bufferization.writable"));
      sources.push_back({.key = Key{index + 1} << bitsOfLane,
                         .name = "argument #" + std::to_string(index),
                         .isExclusive = static_cast<bool>(
                             before.attributeOfArgument(index, "llvm.noalias")),
                         .isReadOnly = writable && !writable.getValue()});
    }
  }

  Lanes makeArgument(Machine &machine, unsigned index, Type holder) const {
    constexpr unsigned bitsOfCycle = 48;
    Source source = sources[index];
    source.key += Key{machine.cycle} << bitsOfCycle;
    return makeValue(machine, before.arguments[index], holder, source);
  }

  Function before, after;
  Signatures types;
  SmallVector<Type> holdersOfInput =
                        holdersOf(before.arguments, before.arguments),
                    holdersOfOutput =
                        holdersOf(before.arguments, types.arguments);
  std::vector<Source> sources;
};

const Versions::Ports &Versions::ports() const {
  if (!knownPorts)
    knownPorts =
        std::make_shared<Ports>(*Function::of(before), *Function::of(after));
  return *knownPorts;
}

/// A dialect's own type for a signature may give its ports names or directions.
/// If that type has changed, nothing says which port has become which.
static bool haveOtherPorts(Operation *before, Operation *after) {
  auto properties =
      dyn_cast_if_present<DictionaryAttr>(before->getPropertiesAsAttribute());
  return !before->isRegistered() && properties &&
         llvm::any_of(properties, [&](NamedAttribute property) {
           auto type = dyn_cast<TypeAttr>(property.getValue());
           Attribute now = after->getAttr(property.getName());
           return type && isa<OpaqueType>(type.getValue()) && now &&
                  now != type;
         });
}

bool Versions::haveFittingSignatures() const {
  if (Global::of(before))
    return Global::of(after).has_value();
  std::optional<Function> first = Function::of(before),
                          second = Function::of(after);
  if (!first || !second || first->isDeclaration || second->isDeclaration ||
      haveOtherPorts(before, after))
    return false;
  const Function &old = *first, &now = *second;
  Layout &layout = programs.at().layout;
  SmallVector<Type> arguments(old.arguments);
  for (auto [index, type] : llvm::enumerate(arguments))
    if (isPassedBare(layout, old, now, index))
      type = now.arguments[index];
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

/// Makes one call, and gives its results.
static std::vector<Observation> runCycle(Machine &machine,
                                         const Versions::Ports &ports) {
  Layout &layout = machine.layout;
  bool isOutput = machine.isOutput();
  const Function &before = ports.before, &after = ports.after;
  const Signatures &types = ports.types;
  Lanes arguments;
  for (auto [index, holder] : llvm::enumerate(
           isOutput ? ports.holdersOfOutput : ports.holdersOfInput)) {
    Lanes lanes = ports.makeArgument(machine, index, holder);
    if (isOutput && isPassedBare(layout, before, after, index))
      lanes.truncate(1);
    arguments.append(lanes);
  }
  const Event *model =
      isOutput ? &machine.options.input->events.back() : nullptr;
  SmallVector<Lanes, 0> buffers;
  if (isOutput && (before.arguments != after.arguments ||
                   before.results != after.results)) {
    for (unsigned result : types.outParameters)
      arguments.append(buffers.emplace_back(makeOutParameter(
          machine, cast<MemRefType>(types.results[result]), *model, result)));
    if (!canStandFor(layout, types.seenResults, types.results) ||
        bitsIn(arguments) != bitsIn(*layout.lanesOf(after.arguments))) {
      machine.stop(Ending::NoSemantics,
                   "a signature that fits only one vscale");
      return {};
    }
    arguments = regroup(arguments, *layout.lanesOf(after.arguments));
  }
  Lanes results =
      callFunction(machine, isOutput ? after : before, std::move(arguments));
  if (machine.bytecode)
    results =
        runBytecode(machine, (isOutput ? after : before).results, results);
  if (!machine.isRunning())
    return {};
  for (auto [result, buffer] : llvm::zip(types.outParameters, buffers))
    results.insert(
        results.begin() +
            layout.lanesOf(ArrayRef(types.results).take_front(result))->size(),
        buffer.begin(), buffer.end());
  return observe(machine, types.seenResults,
                 isOutput ? types.results : before.results, results, model);
}

/// Gives the values of each cycle in turn, with one list for each port.
static std::vector<Observation>
overCycles(Machine &machine, unsigned cycles,
           function_ref<std::vector<Observation>()> run) {
  std::vector<Observation> all = run();
  if (machine.world.inputs.cycles != 0)
    cycles = std::min(cycles, machine.world.inputs.cycles);
  while (machine.cycle + 1 < cycles && machine.isRunning()) {
    ++machine.cycle;
    std::vector<Observation> values = run();
    for (auto [list, value] : llvm::zip(all, values)) {
      if (value.memref || value.tensor)
        machine.stop(Ending::NoSemantics, "state beside a memref or a tensor");
      list.lanes.append(value.lanes);
      list.scalars.append(value.scalars);
      list.isList = true;
    }
  }
  return all;
}

static void runFunction(Machine &machine, const Versions::Ports &ports,
                        unsigned cycles) {
  Event last{Event::End};
  last.values =
      overCycles(machine, cycles, [&] { return runCycle(machine, ports); });
  if (machine.isOutput() &&
      !llvm::equal(machine.shown, machine.options.input->shown,
                   [](const auto &one, const auto &other) {
                     return one.first == other.first &&
                            areAlike(one.second.scalars, other.second.scalars);
                   }))
    machine.stop(Ending::NoSemantics, "other instances of declarations");
  llvm::append_range(last.values, llvm::make_second_range(machine.shown));
  if (machine.isRunning())
    machine.memory.show(last);
  machine.stop(Ending::Returned, {}, std::move(last));
}

unsigned Versions::countCycles() const {
  constexpr unsigned withState = 12;
  Program &program = programs.at();
  return program.needsOf(before).hasState || program.needsOf(after).hasState
             ? withState
             : 1;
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
    runFunction(machine, ports(), countCycles());
}

Event Versions::showArguments(Machine &machine) const {
  Event event{Event::End};
  std::optional<Function> function = Function::of(before);
  if (!function)
    return event;
  machine.bytecode = nullptr;
  event.values = overCycles(machine, countCycles(), [&] {
    Lanes arguments;
    ArrayRef<Type> types = function->arguments;
    for (auto [index, type] : llvm::enumerate(types))
      arguments.append(ports().makeArgument(machine, index, type));
    return observe(machine, types, types, arguments);
  });
  machine.memory.show(event);
  return event;
}

} // namespace plumb::semantics
