// Mutations of single ops, their operands and their attributes.
#include "compat/IR.h"
#include "generators/mutate/Mutation.h"
#include "generators/shrink/Spelling.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb::mutate {

bool addUnknownProducer(Subject &subject) {
  OpOperand *use = subject.pickUse();
  if (!use)
    return false;
  OpBuilder builder(use->getOwner());
  Value value = use->get();
  // A driver takes a cast in its input for one of its own, or folds it.
  Operation *producer =
      subject.choices.chance(30)
          ? UnrealizedConversionCastOp::create(builder, value.getLoc(),
                                               value.getType(), value)
          : createUnknown(builder, value.getLoc(), {}, value.getType());
  use->set(producer->getResult(0));
  return true;
}

bool addUnknownUser(Subject &subject) {
  Operation *place = subject.pickPlace();
  if (!place)
    return false;
  OpBuilder builder(place);
  SmallVector<Value> values = Subject::valuesAt(place);
  if (Operation *last = place->getPrevNode();
      last && last->getNumResults() != 0)
    values = last->getResults();
  if (!values.empty())
    createUnknown(builder, place->getLoc(), subject.choices.pick(values), {});
  return !values.empty();
}

bool rewireOperand(Subject &subject) {
  OpOperand *use = subject.pickUse();
  if (!use)
    return false;
  Value old = use->get();
  use->set(subject.valueAt(use->getOwner(), old.getType()));
  return use->get() != old;
}

Operation *copyTo(Operation *op, Operation *place, const Subject &subject) {
  Operation *copy = op->clone();
  SmallVector<std::pair<OpOperand *, Value>> inputs;
  SmallVector<Value> visible = Subject::valuesAt(place);
  copy->walk([&](Operation *user) {
    for (OpOperand &use : user->getOpOperands()) {
      Value value = use.get();
      Operation *owner = value.getDefiningOp();
      if (!copy->isAncestor(owner ? owner
                                  : value.getParentBlock()->getParentOp()) &&
          !llvm::is_contained(visible, value))
        inputs.emplace_back(&use, subject.valueAt(place, value.getType()));
    }
  });
  for (auto [use, value] : inputs)
    use->set(value);
  return OpBuilder(place).insert(copy);
}

bool duplicateOp(Subject &subject) {
  Operation *op = subject.pickIf(subject.ops, isMovable);
  if (!op)
    return false;
  Operation *copy = copyTo(op, op, subject);
  for (auto [first, second] : llvm::zip(copy->getResults(), op->getResults()))
    if (!second.use_empty())
      second.use_begin()->set(first);
  return true;
}

bool dropOp(Subject &subject) {
  Operation *op = subject.pickIf(subject.ops, isMovable);
  if (op)
    shrink::dropOp(op);
  return op != nullptr;
}

bool spliceOp(Subject &subject) {
  Operation *place = subject.pickPlace();
  Operation *op = subject.pickIf(subject.donorOps, [](Operation *op) {
    return isMovable(op) && !isa<SymbolUserOpInterface>(op);
  });
  if (!place || !op)
    return false;
  Operation *copy = copyTo(op, place, subject);
  for (Value result : copy->getResults())
    for (OpOperand &use : place->getOpOperands())
      if (use.get().getType() == result.getType() && subject.choices.chance(60))
        use.set(result);
  return true;
}

static SmallVector<RegisteredOperationName> siblingsOf(Operation *op) {
  return llvm::filter_to_vector(
      op->getContext()->getRegisteredOperations(),
      [dialect = op->getDialect()](RegisteredOperationName name) {
        return &name.getDialect() == dialect &&
               !name.hasTrait<OpTrait::IsTerminator>() &&
               name.hasTrait<OpTrait::ZeroRegions>() &&
               !name.hasTrait<OpTrait::AttrSizedOperandSegments>() &&
               !name.hasInterface<SymbolUserOpInterface>();
      });
}

static bool isPlain(Operation *op) {
  return isSimple(op) && op->isRegistered();
}

/// A pattern that recognizes a chain of ops may look past one more.
bool insertUnaryOp(Subject &subject) {
  Operation *op = subject.pickIf(subject.ops, [](Operation *op) {
    return isPlain(op) && op->getNumResults() == 1 && !op->use_empty();
  });
  if (!op)
    return false;
  SmallVector<RegisteredOperationName> names = siblingsOf(op);
  subject.choices.shuffle<RegisteredOperationName>(names);
  Value value = op->getResult(0);
  for (RegisteredOperationName name : names) {
    if (!name.hasTrait<OpTrait::OneOperand>() ||
        !name.hasTrait<OpTrait::OneResult>())
      continue;
    Operation *unary =
        OpBuilder(op->getContext())
            .create(OperationState(op->getLoc(), name, value, value.getType()));
    op->getBlock()->getOperations().insertAfter(op->getIterator(), unary);
    if (succeeded(verify(unary))) {
      value.replaceAllUsesExcept(unary->getResult(0), unary);
      return true;
    }
    unary->erase();
  }
  return false;
}

/// Another op of the dialect may accept the same operands and attributes. That
/// reaches patterns for which there is no test at all.
bool renameOp(Subject &subject) {
  Operation *op = subject.pickIf(subject.ops, isPlain);
  if (!op)
    return false;
  SmallVector<RegisteredOperationName> names = siblingsOf(op);
  for (unsigned tries = 0; !names.empty() && tries < 12; ++tries) {
    RegisteredOperationName name = subject.choices.pick(names);
    if (name == op->getName())
      continue;
    OperationState state(op->getLoc(), name, op->getOperands(),
                         op->getResultTypes());
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (llvm::is_contained(name.getAttributeNames(), attribute.getName()))
        state.attributes.push_back(attribute);
    Operation *other = OpBuilder(op).create(state);
    if (succeeded(verify(other))) {
      op->replaceAllUsesWith(other);
      op->erase();
      return true;
    }
    other->erase();
  }
  return false;
}

static int64_t varyNumber(int64_t number, gen::Choices &choices) {
  auto plus = [&](uint64_t step) {
    return static_cast<int64_t>(number + step);
  };
  return choices.pick(std::array<int64_t, 10>{0, 1, -1, 2, 3, plus(1), plus(-1),
                                              plus(number), 64, INT32_MAX});
}

std::string withOtherNumber(StringRef text, gen::Choices &choices) {
  SmallVector<StringRef> numbers = shrink::numbersIn(text);
  if (numbers.empty())
    return text.str();
  StringRef old = choices.pick(numbers);
  int64_t power = int64_t{1} << choices.below(choices.chance(70) ? 9 : 33);
  int64_t number = choices.pick(std::array<int64_t, 6>{
      choices.below(4), choices.below(20), -int64_t{choices.below(4)}, power,
      power - 1, -power});
  return (text.take_front(old.begin() - text.begin()) + Twine(number) +
          (old.contains('.') ? choices.pick(std::array{".0", ".5"}) : "") +
          text.drop_front(old.end() - text.begin()))
      .str();
}

Attribute vary(Attribute attribute, gen::Choices &choices) {
  MLIRContext *context = attribute.getContext();
  if (auto integer = dyn_cast<IntegerAttr>(attribute)) {
    APInt old = integer.getValue();
    return IntegerAttr::get(
        integer.getType(),
        APInt(64, varyNumber(old.trySExtValue().value_or(0), choices), true)
            .sextOrTrunc(old.getBitWidth()));
  }
  if (auto number = dyn_cast<FloatAttr>(attribute))
    return FloatAttr::get(number.getType(),
                          choices.pick(std::array{0.0, -0.0, 1.0, -1.0, 0.5}));
  if (auto dense = dyn_cast<compat::DenseNumbersAttr>(attribute);
      dense && !dense.empty() && dense.getElementType().isIntOrIndexOrFloat())
    return DenseElementsAttr::get(
        dense.getType(), vary(*dense.value_begin<Attribute>(), choices));
  if (auto map = dyn_cast<AffineMapAttr>(attribute);
      map && map.getValue().getNumResults() != 0) {
    AffineMap old = map.getValue();
    SmallVector<AffineExpr> results(old.getResults());
    AffineExpr &result = results[choices.below(results.size())];
    result = result + choices.pick(std::array{-4, -2, -1, 1, 2, 4});
    return AffineMapAttr::get(AffineMap::get(
        old.getNumDims(), old.getNumSymbols(), results, context));
  }
  auto varyList = [&](auto elements, auto varyElement) {
    size_t index = choices.below(elements.size());
    if (choices.chance(20))
      elements.erase(elements.begin() + index);
    else if (choices.chance(20))
      std::swap(elements[index], elements.front());
    else if (auto varied = varyElement(elements[index]))
      elements[index] = *varied;
    return elements;
  };
  auto anyNumber = [&](int64_t old) {
    return std::optional(varyNumber(old, choices));
  };
  if (auto list = dyn_cast<DenseI64ArrayAttr>(attribute); list && !list.empty())
    return DenseI64ArrayAttr::get(
        context, varyList(llvm::to_vector(list.asArrayRef()), anyNumber));
  if (auto list = dyn_cast<ArrayAttr>(attribute); list && !list.empty())
    return ArrayAttr::get(
        context, varyList(llvm::to_vector(list), [&](Attribute element) {
          Attribute varied = vary(element, choices);
          return varied ? std::optional(varied) : std::nullopt;
        }));
  if (std::string text = llvm::to_string(attribute);
      text.starts_with('#') && !shrink::numbersIn(text).empty())
    return parseAttribute(withOtherNumber(text, choices), context);
  return nullptr;
}

/// An op verifies without such an attribute, but no parser would leave it out.
static bool hasDefault(Operation *op, StringAttr name) {
  OwningOpRef<Operation *> blank =
      Operation::create(OperationState(op->getLoc(), op->getName()));
  return blank.get()->hasAttr(name);
}

bool varyAttribute(Subject &subject) {
  gen::Choices &choices = subject.choices;
  Operation *op = subject.pickIf(subject.ops, [](Operation *op) {
    return op->getAttrDictionary().size() >
           (isa<SymbolOpInterface>(op) ? 2 : 0);
  });
  for (unsigned tries = 0; op && tries < 4; ++tries) {
    NamedAttribute old = choices.pick(op->getAttrDictionary().getValue());
    StringAttr name = old.getName();
    if (name.getValue().ends_with("SegmentSizes") ||
        (isa<TypeAttr>(old.getValue()) && op->getNumRegions() != 0))
      continue;
    // Only its dialect can make an attribute of its own, so take another op's.
    Operation *other = subject.pickIf(subject.donorOps, [&](Operation *other) {
      Attribute theirs = other->getAttr(name);
      return theirs && theirs != old.getValue() &&
             theirs.getTypeID() == old.getValue().getTypeID();
    });
    if (Attribute value = other && choices.chance(50)
                              ? other->getAttr(name)
                              : vary(old.getValue(), choices))
      op->setAttr(name, value);
    else if (!hasDefault(op, name))
      op->removeAttr(name);
    if (op->getAttr(name) != old.getValue() &&
        succeeded(verify(op, /*verifyRecursively=*/false)))
      return true;
    op->setAttr(name, old.getValue());
  }
  return false;
}

} // namespace plumb::mutate
