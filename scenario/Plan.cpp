#include "scenario/Plan.h"

namespace plumb::scn {

ArrayRef<Attribute> stepsOf(Operation *op) {
  if (!isa_and_present<ScnDialect>(op->getDialect()))
    return {};
  auto steps = op->getAttrOfType<ArrayAttr>(stepsAttrName);
  return steps ? steps.getValue() : ArrayRef<Attribute>();
}

std::optional<PlanStep> parseStep(Attribute step) {
  auto text = dyn_cast<StringAttr>(step);
  return text ? PlanStep::parse(text) : std::nullopt;
}

void setSteps(Operation *op, ArrayRef<Attribute> steps) {
  if (steps.empty())
    op->removeAttr(stepsAttrName);
  else
    op->setAttr(stepsAttrName, ArrayAttr::get(op->getContext(), steps));
}

std::optional<Action> actionOfFolder(Operation *op) {
  ArrayRef<Attribute> steps =
      isa<PlainOp>(op) ? stepsOf(op) : ArrayRef<Attribute>();
  std::optional<PlanStep> step =
      steps.empty() ? std::nullopt : parseStep(steps.front());
  if (!step || step->isTry)
    return std::nullopt;
  bool hasResults = op->getNumResults() != 0;
  ValueRange inputs = op->getOperands().take_front(op->getNumResults());
  if (step->action == Action::FoldInPlace ||
      (step->action == Action::Constant && hasResults) ||
      (step->action == Action::Fold && hasResults &&
       llvm::equal(inputs.getTypes(), op->getResultTypes())))
    return step->action;
  return std::nullopt;
}

bool isSealed(Operation *op) {
  return op->getNumRegions() != 0 && op->hasAttr(sealedAttrName) &&
         stepsOf(op).empty();
}

SmallVector<Block *> prunableBlocks(Operation *op) {
  SmallVector<Block *> blocks;
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      auto staysInside = [&](ValueRange values) {
        return llvm::all_of(values, [&](Value value) {
          return llvm::all_of(value.getUsers(), [&](Operation *user) {
            return block.findAncestorOpInBlock(*user);
          });
        });
      };
      if (!block.isEntryBlock() && block.hasNoPredecessors() &&
          staysInside(block.getArguments()) &&
          llvm::all_of(block, [&](Operation &inner) {
            return staysInside(inner.getResults());
          }))
        blocks.push_back(&block);
    }
  return blocks;
}

BlockArgument bindableArgument(Operation *op) {
  if (op->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
      op->getNumRegions() == 0 || op->getRegion(0).getNumArguments() == 0)
    return nullptr;
  return op->getRegion(0).getArgument(0);
}

YieldOp inlinableYield(Operation *op) {
  if (op->getNumRegions() != 1 || !op->getRegion(0).hasOneBlock())
    return nullptr;
  Block &body = op->getRegion(0).front();
  auto yield = body.empty() ? nullptr : dyn_cast<YieldOp>(body.back());
  bool fits = yield && yield->getNumOperands() == op->getNumResults() &&
              body.getNumArguments() == op->getNumOperands();
  return fits ? yield : nullptr;
}

SmallVector<Type, 3> TypeRules::convert(Type type) const {
  for (FunctionType rule : rules)
    if (rule.getInput(0) == type)
      return SmallVector<Type, 3>(rule.getResults());
  return {type};
}

/// Appends the elements of an array of types, which must all be a `T`.
template <typename T>
static bool readTypes(Attribute attribute, SmallVectorImpl<T> &types) {
  auto array = dyn_cast<ArrayAttr>(attribute);
  return array && llvm::all_of(array, [&](Attribute element) {
           auto type = dyn_cast<TypeAttr>(element);
           return type && types.emplace_back(dyn_cast<T>(type.getValue()));
         });
}

static bool readFlag(Attribute attribute, bool &flag) {
  auto given = dyn_cast<BoolAttr>(attribute);
  flag = given && given.getValue();
  return given != nullptr;
}

/// `names` are in the order of the enumerators.
template <typename Enum>
static bool readChoice(Attribute attribute, Enum &choice,
                       std::initializer_list<StringRef> names) {
  auto given = dyn_cast<StringAttr>(attribute);
  const auto *found = given ? llvm::find(names, given.getValue()) : names.end();
  if (found != names.end())
    choice = static_cast<Enum>(found - names.begin());
  return found != names.end();
}

static bool readConverter(Attribute attribute, TypeRules &converter) {
  auto readField = [&](NamedAttribute field) {
    if (field.getName() == "types")
      return readTypes(field.getValue(), converter.rules);
    if (field.getName() == "no_source")
      return readTypes(field.getValue(), converter.noSource);
    if (field.getName() == "no_target")
      return readTypes(field.getValue(), converter.noTarget);
    if (field.getName() == "refuses")
      return readTypes(field.getValue(), converter.refuses);
    return field.getName() == "by_value" &&
           readFlag(field.getValue(), converter.byValue);
  };
  auto fields = dyn_cast<DictionaryAttr>(attribute);
  return fields && llvm::all_of(fields, readField) &&
         llvm::all_of(converter.rules, [](FunctionType rule) {
           return rule.getNumInputs() == 1;
         });
}

static bool readField(NamedAttribute field, Plan &plan) {
  StringRef name = field.getName();
  Attribute value = field.getValue();
  if (name == "version")
    return isa<IntegerAttr>(value) &&
           cast<IntegerAttr>(value).getValue() == planVersion;
  if (name == "mode")
    return readChoice(value, plan.mode, {"partial", "full", "analysis"});
  if (name == "folding")
    return readChoice(value, plan.folding, {"never", "before", "after"});
  if (name == "legality")
    return readChoice(value, plan.legality, {"unknown", "dialect", "op"});
  if (name == "erase_copy")
    return readChoice(value, plan.eraseCopy, {"none", "op", "block", "greedy"});
  for (auto [flagName, flag] :
       {std::pair("rollback", &plan.rollback),
        std::pair("build_casts", &plan.buildCasts),
        std::pair("rooted", &plan.rooted), std::pair("pdl", &plan.pdl),
        std::pair("one_pattern", &plan.onePattern),
        std::pair("beyond_stock", &plan.beyondStock)})
    if (name == flagName)
      return readFlag(value, *flag);
  auto converters = dyn_cast<DictionaryAttr>(value);
  return converters && name == "converters" &&
         llvm::all_of(converters, [&](NamedAttribute named) {
           return readConverter(named.getValue(),
                                plan.converters[named.getName()]);
         });
}

static LogicalResult checkSteps(Operation *op, const Plan &plan) {
  for (Attribute text : stepsOf(op)) {
    std::optional<PlanStep> step = parseStep(text);
    if (!step)
      return op->emitError() << "unknown step " << text;
    if (!step->converter.empty() && !plan.converters.contains(step->converter))
      return op->emitError()
             << "the plan has no converter '" << step->converter << "'";
    bool suitsTerminator = step->action == Action::Replace ||
                           step->action == Action::Cancel ||
                           step->action == Action::Decline ||
                           (step->action == Action::Modify && isa<YieldOp>(op));
    if (op->hasTrait<OpTrait::IsTerminator>() && !suitsTerminator)
      return op->emitError()
             << "step " << text << " cannot apply to a terminator";
  }
  return success();
}

bool Plan::fitsThisMlir(Operation *root) const {
  bool fits = (rollback || compat::hasRollbackOff) &&
              (folding == Folding::BeforePatterns || compat::hasFoldingModes);
  if (compat::rewriterLegalizes)
    return fits;
  root->walk([&](Operation *op) {
    for (Attribute text : stepsOf(op))
      if (std::optional<PlanStep> step = parseStep(text))
        fits &= isAvailable(step->action);
  });
  return fits;
}

std::optional<Plan> Plan::read(Operation *root) {
  auto fields = root->getAttrOfType<DictionaryAttr>(planAttrName);
  if (!fields || !fields.contains("version")) {
    emitError(root->getLoc()) << "a scenario needs a '" << planAttrName
                              << "' dictionary with a version";
    return std::nullopt;
  }
  Plan plan;
  for (NamedAttribute field : fields) {
    if (!readField(field, plan)) {
      emitError(root->getLoc())
          << "a plan of version " << planVersion << " cannot have "
          << field.getName().getValue() << " = " << field.getValue();
      return std::nullopt;
    }
  }
  WalkResult steps = root->walk(
      [&](Operation *op) { return WalkResult(checkSteps(op, plan)); });
  if (steps.wasInterrupted())
    return std::nullopt;
  return plan;
}

} // namespace plumb::scn
