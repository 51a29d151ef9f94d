#include "generators/grow/Growth.h"

#include "generators/grow/Fitter.h"
#include "generators/shrink/Signature.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include <numeric>

namespace plumb::grow {
namespace {

class Grower {
public:
  Grower(const mutate::Subject &subject, Operation *function,
         shrink::Signature signature, ArrayRef<std::string> texts)
      : subject(subject), choices(subject.choices), function(function),
        body(function->getRegion(0)), signature(std::move(signature)),
        fitter(subject) {
    for (const std::string &text : texts)
      if (std::optional<Template> model =
              Template::parse(text, function->getContext());
          model && !model->types.empty())
        (isConstant(model->op) ? constants : models).push_back(*model);
  }

  bool run() {
    if (models.empty())
      return false;
    if (!models.front().op->isRegistered())
      guess = choices.pick(std::array{"", ".constant", ".const"});
    bool hasGrown = false;
    if (body.hasOneBlock() && choices.chance(55)) {
      hasGrown = clear() && plant();
      while (hasGrown && opsLeft > 0 && choices.chance(70))
        addUser();
    } else {
      opsLeft = std::min(opsLeft, 2U);
      hasGrown = body.hasOneBlock() && choices.chance(35) ? addUser() : feed();
    }
    if (!hasGrown || !standIns.empty())
      return false;
    // Many patterns ask whether a value has other users.
    if (Value inner = choices.chance(15) ? pickResult() : nullptr;
        inner && body.hasOneBlock() && signature.numResults() < 3)
      yield(inner);
    prune();
    return true;
  }

private:
  Operation *terminator() const { return &body.back().back(); }

  bool clear() {
    // The old name would only mislead.
    if (StringRef name = "grown";
        !SymbolTable::lookupSymbolIn(function->getParentOp(), name))
      SymbolTable::setSymbolName(function, name);
    terminator()->setOperands({});
    body.front().dropAllReferences();
    body.front().getOperations().erase(body.front().begin(),
                                       terminator()->getIterator());
    for (unsigned index : llvm::reverse(llvm::seq(signature.numResults())))
      if (failed(signature.eraseResult(index)))
        return false;
    prune();
    return true;
  }

  void prune() {
    function->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
      if (op != function && isOpTriviallyDead(op))
        op->erase();
    });
    for (unsigned index : llvm::reverse(llvm::seq(signature.numArguments())))
      if (body.getArgument(index).use_empty())
        (void)signature.eraseArgument(index);
  }

  bool yield(ValueRange values) {
    return llvm::all_of(values, [&](Value value) {
      if (failed(signature.appendResult(value.getType())))
        return false;
      terminator()->insertOperands(terminator()->getNumOperands(), value);
      return true;
    });
  }

  /// Null if the last block has no op but constants.
  Value pickResult() const {
    std::vector<Value> values;
    for (Operation &op : body.back())
      if (!isConstant(&op))
        llvm::append_range(values, op.getResults());
    return values.empty() ? nullptr : choices.pick(values);
  }

  /// Makes the first op of a new body.
  bool plant() {
    const Template &model = models.front();
    size_t slot = choices.below(model.types.size());
    // Another template may fit only the types that it has.
    Type other = choices.pick(choices.pick(models).types);
    for (Type type :
         {choices.chance(60) ? fitter.resize(model.types[slot]) : nullptr,
          choices.chance(40) ? other : nullptr, model.types[slot]})
      if (std::optional<Instance> made =
              type ? fitter.fit(model, slot, type, terminator()) : std::nullopt)
        return yield(wire(*made)->getResults());
    return false;
  }

  /// Puts a new op on top of a value, and returns its results instead.
  bool addUser() {
    opsLeft -= opsLeft != 0;
    Value value = pickResult();
    const Template &model = models[choices.below(models.size())];
    if (!value || model.inputs.empty())
      return false;
    std::vector<size_t> slots;
    for (auto [slot, input] : llvm::enumerate(model.inputs))
      slots.insert(
          slots.end(),
          input.getType().getTypeID() == value.getType().getTypeID() ? 8 : 1,
          slot);
    size_t slot = choices.pick(slots);
    std::optional<Instance> made =
        fitter.fit(model, slot, value.getType(), terminator());
    if (!made)
      return false;
    for (OpOperand &use : terminator()->getOpOperands())
      if (unsigned index = use.getOperandNumber();
          use.get() == value && made->op->getNumResults() != 0 &&
          index < signature.numResults() &&
          succeeded(signature.eraseResult(index))) {
        terminator()->eraseOperand(index);
        break;
      }
    ++opsLeft;
    replace(made->inputs[slot], value);
    made->inputs.erase(made->inputs.begin() + slot);
    return yield(wire(*made)->getResults());
  }

  /// Gives an op that is there another operand.
  bool feed() {
    Operation *user = subject.pickIf(subject.ops, [&](Operation *op) {
      return op->getNumOperands() != 0 && function->isProperAncestor(op);
    });
    if (!user)
      return false;
    OpOperand &use = user->getOpOperand(choices.below(user->getNumOperands()));
    Value value = valueFor(use.get().getType(), user);
    if (!value || value == use.get())
      return false;
    use.set(value);
    return true;
  }

  void replace(Value standIn, Value value) {
    standIn.replaceAllUsesWith(value);
    standIns.erase(standIn);
    standIn.getDefiningOp()->erase();
  }

  Operation *wire(Instance made) {
    opsLeft -= opsLeft != 0;
    standIns.insert_range(made.inputs);
    choices.shuffle<Value>(made.inputs);
    for (Value input : made.inputs)
      if (Value value = valueFor(input.getType(), made.op))
        replace(input, value);
    return made.op;
  }

  Value valueFor(Type type, Operation *user) {
    if (Value result =
            opsLeft > 0 && choices.chance(60) ? resultFor(type, user) : nullptr)
      return result;
    if (Value constant =
            choices.chance(percentConstant) ? constantFor(type, user) : nullptr)
      return constant;
    SmallVector<Value> known =
        mutate::Subject::valuesAt(user, /*withLater=*/false);
    llvm::erase_if(known, [&](Value value) {
      return value.getType() != type || standIns.contains(value);
    });
    if (Value argument = known.empty() || !choices.chance(percentRepeated)
                             ? signature.appendArgument(type)
                             : nullptr)
      return argument;
    return known.empty() ? constantFor(type, user) : choices.pick(known);
  }

  Value resultFor(Type type, Operation *user) {
    std::vector<size_t> order(models.size());
    std::iota(order.begin(), order.end(), 0);
    choices.shuffle<size_t>(order);
    for (size_t index : ArrayRef(order).take_front(3)) {
      const Template &model = models[index];
      if (model.op->getNumResults() == 0 || misfits.contains({model.op, type}))
        continue;
      unsigned result = choices.below(model.op->getNumResults());
      if (std::optional<Instance> made =
              fitter.fit(model, model.inputs.size() + result, type, user))
        return wire(*made)->getResult(result);
      misfits.insert({model.op, type});
    }
    return nullptr;
  }

  Value materialize(Dialect *dialect, Type type, Operation *user) {
    OpBuilder builder(user);
    Attribute value = dialect ? fitter.pickConstant(type) : nullptr;
    Operation *op = value ? dialect->materializeConstant(builder, value, type,
                                                         user->getLoc())
                          : nullptr;
    if (op && op->getResult(0).getType() == type && succeeded(verify(op)))
      return op->getResult(0);
    if (op)
      op->erase();
    return nullptr;
  }

  /// The tests need not have the op for a constant.
  Value constantFor(Type type, Operation *user) {
    if (Value value = materialize(user->getDialect(), type, user))
      return value;
    for (const Template &model : constants)
      if (Type(model.types.back()).getTypeID() == type.getTypeID())
        if (std::optional<Instance> made = fitter.fit(model, 0, type, user))
          return made->op->getResult(0);
    // Of another tool's dialect we know only the name, and its verifier
    // decides.
    if (Attribute value = user->isRegistered() || guess.empty()
                              ? nullptr
                              : fitter.pickConstant(type))
      return OpBuilder(user)
          .create(
              user->getLoc(),
              StringAttr::get(type.getContext(),
                              user->getName().getDialectNamespace() + guess),
              {}, type,
              NamedAttribute(StringAttr::get(type.getContext(), "value"),
                             value))
          ->getResult(0);
    return materialize(type.getContext()->getOrLoadDialect("arith"), type,
                       user);
  }

  const mutate::Subject &subject;
  gen::Choices &choices;
  Operation *function;
  Region &body;
  shrink::Signature signature;
  Fitter fitter;
  std::vector<Template> models, constants;
  DenseSet<std::pair<Operation *, Type>> misfits;
  /// The inputs of new ops that have no value yet.
  DenseSet<Value> standIns;
  // Each program has its own habits, since a rewrite may need all its operands
  // to be constants, or none.
  unsigned opsLeft = choices.pick(std::array{2U, 3U, 1U, 2U, 3U, 4U, 6U});
  unsigned percentConstant = choices.pick(std::array{30U, 0U, 30U, 50U, 70U});
  unsigned percentRepeated = choices.pick(std::array{30U, 10U, 60U, 90U});
  /// How the name of a constant op may end. Empty for that of `arith`.
  StringRef guess;
};

} // namespace

Grown grow(Operation *root, ArrayRef<std::string> templates,
           gen::Choices &choices,
           std::optional<ArrayRef<std::string>> builtinTypes) {
  MLIRContext *context = root->getContext();
  ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
  SmallVector<Operation *> functions;
  DenseSet<StringAttr> named;
  root->walk([&](Operation *op) {
    op->getAttrDictionary().walk(
        [&](SymbolRefAttr symbol) { named.insert(symbol.getLeafReference()); });
  });
  // Nothing calls these, so their signatures may change.
  for (Operation *op : mutate::Subject(root, nullptr, choices).ops)
    if (shrink::isFunction(op) &&
        op->hasAttr(SymbolTable::getSymbolAttrName()) &&
        !op->getRegion(0).empty() &&
        op->getParentOp()->hasTrait<OpTrait::SymbolTable>() &&
        llvm::none_of(
            functions,
            [&](Operation *outer) { return outer->isAncestor(op); }) &&
        !named.contains(SymbolTable::getSymbolName(op)))
      functions.push_back(op);
  choices.shuffle<Operation *>(functions);
  std::optional<shrink::Signature> signature;
  Operation **function = llvm::find_if(functions, [&](Operation *op) {
    return (signature = shrink::Signature::of(op)).has_value();
  });
  if (!signature)
    return Grown::Nowhere;
  for (Operation *other : functions)
    if (other != *function)
      other->erase();

  mutate::Subject subject(root, nullptr, choices);
  subject.builtinTypes = builtinTypes;
  // Most tries do not verify, and to print each op would take most of the time.
  bool printsOps = context->shouldPrintOpOnDiagnostic();
  context->printOpOnDiagnostic(false);
  bool isValid = Grower(subject, *function, *signature, templates).run() &&
                 !shrink::hasLooseEnd(root) && succeeded(verify(root));
  context->printOpOnDiagnostic(printsOps);
  return isValid ? Grown::Valid : Grown::Invalid;
}

} // namespace plumb::grow
