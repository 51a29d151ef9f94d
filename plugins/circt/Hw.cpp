// The fields of a value lie as `hw.bitcast` has them: element 0 of an array is
// lowest, and the first field of a struct is highest.
#include "Circt.h"

#include <algorithm>

namespace plumb::circt {
using Types = std::optional<std::vector<Type>>;

/// Inside one of its own types, the dialect leaves out its name.
static Type qualify(const std::string &text) {
  for (const char *own : {"array<", "struct<", "typealias<"})
    if (text.rfind(own, 0) == 0)
      return "!hw." + text;
  return text;
}

/// The elements or the fields, the lowest first.
static Types partsOf(const Type &type) {
  constexpr size_t mostDigits = 4;
  std::vector<std::string> parameters = type.parameters();
  if (type.text.rfind("!hw.typealias<", 0) == 0) {
    Type named = qualify(parameters.back());
    return named.text.rfind("!hw.", 0) == 0 ? partsOf(named)
                                            : std::vector<Type>{named};
  }
  if (type.text.rfind("!hw.array<", 0) == 0) {
    size_t end = parameters[0].find_first_not_of("0123456789");
    if (end == 0 || end > mostDigits)
      return std::nullopt;
    return std::vector<Type>(std::stoul(parameters[0]),
                             qualify(parameters[0].substr(end + 1)));
  }
  if (type.text.rfind("!hw.struct<", 0) != 0)
    return std::nullopt;
  std::vector<Type> fields;
  for (const std::string &field : parameters)
    if (size_t colon = field.find(": "); colon != std::string::npos)
      fields.insert(fields.begin(), qualify(field.substr(colon + 2)));
  return fields;
}

/// The parts of the first operand, the lowest first.
static std::vector<Bits> split(Op &op) {
  std::vector<Bits> parts;
  Bits all = op[0];
  unsigned lowest = 0;
  for (const Type &type :
       partsOf(op.operandTypes[0]).value_or(std::vector<Type>())) {
    parts.push_back(all.slice(lowest, op.widthOf(type)));
    lowest += parts.back().width;
  }
  return parts;
}

static void giveConstant(Op &op, const Type &type, const Attribute &value) {
  Types parts = partsOf(type);
  if (!parts || !value.words.empty())
    return op.give(op.constant(op.widthOf(type), value));
  if (parts->size() != value.elements.size())
    return op.refuse();
  // A list begins with the highest part.
  auto element = value.elements.rbegin();
  for (const Type &part : *parts)
    giveConstant(op, part, *element++);
}

static Bits isAt(Bits index, size_t position) {
  Bits wide = index.zext(std::max(index.width, 32U));
  return eq(wide, wide.like(static_cast<std::int64_t>(position)));
}

/// An element beyond the end may be anything.
static void readArray(Op &op) {
  std::vector<Bits> elements = split(op);
  if (elements.empty())
    return op.refuse();
  Bits index = op[1];
  unsigned width = widthOfResult(op);
  Bits all = op[0], found = op.anything(width);
  for (size_t position = 0;
       (position * elements[0].width) + width <= all.width &&
       position < elements.size();
       ++position)
    found = select(isAt(index, position),
                   all.slice(position * elements[0].width, width), found);
  op.give(found);
}

/// The documentation calls a slice that goes beyond the end undefined.
static void sliceArray(Op &op) {
  Types whole = partsOf(op.operandTypes[0]), part = partsOf(op.resultTypes[0]);
  if (!whole || !part || whole->empty() || part->empty() ||
      whole->front().text != part->front().text)
    return op.refuse();
  Bits fits = op.constant(1, 0);
  for (size_t position = 0; position + part->size() <= whole->size();
       ++position)
    fits = fits | isAt(op[1], position);
  op.undefinedIf(~fits, "it slices beyond the end of an array");
  readArray(op);
}

static void injectElement(Op &op) {
  Bits index = op[1], isInside = op.constant(1, 0), all = op.constant(0, 0);
  size_t position = 0;
  for (Bits element : split(op)) {
    Bits isHere = isAt(index, position++);
    all = concat(select(isHere, op[2], element), all);
    isInside = isInside | isHere;
  }
  op.give(select(isInside, all, op.anything(all.width)));
}

/// Calls `use` with the fields, and with the one that the op names.
static Table::Meaning onField(void (*use)(Op &, std::vector<Bits> &, Bits &)) {
  return [=](Op &op) {
    std::vector<Bits> fields = split(op);
    size_t index = op.attribute("fieldIndex").number();
    if (index >= fields.size())
      return op.refuse();
    use(op, fields, fields[fields.size() - 1 - index]);
  };
}

static void instantiate(Op &op) {
  // A module with parameters computes something else in each instance.
  if (!op.attribute("parameters").elements.empty())
    return op.refuse();
  for (const char *harmless : {"argNames", "resultNames", "doNotPrint"})
    op.attribute(harmless);
  op.instantiate("moduleName", "instanceName");
}

void addHw(Table &table) {
  for (const char *name : {"hw.array", "hw.struct", "hw.typealias"})
    table.type(name, partsOf);
  table.op("hw.constant", [](Op &op) {
    op.give(op.constant(widthOfResult(op), op.attribute("value")));
  });
  table.op("hw.aggregate_constant", [](Op &op) {
    giveConstant(op, op.resultTypes[0], op.attribute("fields"));
  });
  table.op("hw.wire", passOn);
  table.op("hw.bitcast", passOn);
  for (const char *name :
       {"hw.array_create", "hw.array_concat", "hw.struct_create"})
    table.op(name, [](Op &op) { op.give(concatenate(op)); });
  table.op("hw.array_get", readArray);
  table.op("hw.array_slice", sliceArray);
  table.op("hw.array_inject", injectElement);
  table.op("hw.struct_extract", onField([](Op &op, std::vector<Bits> &,
                                           Bits &field) { op.give(field); }));
  table.op("hw.struct_inject",
           onField([](Op &op, std::vector<Bits> &fields, Bits &field) {
             field = op[1];
             op.give(fields);
           }));
  table.op("hw.struct_explode", [](Op &op) {
    std::vector<Bits> fields = split(op);
    std::reverse(fields.begin(), fields.end());
    op.give(fields);
  });
  table.op("hw.instance", instantiate);
}

} // namespace plumb::circt
