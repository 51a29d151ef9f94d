#include "properties/plan/Casts.h"

#include "compat/IR.h"
#include "properties/ir/Legality.h"
#include "properties/ir/ThroughCasts.h"

namespace plumb::oracle {

static BadCast describe(Operation *cast, BadCast::Kind kind,
                        StringRef label = {}) {
  BadCast bad{kind, refTo(cast), {}, {}, label.str()};
  llvm::raw_string_ostream from(bad.from), to(bad.to);
  llvm::interleaveComma(cast->getOperandTypes(), from);
  llvm::interleaveComma(cast->getResultTypes(), to);
  return bad;
}

static bool endsRoundTrip(Operation *last) {
  llvm::SmallPtrSet<Operation *, 4> seen;
  for (Operation *op = last;
       op->getNumOperands() != 0 && seen.insert(op).second;) {
    if (llvm::equal(op->getOperandTypes(), last->getResultTypes()))
      return true;
    Operation *previous = op->getOperand(0).getDefiningOp();
    if (!isCast(previous) ||
        !llvm::equal(previous->getResults(), op->getOperands()))
      break;
    op = previous;
  }
  return false;
}

static bool mustBeShared(Operation *cast, Reuse reuse) {
  if (cast->getNumOperands() == 0 || reuse == Reuse::None)
    return false;
  if (reuse == Reuse::OneToOne)
    return cast->getNumOperands() == 1 && cast->getNumResults() == 1;
  if (llvm::all_equal(llvm::map_range(cast->getOperands(),
                                      std::mem_fn(&Value::getParentBlock))))
    return true;
  // Unreachable code may use values that have no point in common.
  for (Operation *op = cast; op->getBlock(); op = op->getParentOp())
    if (!findReachableBlocks(*op->getParentRegion()).contains(op->getBlock()))
      return false;
  return reuse != Reuse::SameBlock;
}

static bool hasTwin(Operation *cast) {
  return llvm::any_of(cast->getOperand(0).getUsers(), [&](Operation *other) {
    return other != cast && isCast(other) &&
           llvm::equal(other->getOperands(), cast->getOperands()) &&
           other->getResultTypes() == cast->getResultTypes();
  });
}

static bool hasReason(scn::CastOp cast, const scn::Plan &plan,
                      const Forecast &forecast) {
  auto [kind, converter] = cast.getLabel().split(' ');
  if (kind == "source")
    return forecast.sourceCasts.contains(
        {converter, cast.getType(0).getAsOpaquePointer()});
  const scn::TypeRules &rules = plan.converters.at(converter);
  auto leadsThere = [&](Type type) {
    return llvm::equal(rules.convert(type), cast.getResultTypes());
  };
  return leadsThere(cast.getType(0)) ||
         llvm::any_of(rules.rules, [&](FunctionType rule) {
           return leadsThere(rule.getInput(0));
         });
}

Verdict checkCasts(Operation *output, const scn::Plan &plan,
                   const Forecast &forecast, Reuse reuse) {
  Verdict verdict;
  output->walk([&](Operation *op) {
    if (!isCast(op))
      return;
    auto report = [&](BadCast::Kind kind, StringRef label = {}) {
      verdict.violations.emplace_back(describe(op, kind, label));
    };
    auto built = dyn_cast<scn::CastOp>(op);
    if (!built && plan.buildCasts)
      report(BadCast::Unbuilt);
    else if (op->use_empty())
      report(BadCast::Unused);
    else if (endsRoundTrip(op))
      report(BadCast::RoundTrip);
    else if (mustBeShared(op, reuse) && hasTwin(op))
      report(BadCast::Repeated);
    else if (built && !hasReason(built, plan, forecast))
      report(BadCast::WrongConverter, built.getLabel());
  });
  return verdict;
}

Verdict checkCastsAreUnmarked(Operation *output) {
  Verdict verdict;
  output->walk([&](UnrealizedConversionCastOp cast) {
    for (NamedAttribute attribute : compat::attributesOf(cast))
      if (attribute.getName() != "__kind__")
        verdict.violations.emplace_back(
            describe(cast, BadCast::Marker, attribute.getName()));
  });
  return verdict;
}

bool convertsInOrder(Operation *input) {
  auto comesFirst = [](Value value, Operation *user) {
    Operation *definition = value.getDefiningOp();
    Operation *peer = definition
                          ? definition->getBlock()->findAncestorOpInBlock(*user)
                          : nullptr;
    return !peer || definition->isBeforeInBlock(peer);
  };
  WalkResult walk = input->walk([&](Operation *op) {
    Script script(op);
    return WalkResult(success(
        !script.mayLegalizeNested() && !script.has(Action::Forward) &&
        !(script.forwards() && script.steps.size() > 1) &&
        !script.has(Action::Inline) &&
        llvm::all_of(op->getOperands(),
                     [&](Value value) { return comesFirst(value, op); }) &&
        llvm::all_of(op->getRegions(), [](Region &region) {
          return llvm::hasNItems(region, findReachableBlocks(region).size());
        })));
  });
  return !walk.wasInterrupted();
}

} // namespace plumb::oracle
