#include "semantics/foreign/Recording.h"

#include "mlir/IR/Diagnostics.h"
#include "semantics/foreign/Fields.h"
#include "semantics/ops/Meanings.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb::semantics {
using plugin::Bits;

static plugin::Attribute describe(Attribute attribute) {
  plugin::Attribute described{
      attribute ? llvm::to_string(attribute) : "", {}, {}};
  auto setBits = [&](const APInt &bits, bool isSigned) {
    unsigned width = llvm::alignTo(std::max(bits.getBitWidth(), 1U), 64);
    APInt wide = isSigned ? bits.sext(width) : bits.zext(width);
    described.words.assign(wide.getRawData(),
                           wide.getRawData() + wide.getNumWords());
  };
  SmallVector<Attribute> elements;
  if (auto integer = dyn_cast_if_present<IntegerAttr>(attribute))
    setBits(integer.getValue(), integer.getValue().getBitWidth() > 1 &&
                                    !integer.getType().isUnsignedInteger());
  else if (auto real = dyn_cast_if_present<FloatAttr>(attribute))
    setBits(real.getValue().bitcastToAPInt(), /*isSigned=*/false);
  else if (auto array = dyn_cast_if_present<ArrayAttr>(attribute))
    llvm::append_range(elements, array);
  else if (auto dense = dyn_cast_if_present<DenseElementsAttr>(attribute))
    llvm::append_range(elements, dense.getValues<Attribute>());
  else if (auto list = dyn_cast_if_present<DenseArrayAttr>(attribute))
    llvm::append_range(
        elements,
        DenseElementsAttr::getFromRawBuffer(
            RankedTensorType::get(list.size(),
                                  list.getElementType().isInteger(1)
                                      ? IntegerType::get(list.getContext(), 8)
                                      : list.getElementType()),
            list.getRawData())
            .getValues<Attribute>());
  for (Attribute element : elements)
    described.elements.push_back(describe(element));
  return described;
}

namespace {
class Recorder : public plugin::Op {
  using Node = Circuit::Node;

public:
  Recorder(Operation *op, Layout &layout) : op(op), layout(layout) {
    for (Type type : op->getOperandTypes())
      operandTypes.emplace_back(llvm::to_string(type));
    for (Type type : op->getResultTypes())
      resultTypes.emplace_back(llvm::to_string(type));
  }

  Recording finish(const Plugins &plugins) {
    uint64_t wanted = 0, given = 0;
    for (Type type : op->getResultTypes())
      wanted += bitsIn(*fieldsOf(layout, type));
    for (unsigned id : circuit.results)
      given += circuit.nodes[id].scalar.width;
    if (given != wanted && !recording.callee)
      complain("gives " + Twine(given) + " bits for results of " +
               Twine(wanted));
    auto isLeft = [&](StringRef name) {
      return !asked.contains(name) && !plugins.ignored.contains(name) &&
             name != "operandSegmentSizes";
    };
    if (auto properties =
            dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute()))
      for (NamedAttribute property : properties)
        if (isLeft(property.getName()) && !recording.refusal)
          recording.refusal = " with " + property.getName().str();
    for (NamedAttribute attribute : op->getDiscardableAttrs())
      recording.hasStrangeAttribute |=
          isLeft(attribute.getName()) &&
          !attribute.getName().strref().contains('.');
    return std::move(recording);
  }

  std::vector<Bits> fields(unsigned operand) override {
    std::vector<Bits> all;
    if (operand >= op->getNumOperands()) {
      complain("reads operand " + Twine(operand) + ", which the op lacks");
      return {constant(1, {})};
    }
    SmallVector<Scalar> scalars =
        *fieldsOf(layout, op->getOperand(operand).getType());
    for (auto [index, scalar] : llvm::enumerate(scalars))
      all.push_back(add({.kind = Node::Field,
                         .scalar = scalar,
                         .operand = operand,
                         .offset = static_cast<unsigned>(index)}));
    return all;
  }

  Bits operator[](unsigned operand) override {
    Bits whole = constant(0, {});
    for (Bits field : fields(operand))
      whole = concat(field, whole);
    return whole;
  }

  unsigned widthOf(const plugin::Type &type) override {
    Type read = readType(type, op->getContext());
    std::optional<SmallVector<Scalar>> scalars =
        read ? fieldsOf(layout, read) : std::nullopt;
    if (!scalars)
      refuse();
    return scalars ? bitsIn(*scalars) : 1;
  }

  plugin::Attribute attribute(const std::string &name) override {
    asked.insert(name);
    return describe(op->getAttr(name));
  }

  Bits constant(unsigned width, const plugin::Attribute &number) override {
    APInt bits(64, 0);
    if (!number.words.empty())
      bits = APInt(64 * number.words.size(), number.words);
    else if (number)
      refuse();
    return add({.kind = Node::Constant,
                .scalar = integer(width),
                .number = bits.sextOrTrunc(std::clamp(width, 1U, widest))});
  }

  Bits anything(unsigned width) override {
    return add({Node::Anything, integer(width)});
  }

  Bits apply(const std::string &name, const std::vector<Bits> &operands,
             const plugin::Type &from, const plugin::Type &to) override {
    Type in = readType(from, op->getContext()),
         out = readType(to, op->getContext());
    if (!canApply(name, operands, in, out)) {
      complain("cannot apply " + name + " to " + from.text);
      return constant(widthOf(to), {});
    }
    return add({.kind = Node::Applied,
                .scalar = layout.formOf(out)->lanes[0],
                .operands = idsOf(operands),
                .name = name,
                .from = layout.formOf(in)->lanes[0]});
  }

  void give(Bits bits) override {
    if (bits.width != 0)
      circuit.results.push_back(bits.id);
  }

  void undefinedIf(Bits condition, const std::string &why) override {
    requireWidth(condition, 1);
    circuit.undefined.emplace_back(condition.id, why);
  }

  Bits poisonIf(Bits condition, Bits value) override {
    requireWidth(condition, 1);
    return add({Node::PoisonIf, scalarOf(value), {condition.id, value.id}});
  }

  void refuse() override {
    if (!recording.refusal)
      recording.refusal = " in this form";
  }

  Bits state(Bits first) override {
    Bits held = add({Node::Register, scalarOf(first), {first.id}});
    circuit.next[held.id] = held.id;
    return held;
  }

  void setNext(Bits state, Bits next) override {
    requireWidth(next, state.width);
    if (!circuit.next.contains(state.id))
      complain("sets the next value of something that is no state");
    circuit.next[state.id] = next.id;
  }

  void instantiate(const std::string &symbol,
                   const std::string &name) override {
    recording.instance = attribute(name).text;
    recording.callee = op->getAttrOfType<SymbolRefAttr>(symbol);
    asked.insert(symbol);
    if (!recording.callee)
      complain("finds no symbol in " + symbol);
  }

  Bits compute(Operator kind, const std::vector<Bits> &operands, unsigned width,
               unsigned lowest) override {
    Bits first = operands.front(), last = operands.back();
    if (kind == Concat && (first.width == 0 || last.width == 0))
      return first.width == 0 ? last : first;
    if (kind == Select) {
      requireWidth(first, 1);
      requireWidth(last, width);
    } else if (kind == Slice && uint64_t{lowest} + width > first.width) {
      complain("takes bits beyond the " + Twine(first.width) + " of a value");
    } else if (kind != Concat) {
      requireWidth(last, first.width);
    }
    return add({.kind = Node::Operator,
                .scalar = integer(width),
                .operands = idsOf(operands),
                .which = kind,
                .offset = lowest});
  }

private:
  static constexpr unsigned widest = 1 << 16;

  static Scalar integer(unsigned width) { return {Scalar::Integer, width}; }
  Scalar scalarOf(Bits bits) const { return circuit.nodes[bits.id].scalar; }
  static SmallVector<unsigned, 3> idsOf(ArrayRef<Bits> values) {
    return llvm::map_to_vector<3>(values, std::mem_fn(&Bits::id));
  }

  Bits add(Node node) {
    if (node.scalar.width > widest)
      refuse();
    circuit.nodes.push_back(std::move(node));
    return {this, static_cast<unsigned>(circuit.nodes.size() - 1),
            circuit.nodes.back().scalar.width};
  }

  /// After a refusal, a meaning goes on with values that mean nothing.
  void complain(const Twine &what) {
    if (recording.refusal)
      return;
    recording.refusal = (", whose meaning " + what).str();
    recording.isMistake = true;
  }

  void requireWidth(Bits bits, unsigned width) {
    if (bits.width != width)
      complain("has " + Twine(bits.width) + " bits where it needs " +
               Twine(width));
  }

  /// MLIR's verifier knows which types an op takes, and if it needs attributes.
  bool canApply(StringRef name, ArrayRef<Bits> operands, Type in, Type out) {
    auto isNumber = [&](Type type) {
      return type && type.isIntOrIndexOrFloat() && !type.isInteger(0) &&
             layout.formOf(type);
    };
    if (!isLanewise(name) || !isNumber(in) || !isNumber(out) ||
        operands.empty() || operands.size() > 2)
      return false;
    MLIRContext *context = op->getContext();
    context->getOrLoadDialect(name.split('.').first);
    Block block;
    OperationState state(op->getLoc(), name);
    state.addTypes(out);
    for (Bits operand : operands) {
      requireWidth(operand, layout.formOf(in)->lanes[0].width);
      state.addOperands(block.addArgument(in, op->getLoc()));
    }
    block.push_back(Operation::create(state));
    ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
    return succeeded(block.front().getName().verifyInvariants(&block.front()));
  }

  Operation *op;
  Layout &layout;
  Recording recording;
  Circuit &circuit = recording.circuit;
  llvm::StringSet<> asked;
};
} // namespace

Recording record(Operation *op, const Plugins &plugins, Layout &layout) {
  for (TypeRange types :
       {TypeRange(op->getOperandTypes()), TypeRange(op->getResultTypes())})
    for (Type type : types)
      if (std::optional<SmallVector<Scalar>> fields = fieldsOf(layout, type);
          !fields ||
          (!fields->empty() && fields->front().kind == Scalar::Token))
        return {.refusal =
                    " on " +
                    StringRef(llvm::to_string(type)).split('<').first.str()};
  Recorder recorder(op, layout);
  plugins.ops.at(op->getName().getStringRef())(recorder);
  return recorder.finish(plugins);
}

} // namespace plumb::semantics
