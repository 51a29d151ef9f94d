#include "semantics/foreign/Folders.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/TypeUtilities.h"
#include "semantics/foreign/Fields.h"
#include "semantics/ops/ErrorBounds.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb::semantics {

/// Null if it does not parse.
static Attribute readConstant(StringRef text, MLIRContext *context) {
  ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
  return parseAttribute(text, context);
}

/// Releases differ in how they pack the bytes of a large constant.
static std::string printWithoutHex(Attribute constant) {
  std::string text;
  llvm::raw_string_ostream os(text);
  AsmState state(constant.getContext(),
                 OpPrintingFlags().printLargeElementsAttrWithHex(-1));
  constant.print(os, state);
  return text;
}

/// A `DenseMap` keeps its two largest keys to itself.
static Key usable(Key key) { return key >> 1; }

Folders::Question Folders::questionAbout(Operation *op) {
  std::string text;
  llvm::raw_string_ostream os(text);
  for (auto [index, type] : llvm::enumerate(op->getOperandTypes()))
    os << '%' << index << " = builtin.unrealized_conversion_cast to " << type
       << '\n';
  os << '"';
  llvm::printEscapedString(op->getName().getStringRef(), os);
  os << "\"(";
  llvm::interleaveComma(llvm::seq(op->getNumOperands()), os,
                        [&](unsigned index) { os << '%' << index; });
  os << ')';
  if (Attribute properties = op->getPropertiesAsAttribute())
    os << " <" << properties << '>';
  // One with a dialect's prefix, such as a name for the result, changes no
  // value.
  os << ' '
     << DictionaryAttr::get(op->getContext(),
                            llvm::filter_to_vector(
                                op->getDiscardableAttrs(),
                                [](NamedAttribute attribute) {
                                  return !attribute.getName().strref().contains(
                                      '.');
                                }))
     << " : "
     << FunctionType::get(op->getContext(), op->getOperandTypes(),
                          op->getResultTypes());
  return {text, usable(keyOf(text))};
}

FoldingTool::Answer Folders::ask(const Question &question, MLIRContext *context,
                                 std::optional<ArrayRef<Attribute>> operands) {
  constexpr size_t mostKept = 1 << 18;
  constexpr unsigned mostDeaths = 3;
  Key key = keyOf(question.key, operands.has_value());
  for (Attribute operand : operands.value_or(ArrayRef<Attribute>()))
    key = keyOf(key, reinterpret_cast<uintptr_t>(operand.getImpl()));
  if (deaths.lookup(question.key) >= mostDeaths)
    return {FoldReply::Died};
  if (tool.answers.size() > mostKept)
    tool.answers.clear();
  auto [known, isNew] = tool.answers.try_emplace(usable(key));
  FoldingTool::Answer &answer = known->second;
  if (isNew) {
    FoldRequest request{question.ops};
    if (operands)
      request.operands.emplace();
    for (Attribute operand : operands.value_or(ArrayRef<Attribute>()))
      request.operands->push_back(operand ? printWithoutHex(operand) : "");
    FoldReply reply = tool.fold(request);
    if (reply.kind == FoldReply::Later) {
      tool.answers.erase(known);
      return {reply.kind};
    }
    answer = {reply.kind, {}, reply.callee};
    for (const FoldReply::Result &result : reply.results)
      answer.results.emplace_back(
          result.constant.empty() ? nullptr
                                  : readConstant(result.constant, context),
          result.constant.empty() ? result.operand : ~0U);
  }
  if (answer.kind == FoldReply::Died)
    ++deaths[question.key];
  return answer;
}

FoldingTool::Answer Folders::describe(Operation *op) {
  return ask(questionAbout(op), op->getContext(), std::nullopt);
}

Lane Folders::tokenOf(Attribute constant) {
  Key token = usable(keyOf(llvm::to_string(constant)));
  tokens[token] = constant;
  return {APInt(64, token)};
}

std::string Folders::spellToken(const Lane &lane) const {
  Attribute constant =
      tokens.lookup(lane.bits.number().trunc(63).getZExtValue());
  return constant ? llvm::to_string(constant) : "unknown";
}

/// Null unless it is a tensor of complex floats.
static Type partOfComplexTensor(Type type) {
  auto complex = dyn_cast<ComplexType>(getElementTypeOrSelf(type));
  return complex && complex != type
             ? dyn_cast<FloatType>(complex.getElementType())
             : nullptr;
}

Attribute Folders::constantOf(Type type, ArrayRef<Lane> fields) const {
  Type element = getElementTypeOrSelf(type);
  if (llvm::any_of(fields,
                   [](const Lane &lane) { return lane.poison.isTrue(); }))
    return nullptr;
  if (Type part = partOfComplexTensor(type)) {
    SmallVector<std::complex<APFloat>> numbers;
    auto numberAt = [&](size_t at) {
      return cast<FloatAttr>(attributeOf(fields[at], part)).getValue();
    };
    for (size_t at = 0; at < fields.size(); at += 2)
      numbers.emplace_back(numberAt(at), numberAt(at + 1));
    return DenseElementsAttr::get(cast<ShapedType>(type), numbers);
  }
  if (!element.isIntOrIndexOrFloat())
    return fields.size() == 1 && fields[0].bits.width() == 64
               ? tokens.lookup(fields[0].bits.number().trunc(63).getZExtValue())
               : nullptr;
  if (type == element)
    return fields.empty() ? IntegerAttr::get(type, APInt::getZeroWidth())
                          : attributeOf(fields[0], type);
  return DenseElementsAttr::get(
      cast<ShapedType>(type),
      llvm::map_to_vector(fields, [&](const Lane &lane) {
        return attributeOf(lane, element);
      }));
}

std::optional<Lanes> Folders::fieldsOfConstant(Attribute constant, Type type,
                                               ArrayRef<Scalar> scalars) {
  if (constant.getAbstractAttribute().getName() == "ub.poison")
    return poisonOf(scalars);
  if (scalars.empty())
    return Lanes();
  if (scalars[0].kind == Scalar::Token)
    return Lanes{tokenOf(constant)};
  if (auto dense = dyn_cast<DenseElementsAttr>(constant);
      dense && dense.getType() == type && partOfComplexTensor(type)) {
    Lanes lanes;
    for (const std::complex<APFloat> &number :
         dense.getValues<std::complex<APFloat>>())
      lanes.append(
          {{number.real().bitcastToAPInt()}, {number.imag().bitcastToAPInt()}});
    return lanes;
  }
  // A dialect may hold an integer in an attribute of another signedness.
  auto typed = dyn_cast<TypedAttr>(constant);
  Type element = getElementTypeOrSelf(type),
       given = typed ? getElementTypeOrSelf(typed.getType()) : nullptr;
  if (!given || !element.isIntOrIndexOrFloat() ||
      isa<ShapedType>(type) != isa<ShapedType>(typed.getType()) ||
      (given != element && !(element.isInteger() &&
                             given.isInteger(element.getIntOrFloatBitWidth()))))
    return std::nullopt;
  return lanesOfConstant(constant, scalars);
}

/// The same operands give the same bits, in the input and in the output.
static Lanes makeUp(Key key, ArrayRef<Lanes> operands,
                    ArrayRef<Scalar> scalars) {
  Term poison;
  for (const Lanes &operand : operands)
    for (const Lane &lane : operand) {
      poison |= lane.poison;
      for (unsigned word : llvm::seq(lane.bits.number().getNumWords()))
        key = keyOf(key, lane.bits.number().getRawData()[word]);
    }
  Lanes lanes;
  for (const Scalar &scalar : scalars) {
    SmallVector<uint64_t> words(APInt::getNumWords(scalar.width));
    for (uint64_t &word : words)
      word = key = keyOf(key, 0);
    lanes.push_back(
        {Term(APInt(scalar.width, words)).openUp(taint::unknown), poison});
    // Nothing says whether the op hands poison on.
    if (!poison.isFalse())
      lanes.back().poison.openUp(taint::unknown);
  }
  return lanes;
}

/// Moves each float by a few units in its last place.
static Lanes nudged(Lanes fields, ArrayRef<Scalar> scalars, size_t turn) {
  for (auto [index, lane, scalar] : llvm::enumerate(fields, scalars)) {
    if (!scalar.format)
      continue;
    APFloat number(*scalar.format, lane.bits.number());
    for (size_t left = 2 + ((index + turn) % 3);
         left > 0 && number.isFiniteNonZero(); --left)
      number.next(/*nextDown=*/!number.isNegative());
    lane.bits = number.bitcastToAPInt();
  }
  return fields;
}

/// An interpreter rounds in its own way, and adds in its own order. `near` has
/// its results for nudged arguments, which show how far the function blows a
/// small error up.
static void allowRounding(Machine &machine, MutableArrayRef<Lane> lanes,
                          ArrayRef<Lane> near, ArrayRef<Scalar> scalars,
                          double tolerance) {
  constexpr double margin = 4;
  for (auto [lane, other, scalar] : llvm::zip(lanes, near, scalars)) {
    double value =
        scalar.format ? toDouble(lane.bits.number(), *scalar.format) : NAN;
    if (!std::isfinite(value))
      continue;
    double size = std::abs(value),
           spread =
               std::abs(toDouble(other.bits.number(), *scalar.format) - value),
           error = std::max(tolerance * std::max(1.0, size),
                            ulpsOfLibrary * LastPlace(*scalar.format).at(size));
    machine.hasRounded = true;
    error = std::max(lane.bits.error(),
                     spread <= error ? error + (margin * spread) : HUGE_VAL);
    lane.bits
        .addTaint(
            taint::inexact |
            (machine.isOutput() ? 0 : taint::rounding & ~taint::approximation))
        .setError(error);
  }
}

void Folders::run(Execution &execution, const Question &question) {
  // A question to another process takes as long as this many ops.
  constexpr uint64_t stepsToAsk = 24;
  Machine &machine = execution.machine;
  Operation *op = execution.op;
  bool isInterpreted = op->getName().getStringRef() == interpretedOpName;
  machine.assume(!machine.world.inputs.hasVariables() && !machine.bytecode,
                 isInterpreted ? Narrowing::Interpreter : Narrowing::Folders);
  if (isInterpreted)
    machine.narrow(Narrowing::Interpreter);
  if (!machine.spend(stepsToAsk))
    return;
  SmallVector<Lanes, 3> operands;
  SmallVector<Attribute> constants;
  // What the folder has been told, and so what its answer may depend on.
  Term told;
  for (Value value : op->getOperands()) {
    const Lanes &fields = operands.emplace_back(readFields(execution, value));
    if (!machine.isRunning())
      return;
    if (constants.emplace_back(constantOf(value.getType(), fields)))
      for (const Lane &lane : fields)
        told.dependOn(lane.bits).dependOn(lane.poison);
  }
  // An operand may be made up only because its own answer is still to come.
  bool isWorthAsking =
      !tool.answersLater || !told.isOpen() || !told.has(taint::unknown);
  FoldingTool::Answer answer = isWorthAsking
                                   ? ask(question, op->getContext(), constants)
                                   : FoldingTool::Answer{FoldReply::Later};

  SmallVector<FoldingTool::Answer, 2> nearby;
  for (size_t turn : {0, 1}) {
    for (auto [constant, fields, type] :
         llvm::zip(constants, operands, op->getOperandTypes()))
      if (isInterpreted && !machine.isOutput())
        constant = constantOf(
            type, nudged(fields, *fieldsOf(machine.layout, type), turn));
    if (isInterpreted && isWorthAsking)
      nearby.push_back(ask(question, op->getContext(), constants));
  }

  Lanes all;
  for (OpResult result : op->getResults()) {
    unsigned number = result.getResultNumber();
    SmallVector<Scalar> scalars = *fieldsOf(machine.layout, result.getType());
    std::optional<Lanes> fields;
    if (number < answer.results.size()) {
      auto [constant, operand] = answer.results[number];
      if (constant)
        fields = fieldsOfConstant(constant, result.getType(), scalars);
      else if (operand < operands.size() &&
               op->getOperand(operand).getType() == result.getType())
        fields = operands[operand];
    }
    for (const FoldingTool::Answer &near : nearby) {
      if (!fields)
        break;
      Attribute other =
          number < near.results.size() ? near.results[number].first : nullptr;
      allowRounding(
          machine, *fields,
          (other ? fieldsOfConstant(other, result.getType(), scalars) : fields)
              .value_or(*fields),
          scalars, tool.tolerance);
    }
    if (!fields) {
      machine.narrow(Narrowing::UnknownFunction);
      fields = makeUp(keyOf(question.key, number), operands, scalars);
    }
    for (Lane &lane : *fields) {
      lane.bits.dependOn(told);
      if (told.isOpen())
        lane.poison.addTaint(told.taint() & taint::unknown);
    }
    all.append(*fields);
  }
  giveFields(execution, all);
}

std::function<void(Execution &)> Folders::runnerFor(Operation *op) {
  return [this, question = questionAbout(op)](Execution &execution) {
    run(execution, question);
  };
}

ArrayRef<Attribute> Folders::samplesOf(Type type) {
  constexpr size_t mostExamples = 16;
  auto [known, isNew] = samples.try_emplace(type);
  if (!isNew)
    return known->second;
  SetVector<Attribute> examples;
  input->walk([&](Operation *op) {
    if (op->isRegistered() || op->getNumResults() != 1 ||
        op->getNumOperands() + op->getNumRegions() != 0 ||
        op->getResult(0).getType() != type || examples.size() >= mostExamples)
      return;
    for (auto [constant, operand] :
         ask(questionAbout(op), op->getContext(), ArrayRef<Attribute>())
             .results)
      if (constant)
        examples.insert(constant);
  });
  ConstantsRequest request{llvm::to_string(type), {}};
  Key key = keyOf(request.type);
  for (Attribute example : examples)
    key = keyOf(key,
                keyOf(request.examples.emplace_back(llvm::to_string(example))));
  auto [made, isUnasked] = tool.constants.try_emplace(usable(key));
  if (isUnasked)
    for (const std::string &text : tool.makeConstants(request).constants)
      if (Attribute constant = readConstant(text, type.getContext()))
        made->second.push_back(constant);
  examples.insert_range(made->second);
  return known->second = llvm::to_vector(examples);
}

Lane Folders::drawToken(Machine &machine, Type type, Key key) {
  Inputs &inputs = machine.world.inputs;
  machine.narrow(Narrowing::Folders);
  machine.assume(!inputs.hasVariables(), Narrowing::Folders);
  ArrayRef<Attribute> constants = samplesOf(type);
  if (!constants.empty())
    return tokenOf(
        constants[inputs.draw(key, byteScalar).number().getZExtValue() %
                  constants.size()]);
  machine.narrow(Narrowing::UnknownFunction);
  return {Term(APInt(64, keyOf(key, 0))).openUp(taint::unknown)};
}

} // namespace plumb::semantics
