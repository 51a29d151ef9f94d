// Mutations that change types. A change carries on from op to op for as long as
// the verifier agrees, and ends in an unrealized cast where it does not.
#include "generators/mutate/Mutation.h"
#include "generators/mutate/TypeChange.h"
#include "generators/shrink/Signature.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/SetVector.h"

namespace plumb::mutate {
namespace {

class Retyper {
public:
  explicit Retyper(TypeChange change) : change(std::move(change)) {}

  /// Changes the types at the positions in `mask`, operands first. Returns the
  /// op that takes the place of `op`, or null if that would not verify.
  Operation *retypeSimple(Operation *op, uint64_t mask = ~uint64_t{0}) {
    for (bool values : {false, true}) {
      Operation *copy = OpBuilder(op).clone(*op);
      bool changed = changeAttributes(copy, values);
      uint64_t rest = mask;
      auto isNext = [&] { return std::exchange(rest, std::rotr(rest, 1)) & 1; };
      for (OpOperand &use : copy->getOpOperands())
        if (Type type = change(use.get().getType());
            isNext() && type != use.get().getType()) {
          use.set(castBefore(copy, use.get(), type));
          changed = true;
        }
      for (Value result : copy->getResults())
        if (Type type = change(result.getType());
            isNext() && type != result.getType()) {
          result.setType(type);
          changed = true;
        }
      if (changed && succeeded(verify(copy))) {
        for (auto [old, result] :
             llvm::zip(op->getResults(), copy->getResults()))
          old.replaceAllUsesWith(castBefore(op, result, old.getType()));
        op->erase();
        return copy;
      }
      copy->erase();
    }
    return nullptr;
  }

  /// Changes all but the simple ops, which get casts.
  bool retypeStructure(const Subject &subject) {
    SmallVector<std::pair<OpOperand *, Type>> wanted;
    for (Operation *op : subject.ops)
      for (OpOperand &use : op->getOpOperands())
        wanted.emplace_back(&use, isSimple(op) ? use.get().getType()
                                               : change(use.get().getType()));
    bool changed = false;
    auto retype = [&](ValueRange values) {
      for (Value value : values) {
        Type type = change(value.getType());
        changed |= type != value.getType();
        value.setType(type);
      }
    };
    for (Block *block : subject.blocks)
      retype(block->getArguments());
    for (Operation *op : subject.ops)
      if (!isSimple(op)) {
        retype(op->getResults());
        changed |= changeAttributes(op, isa<SymbolOpInterface>(op) &&
                                            op->getNumRegions() == 0);
      }
    for (auto [use, type] : wanted)
      use->set(castBefore(use->getOwner(), use->get(), type));
    return changed;
  }

  /// The ops on the other side of the casts around `op`.
  SmallVector<Operation *> neighboursOf(Operation *op) const {
    SmallVector<Operation *> found;
    for (Value operand : op->getOperands())
      if (Operation *cast = operand.getDefiningOp(); casts.contains(cast))
        found.push_back(cast->getOperand(0).getDefiningOp());
    for (Operation *user : op->getUsers())
      if (casts.contains(user))
        llvm::append_range(found, user->getUsers());
    llvm::erase_if(found, [&](Operation *other) {
      return !other || casts.contains(other) || !isSimple(other);
    });
    return found;
  }

  /// Removes the casts that have become needless, or that a function's
  /// signature can take up.
  void finish(bool changeSignatures) {
    for (Operation *cast : casts) {
      Value source = cast->getOperand(0), result = cast->getResult(0);
      for (unsigned left = casts.size();
           left > 0 && casts.contains(source.getDefiningOp()); --left)
        source = source.getDefiningOp()->getOperand(0);
      cast->setOperand(0, source);
      if (source.getType() == result.getType())
        result.replaceAllUsesWith(source);
    }
    for (Operation *cast : casts) {
      if (changeSignatures && !cast->use_empty())
        moveIntoSignature(cast);
      if (cast->use_empty())
        cast->erase();
    }
    casts.clear();
  }

private:
  bool changeAttributes(Operation *op, bool values) const {
    bool changed = false;
    for (NamedAttribute named : op->getAttrDictionary())
      if (Attribute value = change(named.getValue(), values);
          value != named.getValue()) {
        op->setAttr(named.getName(), value);
        changed = true;
      }
    return changed;
  }

  Value castBefore(Operation *place, Value value, Type type) {
    if (value.getType() == type)
      return value;
    OpBuilder builder(place);
    auto cast = UnrealizedConversionCastOp::create(builder, place->getLoc(),
                                                   type, value);
    casts.insert(cast);
    return cast.getResult(0);
  }

  static void moveIntoSignature(Operation *cast) {
    Operation *function = cast->getParentOp();
    while (function && !shrink::isFunction(function))
      function = function->getParentOp();
    std::optional<shrink::Signature> signature =
        function ? shrink::Signature::of(function) : std::nullopt;
    if (!signature ||
        !SymbolTable::symbolKnownUseEmpty(function, function->getParentOp()))
      return;
    Value source = cast->getOperand(0), result = cast->getResult(0);
    Region &body = function->getRegion(0);
    OpOperand &use = *result.use_begin();
    auto argument = dyn_cast<BlockArgument>(source);
    if (argument && argument.getOwner() == &body.front() &&
        argument.getArgNumber() < signature->numArguments()) {
      // The old argument may have other users.
      Value replacement = source;
      if (source.hasOneUse() &&
          succeeded(signature->retype(
              /*isResult=*/false, argument.getArgNumber(), result.getType())))
        source.setType(result.getType());
      else
        replacement = signature->appendArgument(result.getType());
      if (replacement)
        result.replaceAllUsesWith(replacement);
    } else if (result.hasOneUse() &&
               use.getOwner()->getParentOp() == function &&
               body.hasOneBlock() && endsBlock(use.getOwner()) &&
               use.getOperandNumber() < signature->numResults() &&
               succeeded(signature->retype(/*isResult=*/true,
                                           use.getOperandNumber(),
                                           source.getType()))) {
      use.set(source);
    }
  }

  TypeChange change;
  llvm::SetVector<Operation *> casts;
};

} // namespace

static bool hasValues(Operation *op) {
  return op->getNumOperands() + op->getNumResults() != 0;
}

static TypeChange pickChange(Operation *op, const Subject &subject) {
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  for (unsigned triesLeft = 16;; --triesLeft) {
    Type sample = subject.choices.pick(types);
    TypeChange change(sample, subject.pickType(), subject.choices);
    if (triesLeft == 0 || !subject.builtinTypes ||
        subject.allows(change(sample)))
      return change;
  }
}

bool retypeOps(Subject &subject) {
  gen::Choices &choices = subject.choices;
  Operation *op = subject.pickIf(
      subject.ops, [](Operation *op) { return isSimple(op) && hasValues(op); });
  // Most changes do not suit a given op, and it is quick to ask.
  for (unsigned tries = 0; op && tries < 8; ++tries) {
    Retyper retyper(pickChange(op, subject));
    Operation *first = retyper.retypeSimple(
        op, choices.chance(30) ? choices.below(256) : ~uint64_t{0});
    llvm::SetVector<Operation *> done;
    if (first && choices.chance(70))
      done.insert(first);
    for (size_t index = 0; index < done.size(); ++index) {
      SmallVector<Operation *> found = retyper.neighboursOf(done[index]);
      for (Operation *next :
           llvm::SetVector<Operation *>(found.begin(), found.end()))
        if (Operation *changed =
                done.contains(next) ? nullptr : retyper.retypeSimple(next))
          done.insert(changed);
    }
    retyper.finish(/*changeSignatures=*/first && choices.chance(80));
    if (first)
      return true;
  }
  return false;
}

bool retypeEverything(Subject &subject) {
  Operation *sample = subject.pickIf(subject.ops, hasValues);
  if (!sample)
    return false;
  Retyper retyper(pickChange(sample, subject));
  std::vector<Operation *> simple = subject.ops;
  llvm::erase_if(simple, std::not_fn(isSimple));
  bool changed = retyper.retypeStructure(subject);
  for (Operation *op : simple)
    changed |= retyper.retypeSimple(op) != nullptr;
  retyper.finish(/*changeSignatures=*/false);
  return changed;
}

} // namespace plumb::mutate
