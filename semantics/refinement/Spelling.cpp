#include "semantics/refinement/Spelling.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb::semantics {
using llvm::formatv;

int64_t countElements(const Strided &view) {
  uint64_t count = 1;
  for (int64_t size : view.sizes)
    count =
        llvm::SaturatingMultiply<uint64_t>(count, std::max<int64_t>(size, 0));
  return static_cast<int64_t>(std::min<uint64_t>(count, mostBytes));
}

int64_t offsetOfElement(const Strided &view, int64_t element) {
  uint64_t position = 0;
  for (auto [size, stride] :
       llvm::reverse(llvm::zip(view.sizes, view.strides))) {
    position += static_cast<uint64_t>(element % size) * stride;
    element /= size;
  }
  return (view.start + static_cast<int64_t>(position * view.element->bytes))
      .offset;
}

std::string spellObject(Machine &machine, ObjectId object) {
  if (object == 0)
    return "no object";
  return std::array<std::string, 5>{
      isOutside(object) ? machine.world[object].name : "",
      "a buffer of its own", "a buffer on its stack", "a private global",
      "a constant"}[machine.memory.find(object)->kind];
}

static std::string spellPointer(Machine &machine, const Lane &lane) {
  if (lane.provenance.object == 0)
    return lane.bits.isFalse() ? "null"
                               : "0x" + llvm::toString(lane.bits.number(), 16,
                                                       /*Signed=*/false);
  int64_t offset = machine.memory.offsetOf(lane).number().getSExtValue();
  std::string object = spellObject(machine, lane.provenance.object);
  return offset == 0 ? "<" + object + ">"
                     : formatv("<byte {0} of {1}>", offset, object).str();
}

std::string spell(Machine &machine, const Lane &lane, const Scalar &scalar) {
  if (lane.poison.isTrue())
    return "poison";
  if (lane.bits.isFree() && lane.bits.openBits().isAllOnes())
    return lane.bits.has(taint::unwritten) ? "never written" : "undef";
  if (scalar.kind == Scalar::Token)
    return machine.program.pairing.foreign->spellToken(lane);
  if (lane.bits.has(taint::unknown) && lane.bits.isOpen())
    return "unknown";
  if (scalar.kind == Scalar::Pointer)
    return spellPointer(machine, lane);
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

std::string spellPoint(ArrayRef<Term> numbers) {
  return "[" +
         llvm::join(llvm::map_range(numbers,
                                    [](const Term &term) {
                                      return std::to_string(
                                          term.number().getSExtValue());
                                    }),
                    ", ") +
         "]";
}

/// Only the element that has the lane `focus`.
static std::string spellSample(Machine &machine, const Observation &value,
                               ArrayRef<Point> indices, size_t focus) {
  size_t count = value.lanes.size() / indices.size(),
         element = focus < value.lanes.size() ? focus / count : 0;
  Texts parts;
  for (size_t lane : llvm::seq(element * count, (element + 1) * count))
    parts.push_back(spell(machine, value.lanes[lane], value.scalars[lane]));
  return formatv("[..., {0} = {1}, ...]", spellPoint(indices[element]),
                 llvm::join(parts, " "));
}

static std::string spell(Machine &machine, const Event &event,
                         const Observation &value, size_t focus) {
  if (value.tensor && !value.tensor->indices.empty() && !value.lanes.empty())
    return spellSample(machine, value, value.tensor->indices, focus);
  const std::optional<Strided> &view = value.memref;
  auto buffer =
      view ? event.memory.find(view->start.object()) : event.memory.end();
  if (view && (buffer == event.memory.end() || !buffer->second.isLive))
    return "freed memory";
  size_t perElement = view ? view->element->lanes.size() : 0,
         count = view ? countElements(*view) * perElement : value.lanes.size();
  auto spellLane = [&](size_t index) {
    if (!view)
      return spell(machine, value.lanes[index], value.scalars[index]);
    const Scalar &scalar = view->element->lanes[index % perElement];
    return spell(machine,
                 machine.memory.peek(
                     buffer->first, buffer->second,
                     offsetOfElement(*view, index / perElement) + scalar.offset,
                     scalar),
                 scalar);
  };
  constexpr size_t mostShown = 16;
  size_t first = focus >= mostShown && focus < count ? focus : 0;
  Texts parts;
  for (size_t index = first; index < std::min(count, first + mostShown);
       ++index)
    parts.push_back(spellLane(index));
  if (first != 0)
    parts.front().insert(0, "..., #" + std::to_string(first) + " = ");
  if (count > first + mostShown)
    parts.emplace_back("...");
  return value.isList ? "[" + llvm::join(parts, ", ") + "]" : parts.front();
}

Texts spellValues(Machine &machine, const Event &event, size_t focus) {
  Texts texts;
  for (const Observation &value : event.values)
    texts.push_back(spell(machine, event, value, focus));
  return texts;
}

std::string spellCall(Machine &machine, const Event &event, size_t focus) {
  if (event.kind == Event::End)
    return "nothing";
  StringRef name = event.name;
  std::string values = llvm::join(spellValues(machine, event, focus), ", ");
  if (event.kind == Event::Call)
    return formatv("@{0}({1})", name, values);
  return formatv("{0}({1})",
                 name.starts_with("vector.print") ? "vector.print" : name,
                 values);
}

Texts spellConditions(Machine &input, bool usesVscale) {
  World &world = input.world;
  Texts texts;
  if (usesVscale)
    texts.push_back(formatv("vscale is {0}", world.layout.vscale));
  if (input.cycle != 0)
    texts.emplace_back("each list has the values of one cycle after another");
  if (!world.overlap.empty())
    texts.push_back(world.overlap);
  else if (world.inputs.overlaps())
    texts.emplace_back("a declaration can reach the memory of the arguments");
  // The rest is 0, or is shown with the arguments.
  constexpr size_t mostShown = 6;
  auto add = [&](const Twine &subject, const Lane &lane, const Scalar &scalar) {
    if (!lane.bits.isFalse() && scalar.kind != Scalar::Pointer &&
        texts.size() < mostShown)
      texts.push_back((subject + " " + spell(input, lane, scalar)).str());
  };
  for (auto [index, event] : llvm::enumerate(input.events))
    for (auto [lane, scalar] :
         llvm::zip(event.answer.lanes, event.answer.scalars))
      add("call #" + Twine(index + 1) + " gives", lane, scalar);
  for (const Image &image : llvm::make_second_range(world.images))
    if (!image.name.empty() &&
        !(image.element && image.name.starts_with("argument") &&
          !image.name.ends_with(",")))
      for (const auto &[offset, cell] : image.cells.byOffset)
        add((offset == 0 ? "" : "byte " + std::to_string(offset) + " of ") +
                image.name + " holds",
            cell.lane, cell.scalar);
  return texts;
}

} // namespace plumb::semantics
