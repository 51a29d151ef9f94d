#include "probe/observers/Explainer.h"

#include "compat/Diagnostics.h"
#include "compat/IR.h"
#include "probe/hooks/Canary.h"
#include "probe/steps/StepNames.h"
#include "properties/ir/ThroughCasts.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb {
using llvm::formatv;

Explainer::Explainer(Operation *root)
    : errors(root->getContext(), [this](Diagnostic &diagnostic) {
        explainError(diagnostic);
        return failure();
      }) {
  root->walk(
      [&](UnrealizedConversionCastOp cast) { castsOfInput.insert(cast); });
}

void Explainer::willDestroy(OpOrBlock doomed) {
  auto *op = dyn_cast<Operation *>(doomed);
  histories.erase(op);
  castsOfInput.erase(op);
  for (Conversion &conversion : conversions)
    conversion.outermost.remove(op);
  // An attempt that is under way still needs the record of its root.
  if (open.empty())
    records.erase(op);
}

static std::string spell(TypeRange types) {
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::interleaveComma(types, os);
  return types.size() == 1 ? text : "(" + text + ")";
}

static StringRef whyIllegal(Operation *op, const ConversionTarget &target) {
  using Action = ConversionTarget::LegalizationAction;
  std::optional<Action> action = target.getOpAction(op->getName());
  if (!action)
    return "is not marked legal in the target";
  return action == Action::Illegal ? "is marked illegal in the target"
                                   : "is illegal by the target's callback";
}

/// A driver skips a pattern that says it makes an op which cannot become legal.
static std::string whyUntried(const RewritePattern &pattern,
                              const DriverCall &call) {
  for (OperationName made : pattern.getGeneratedOps())
    if (call.target->getOpAction(made).value_or(
            ConversionTarget::LegalizationAction::Illegal) ==
        ConversionTarget::LegalizationAction::Illegal)
      return formatv("it declares that it makes '{0}', which cannot become "
                     "legal",
                     made.getStringRef());
  return "it is under way already, and does not allow recursion";
}

Explainer::Record Explainer::describe(Operation *op,
                                      const DriverCall &call) const {
  Record record{
      {{positionOf(op->getLoc()),
        formatv("'{0}' : {1} -> {2} {3}", nameOf(op),
                spell(op->getOperandTypes()), spell(op->getResultTypes()),
                whyIllegal(op, *call.target))}},
      {}};
  for (const RewritePattern *pattern :
       call.patterns.getOpSpecificNativePatterns().lookup(op->getName()))
    record.untried.emplace_back(
        nameOfPattern(pattern->getDebugName(), op->getName()),
        whyUntried(*pattern, call));
  return record;
}

Explainer::Tree Explainer::Record::conclude() const {
  Tree result = tree;
  for (const auto &[pattern, why] : untried)
    result.children.push_back(
        {{{}, (pattern + " was not tried: " + why).str()}});
  if (result.children.empty())
    result.children.push_back({{{}, "no pattern exists for it"}});
  return result;
}

Explainer::Record &Explainer::recordOf(Operation *op, const DriverCall &call) {
  if (!open.empty() && open.back().newOps.contains(op))
    return open.back().newOps[op];
  if (!records.contains(op))
    records[op] = describe(op, call);
  return records[op];
}

void Explainer::driverBegins(const DriverCall &call) {
  if (!call.isConversion())
    return;
  Conversion &conversion = conversions.emplace_back(Conversion{&call});
  for (Operation *op : call.ops) {
    while (op->getParentOp())
      op = op->getParentOp();
    conversion.outermost.insert(op);
  }
}

static bool isConversionPattern(const Attempt &attempt) {
  return attempt.call.isConversion() && !attempt.step.isFold;
}

void Explainer::patternBegins(const Attempt &attempt) {
  if (!isConversionPattern(attempt))
    return;
  recordOf(attempt.root, attempt.call);
  open.emplace_back();
}

/// Calls `visit` with each type that a pattern for `op` may have to convert.
static void forEachType(Operation *op,
                        function_ref<void(Type, const Twine &)> visit) {
  for (auto [index, type] : llvm::enumerate(op->getOperandTypes()))
    visit(type, "operand #" + Twine(index));
  for (auto [index, type] : llvm::enumerate(op->getResultTypes()))
    visit(type, "result #" + Twine(index));
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Type type : block.getArgumentTypes())
        visit(type, "a block argument");
  for (NamedAttribute attribute : compat::attributesOf(op)) {
    auto held = dyn_cast<TypeAttr>(attribute.getValue());
    auto function = held ? dyn_cast<FunctionType>(held.getValue()) : nullptr;
    std::string part = "the attribute " + attribute.getName().str();
    if (function)
      for (Type type : llvm::concat<const Type>(function.getInputs(),
                                                function.getResults()))
        visit(type, part);
    else if (held)
      visit(held.getValue(), part);
  }
}

void Explainer::patternEnds(const Attempt &attempt) {
  if (!isConversionPattern(attempt))
    return;
  for (Attempt::Illegal illegal : attempt.illegal)
    open.back().newOps[illegal.op] = describe(illegal.op, attempt.call);
  for (Operation *op : attempt.created)
    histories[op] = {
        {{},
         formatv("{0} made it from '{1}', in pass {2}", attempt.step.pattern,
                 attempt.step.op.getStringRef(), attempt.call.pass)}};
  if (attempt.matched || !attempt.converter ||
      (attempt.changedIR() && !attempt.rollback))
    return;
  DenseSet<Type> seen;
  forEachType(attempt.root, [&](Type type, const Twine &part) {
    SmallVector<Type> converted;
    if (seen.insert(type).second &&
        failed(attempt.converter->convertType(type, converted)))
      open.back().refusedTypes.push_back(
          {{{},
            formatv("the type {0} of {1} does not convert", type,
                    part.str())}});
  });
}

void Explainer::attemptEnds(const Attempt &attempt) {
  if (!isConversionPattern(attempt))
    return;
  Open ended = open.pop_back_val();
  StringRef name = attempt.step.pattern;
  if (attempt.applied) {
    records.erase(attempt.root);
    return;
  }
  Tree tree{
      {{},
       name.str() + (attempt.reason.empty() ? " declined, and gave no reason"
                                            : " declined: " + attempt.reason)},
      std::move(ended.refusedTypes)};
  if (attempt.matched) {
    tree.remark.text = name.str() + " applied, but the driver undid it";
    if (!attempt.illegal.empty()) {
      tree.remark.text = name.str() + " applied, but left an op that could "
                                      "not be legalized in its turn";
      tree.children.push_back(
          ended.newOps[attempt.illegal.front().op].conclude());
    }
  }
  Record &record = !open.empty() && open.back().newOps.contains(attempt.root)
                       ? open.back().newOps[attempt.root]
                       : records[attempt.root];
  record.tree.children.push_back(std::move(tree));
  llvm::erase_if(record.untried,
                 [&](const auto &untried) { return untried.first == name; });
}

/// The ops that use the results of `cast`, or of the casts that do.
static SmallVector<Operation *> findUsersBeyond(Operation *cast) {
  llvm::SmallSetVector<Operation *, 4> reached;
  reached.insert(cast);
  SmallVector<Operation *> users;
  for (size_t index = 0; index < reached.size(); ++index) {
    if (isUnrealizedCast(reached[index]))
      reached.insert_range(reached[index]->getUsers());
    else
      users.push_back(reached[index]);
  }
  return users;
}

void Explainer::driverEnds(const DriverCall &call, Operation *scope) {
  if (!call.isConversion())
    return;
  conversions.pop_back();
  auto remember = [&](Operation *op, bool isUser) {
    if (!op || isUnrealizedCast(op))
      return;
    // What stood in an op's way says more than that a later pass let it be.
    if (!call.target->isLegal(op) &&
        (records.contains(op) || !histories.contains(op))) {
      histories[op] = recordOf(op, call).conclude();
      histories[op].remark.text.insert(
          0, formatv("in pass {0}, ", call.pass).str());
    } else if (isUser && !histories.contains(op)) {
      histories[op] = {{{},
                        formatv("it is legal in pass {0}, so no pattern "
                                "was tried",
                                call.pass)}};
    }
  };
  if (scope)
    scope->walk([&](UnrealizedConversionCastOp cast) {
      for (Operation *user : cast->getUsers())
        remember(user, /*isUser=*/true);
      for (Value input : cast.getInputs())
        remember(input.getDefiningOp(), /*isUser=*/false);
    });
  if (conversions.empty())
    records.clear();
}

Explainer::Tree Explainer::explainCast(Operation *cast, Operation *user) const {
  auto withHistory = [&](Operation *op, Location location, std::string text) {
    Tree tree{{positionOf(location), std::move(text)}};
    if (auto history = histories.find(op); history != histories.end())
      tree.children.push_back(history->second);
    return tree;
  };
  Tree tree{
      {positionOf(user->getLoc()),
       formatv("a cast from {0} to {1} is left", spell(cast->getOperandTypes()),
               spell(cast->getResultTypes()))}};
  Value input = cast->getNumOperands() ? cast->getOperand(0) : Value();
  Operation *producer = input ? input.getDefiningOp() : nullptr;
  if (!input)
    tree.children.push_back(
        {{positionOf(cast->getLoc()), "nothing produces the value: it was "
                                      "erased, or converts to nothing"}});
  else
    tree.children.push_back(withHistory(
        producer, input.getLoc(),
        formatv(
            "the producer, {0}'{1}', gives {2}", producer ? "" : "a block of ",
            nameOf(producer ? producer : input.getParentBlock()->getParentOp()),
            spell(cast->getOperandTypes()))));
  tree.children.push_back(withHistory(
      user, user->getLoc(),
      formatv("the user, '{0}', wants another type", nameOf(user))));
  for (OpOperand &use : user->getOpOperands())
    if (Operation *last = use.get().getDefiningOp();
        isUnrealizedCast(last) &&
        (last == cast || llvm::is_contained(cast->getUsers(), last)))
      tree.children.back().remark.text =
          formatv("the user, '{0}', wants {1} for operand #{2}", nameOf(user),
                  use.get().getType(), use.getOperandNumber());
  return tree;
}

void Explainer::explainError(Diagnostic &error) {
  std::string text = error.str();
  castFailed |= compat::unbuiltCastIn(text).has_value();
  std::optional<StringRef> name = compat::illegalOpIn(text);
  if (!conversions.empty() && !workingHooks().errorTexts)
    flatten({{positionOf(error.getLocation()),
              "this error cannot be explained: " +
                  reasonOf(Skip::UnknownErrorText).str()}},
            0);
  if (conversions.empty() || !name)
    return;
  const DriverCall &call = *conversions.back().call;
  Operation *stuck = nullptr;
  for (Operation *root : conversions.back().outermost)
    root->walk([&](Operation *op) {
      if (op->getLoc() == error.getLocation() && nameOf(op) == name &&
          (!stuck || records.contains(op)))
        stuck = op;
    });
  if (!stuck)
    return;
  Tree tree = recordOf(stuck, call).conclude();
  if (isUnrealizedCast(stuck))
    for (Operation *user : ArrayRef(findUsersBeyond(stuck)).take_front())
      tree.children.push_back(explainCast(stuck, user));
  flatten({{tree.remark.position, formatv("pass {0} failed to legalize '{1}'",
                                          call.pass, nameOf(stuck))},
           {tree}},
          0);
}

void Explainer::flatten(const Tree &tree, unsigned depth) {
  explanation.push_back({depth, tree.remark});
  for (const Tree &child : tree.children)
    flatten(child, depth + 1);
}

/// Whether the casts after `cast` lead back to its input before `user`.
static bool isUndoneFor(Operation *cast, Operation *user) {
  return !llvm::is_contained(cast->getUsers(), user) &&
         llvm::any_of(user->getOperands(), [&](Value operand) {
           Operation *last = operand.getDefiningOp();
           return isUnrealizedCast(last) &&
                  last->getResultTypes() == cast->getOperandTypes();
         });
}

Explanation Explainer::finish(Operation *root, bool succeeded) {
  if (!root || (!succeeded && !castFailed))
    return std::move(explanation);
  llvm::StringSet<> shown;
  root->walk([&](UnrealizedConversionCastOp cast) {
    if (castsOfInput.contains(cast) ||
        llvm::any_of(cast.getInputs(), [](Value input) {
          return isUnrealizedCast(input.getDefiningOp());
        }))
      return;
    for (Operation *user : findUsersBeyond(cast)) {
      Tree tree = explainCast(cast, user);
      if (isUndoneFor(cast, user))
        tree = {{tree.remark.position,
                 "casts are left that undo each other; "
                 "--reconcile-unrealized-casts removes them"}};
      // One of each kind is enough.
      std::string kind = tree.remark.text;
      for (const Tree &child : tree.children)
        kind += child.remark.text;
      if (shown.insert(kind).second)
        flatten(tree, 0);
    }
  });
  return std::move(explanation);
}

} // namespace plumb
