#include "semantics/refinement/Run.h"

#include "semantics/machine/View.h"
#include "semantics/values/Solver.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <numeric>

namespace plumb::semantics {

static bool isPointer(Layout &layout, Type type) {
  const Form *form = layout.formOf(type);
  return form && form->lanes.size() == 1 &&
         form->lanes[0].kind == Scalar::Pointer;
}

/// Under the bare pointer convention, a memref is passed as its aligned
/// pointer.
static bool hasBarePointers(const Versions &versions) {
  FunctionOpInterface before = versions.before, after = versions.after;
  return before.getNumArguments() == after.getNumArguments() &&
         llvm::any_of(
             llvm::zip(before.getArgumentTypes(), after.getArgumentTypes()),
             [&](auto types) {
               return isa<MemRefType>(std::get<0>(types)) &&
                      isPointer(versions.program.layout, std::get<1>(types));
             });
}

static bool canStandFor(Layout &layout, TypeRange before, TypeRange after) {
  if (before.size() == after.size())
    for (auto [one, other] : llvm::zip(before, after))
      if (auto old = dyn_cast<MemRefType>(one),
          now = dyn_cast<MemRefType>(other);
          old && now && old != now) {
        const Form *element = layout.formOf(old.getElementType()),
                   *newElement = layout.formOf(now.getElementType());
        if (!element || !newElement ||
            !layout.fits(old.getElementType(), now.getElementType()) ||
            element->bytes != newElement->bytes ||
            failed(verifyCompatibleShape(old.getShape(), now.getShape())))
          return false;
      }
  return layout.fits(before, after);
}

bool Versions::haveFittingSignatures() const {
  FunctionOpInterface old = before, now = after;
  SmallVector<Type> arguments(old.getArgumentTypes());
  if (hasBarePointers(*this))
    for (auto [type, other] : llvm::zip(arguments, now.getArgumentTypes()))
      if (isa<MemRefType>(type) && isPointer(program.layout, other))
        type = other;
  return canStandFor(program.layout, arguments, now.getArgumentTypes()) &&
         canStandFor(program.layout, old.getResultTypes(),
                     now.getResultTypes());
}

std::string nameOfPrint(Operation *op) {
  std::string name;
  llvm::raw_string_ostream(name) << op->getName() << op->getAttrDictionary()
                                 << TypeRange(op->getOperandTypes());
  return name;
}

static std::string spell(const Lane &lane, const Scalar &scalar) {
  if (lane.poison.isTrue())
    return "poison";
  if (scalar.kind == Scalar::Pointer)
    return "0x" + llvm::toString(lane.bits.number(), 16, /*Signed=*/false);
  if (!scalar.format)
    return llvm::toString(lane.bits.number(), 10, /*Signed=*/scalar.width != 1);
  APFloat real(*scalar.format, lane.bits.number());
  if (!real.isFinite())
    return std::array{"inf", "-inf",
                      "nan"}[real.isNaN() ? 2 : real.isNegative()];
  // The fewest digits that read back as the same number.
  SmallString<32> text;
  for (unsigned digits = 1;
       text.empty() ||
       (digits < 40 && !APFloat(*scalar.format, text).bitwiseIsEqual(real));
       ++digits) {
    text.clear();
    // With fewer, 10 would be 1.0E+1.
    real.toString(text, real.isInteger() && ilogb(real) < 24 ? 8 : digits,
                  /*FormatMaxPadding=*/8);
  }
  return text.str().str();
}

std::string Sight::spell(size_t lane) const {
  constexpr size_t mostShown = 16;
  SmallVector<std::string> parts;
  size_t first = lane >= rank + mostShown && lane < lanes.size() ? lane : rank;
  for (size_t index = first; index < std::min(lanes.size(), first + mostShown);
       ++index)
    parts.push_back(semantics::spell(lanes[index], scalars[index]));
  if (first != rank)
    parts.front().insert(0, "..., #" + std::to_string(first - rank) + " = ");
  if (lanes.size() > first + mostShown)
    parts.emplace_back("...");
  return isList ? "[" + llvm::join(parts, ", ") + "]" : parts.front();
}

std::optional<bool> Path::decide(const Term &given) {
  constexpr size_t mostBranches = 24;
  Term simple = simplify(given);
  if (simple.isKnown())
    return simple.isTrue();
  if (auto known = decided.find(simple.ast()); known != decided.end())
    return known->second;
  if (decided.size() == mostBranches)
    return std::nullopt;
  if (decided.size() == ways.size())
    ways.push_back(true);
  bool way = ways[decided.size()];
  condition = condition & (way ? simple : ~simple);
  return decided[simple.ast()] = way;
}

bool Path::advance() {
  decided.clear();
  condition = Term::truth(true);
  while (!ways.empty() && !ways.back())
    ways.pop_back();
  if (!ways.empty())
    ways.back() = false;
  return !ways.empty();
}

Run::Run(const Versions &versions, Inputs &inputs, Machine::Options options,
         const Run *input, Path *path)
    : machine(versions.program, *this, options), versions(versions),
      inputs(inputs), input(input), path(path) {
  machine.options.isOutput = input != nullptr;
  machine.isLoose = versions.wasLowered;
}

Lanes Run::makeValue(Type type, uint64_t source, Buffer::Kind kind) {
  auto contentsOf = [&](const Form &element) {
    return [&inputs = inputs, &element, source](uint64_t lane) {
      return Lane{inputs.draw(source, lane,
                              element.lanes[lane % element.lanes.size()])};
    };
  };
  if (auto memref = dyn_cast<MemRefType>(type)) {
    Shape sizes(memref.getShape());
    for (auto [dimension, size] : llvm::enumerate(sizes))
      size =
          ShapedType::isDynamic(size) ? inputs.size(source, dimension) : size;
    View view(machine, memref, sizes);
    auto [strides, offset] = memref.getStridesAndOffset();
    if (ShapedType::isDynamic(offset))
      view.offset = inputs.size(source, sizes.size()) - 1;
    machine.isSample |= !memref.hasStaticShape() ||
                        ShapedType::isDynamic(offset) ||
                        llvm::any_of(strides, ShapedType::isDynamic);
    return view.allocate(kind, contentsOf(*view.element)).lanes();
  }
  if (isPointer(machine.layout, type)) {
    const Form &word =
        *machine.layout.formOf(IntegerType::get(type.getContext(), 32));
    machine.isSample = true;
    return {{APInt(pointerWidth, machine.allocate({kind, Machine::mostBytes - 4,
                                                   &word, contentsOf(word)}))}};
  }
  Lanes lanes;
  for (const Scalar &scalar : machine.layout.formOf(type)->lanes)
    lanes.push_back({inputs.draw(source, lanes.size(), scalar)});
  if (auto vector = dyn_cast<VectorType>(type))
    machine.isSample |= vector.isScalable();
  return lanes;
}

Lanes Run::makeArguments() {
  FunctionOpInterface before = versions.before, after = versions.after;
  bool isBare = input && hasBarePointers(versions);
  Lanes all;
  for (auto [index, type] : llvm::enumerate(before.getArgumentTypes())) {
    Lanes lanes = makeValue(type, index, Buffer::Kind::Argument);
    if (isa<MemRefType>(type) || isPointer(machine.layout, type))
      buffers.emplace_back(index, lanes[0].bits.number().getZExtValue());
    if (isBare && isPointer(machine.layout, after.getArgumentTypes()[index]))
      lanes.truncate(1);
    all.append(lanes);
  }
  return input ? regroup(all, *machine.layout.lanesOf(after.getArgumentTypes()))
               : all;
}

Sight Run::look(Type type, ArrayRef<Lane> lanes) {
  const Form &form = *machine.layout.formOf(type);
  Sight sight{.lanes = {},
              .scalars = {},
              .isList = form.lanes.size() != 1 || isa<VectorType>(type)};
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref) {
    sight.add(lanes, form.lanes);
    // Where a run puts its own buffers is its own business.
    for (auto [lane, scalar] : llvm::zip(sight.lanes, sight.scalars))
      if (Buffer *buffer =
              scalar.kind == Scalar::Pointer
                  ? machine.bufferAt(lane.bits.number().getZExtValue())
                  : nullptr;
          buffer && buffer->kind != Buffer::Kind::Argument && !input) {
        lane.poison = Term::truth(true);
        machine.isSample = true;
      }
    return sight;
  }
  sight.rank = memref.getRank();
  sight.add(lanes.slice(3, sight.rank),
            ArrayRef(form.lanes).slice(3, sight.rank));
  if (lanes[1].poison.isTrue())
    return sight;
  View view(machine, type, lanes);
  // Of a large one, the corner with the lowest indices has to do.
  constexpr int64_t mostElements = 512;
  while (machine.isRunning() &&
         llvm::all_of(view.sizes, [](int64_t size) { return size > 0; }) &&
         std::accumulate(view.sizes.begin(), view.sizes.end(), 1.0,
                         std::multiplies()) > mostElements) {
    *llvm::max_element(view.sizes) /= 2;
    machine.isSample = true;
  }
  Lanes elements = view.loadAll();
  for (size_t first = 0, count = view.element->lanes.size();
       first < elements.size(); first += count)
    sight.add(ArrayRef(elements).slice(first, count), view.element->lanes);
  return sight;
}

std::vector<Sight> Run::look(TypeRange types, ArrayRef<Lane> given) {
  SmallVector<Scalar> scalars = *machine.layout.lanesOf(types);
  int64_t surplus = 0;
  for (const Lane &lane : given)
    surplus += lane.bits.width();
  for (const Scalar &scalar : scalars)
    surplus -= scalar.width;
  if (surplus != 0)
    machine.stop(Ending::NoSemantics, "results of another type");
  if (!machine.isRunning())
    return {};
  Lanes all = regroup(given, scalars);
  std::vector<Sight> sights;
  ArrayRef<Lane> rest = all;
  for (Type type : types) {
    size_t count = machine.layout.formOf(type)->lanes.size();
    sights.push_back(look(type, rest.take_front(count)));
    rest = rest.drop_front(count);
  }
  return sights;
}

void Run::execute() {
  FunctionOpInterface before = versions.before;
  Lanes arguments = makeArguments();
  Lanes returned = machine.call(input ? versions.after : before, arguments);
  results = look(before.getResultTypes(), returned);
}

std::vector<std::string> Run::spellArguments() {
  FunctionOpInterface before = versions.before;
  std::vector<std::string> texts;
  for (const Sight &sight : look(before.getArgumentTypes(), makeArguments()))
    texts.push_back(sight.spell());
  return texts;
}

/// The output's call is seen through the types of the input's, if that is the
/// same call.
bool Run::callOut(Execution &execution, StringRef callee) {
  Operation *op = execution.op, *model = op;
  std::string name = callee == "vector.print" ? nameOfPrint(op) : callee.str();
  if (!versions.declared.contains(name))
    return false;
  if (input && calls.size() < input->calls.size() &&
      input->calls[calls.size()].name == name)
    model = input->calls[calls.size()].op;
  Layout &layout = machine.layout;
  if (!canStandFor(layout, model->getOperandTypes(), op->getOperandTypes()) ||
      !canStandFor(layout, model->getResultTypes(), op->getResultTypes()))
    return false;
  Lanes arguments = execution.lanesOf(op->getOperands()), returned;
  calls.push_back({name, op, look(model->getOperandTypes(), arguments)});
  // The callee might have written there.
  machine.isSample |=
      llvm::is_contained(llvm::map_range(*layout.lanesOf(op->getOperandTypes()),
                                         std::mem_fn(&Scalar::kind)),
                         Scalar::Pointer);
  constexpr uint64_t firstSource = 1 << 16, sourcesPerCall = 64;
  for (auto [index, type] : llvm::enumerate(model->getResultTypes()))
    returned.append(
        makeValue(type, firstSource + (sourcesPerCall * calls.size()) + index,
                  Buffer::Kind::Heap));
  execution.give(regroup(returned, *layout.lanesOf(op->getResultTypes())));
  return true;
}

} // namespace plumb::semantics
