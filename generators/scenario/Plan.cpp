#include "generators/scenario/Plan.h"

namespace plumb::scn {

ArrayRef<Attribute> stepsOf(Operation *op) {
  if (!isa_and_present<ScnDialect>(op->getDialect()))
    return {};
  auto steps = op->getAttrOfType<ArrayAttr>(stepsAttrName);
  return steps ? steps.getValue() : ArrayRef<Attribute>();
}

std::optional<Step> parseStep(Attribute step) {
  auto text = dyn_cast<StringAttr>(step);
  return text ? Step::parse(text) : std::nullopt;
}

std::optional<Step> firstStep(Operation *op) {
  ArrayRef<Attribute> steps = stepsOf(op);
  return steps.empty() ? std::nullopt : parseStep(steps.front());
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

static bool readConverter(NamedAttribute named, TypeConverter &converter) {
  SmallVector<FunctionType> rules;
  SmallVector<Type> noSource, noTarget;
  auto fields = dyn_cast<DictionaryAttr>(named.getValue());
  auto readField = [&](NamedAttribute field) {
    if (field.getName() == "types")
      return readTypes(field.getValue(), rules);
    if (field.getName() == "no_source")
      return readTypes(field.getValue(), noSource);
    return field.getName() == "no_target" &&
           readTypes(field.getValue(), noTarget);
  };
  if (!fields || !llvm::all_of(fields, readField) ||
      llvm::any_of(rules,
                   [](FunctionType rule) { return rule.getNumInputs() != 1; }))
    return false;

  converter.addConversion([rules](Type type, SmallVectorImpl<Type> &results) {
    const auto *rule = llvm::find_if(
        rules, [&](FunctionType each) { return each.getInput(0) == type; });
    llvm::append_range(results, rule == rules.end() ? ArrayRef(type)
                                                    : rule->getResults());
    return success();
  });
  StringRef name = named.getName();
  converter.addSourceMaterialization([=](OpBuilder &builder, Type type,
                                         ValueRange inputs,
                                         Location loc) -> Value {
    if (llvm::is_contained(noSource, type))
      return nullptr;
    return CastOp::create(builder, loc, type, inputs, ("source " + name).str())
        .getResult(0);
  });
  converter.addTargetMaterialization([=](OpBuilder &builder, TypeRange types,
                                         ValueRange inputs,
                                         Location loc) -> SmallVector<Value> {
    if (llvm::is_contained(noTarget, types.front()))
      return {};
    return CastOp::create(builder, loc, types, inputs, ("target " + name).str())
        .getResults();
  });
  return true;
}

static bool readField(NamedAttribute field, Plan &plan) {
  StringRef name = field.getName();
  Attribute value = field.getValue();
  if (name == "version")
    return isa<IntegerAttr>(value) &&
           cast<IntegerAttr>(value).getValue() == planVersion;
  if (auto mode = dyn_cast<StringAttr>(value); mode && name == "mode") {
    plan.full = mode == "full";
    return plan.full || mode == "partial";
  }
  if (auto flag = dyn_cast<BoolAttr>(value)) {
    if (name == "rollback")
      plan.rollback = flag.getValue();
    return name == "rollback" || name == "beyond_stock";
  }
  auto converters = dyn_cast<DictionaryAttr>(value);
  return converters && name == "converters" &&
         llvm::all_of(converters, [&](NamedAttribute named) {
           return readConverter(named, plan.converters[named.getName()]);
         });
}

static LogicalResult checkSteps(Operation *op, const Plan &plan) {
  for (Attribute text : stepsOf(op)) {
    std::optional<Step> step = parseStep(text);
    if (!step)
      return op->emitError() << "unknown step " << text;
    if (!step->converter.empty() && !plan.converters.contains(step->converter))
      return op->emitError()
             << "the plan has no converter '" << step->converter << "'";
    bool suitsTerminator = step->action == Action::Replace ||
                           step->action == Action::Decline ||
                           (step->action == Action::Modify && isa<YieldOp>(op));
    if (op->hasTrait<OpTrait::IsTerminator>() && !suitsTerminator)
      return op->emitError()
             << "step " << text << " cannot apply to a terminator";
  }
  return success();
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

bool Plan::isBeyondStock(Operation *root) {
  auto fields = root->getAttrOfType<DictionaryAttr>(planAttrName);
  auto flag = fields ? fields.getAs<BoolAttr>("beyond_stock") : nullptr;
  return flag && flag.getValue();
}

} // namespace plumb::scn
