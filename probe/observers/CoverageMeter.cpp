#include "probe/observers/CoverageMeter.h"

#include "probe/memory/Stack.h"
#include "probe/steps/StepNames.h"
#include "properties/findings/Wording.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/xxhash.h"

namespace plumb {

void CoverageMeter::note(const Twine &feature, StringRef op) {
  SmallString<256> text;
  // Two values are reserved by DenseSet.
  uint64_t hash = llvm::xxh3_64bits(feature.toStringRef(text)) >> 1;
  if (seen.insert(hash).second)
    coverage.features.push_back({hash, op.str()});
}

void CoverageMeter::listFolders(MLIRContext *context) {
  ArrayRef<RegisteredOperationName> ops = context->getRegisteredOperations();
  if (std::exchange(opsListed, ops.size()) == ops.size())
    return;
  for (RegisteredOperationName op : ops)
    if (StringRef name = nameOfFolder(op);
        !op.hasTrait<OpTrait::ConstantLike>() &&
        listed.insert(name.data()).second)
      for (CodeAddress &hook :
           virtualFunctionsOf(op.getAsOpaquePointer(), /*most=*/1))
        coverage.offered.push_back(
            {name.str(), isInMlir(op.getAsOpaquePointer()), std::move(hook)});
}

void CoverageMeter::driverBegins(const DriverCall &call) {
  // A canonicalizer has a thousand patterns, and runs on each function.
  const auto &table = call.patterns.getOpSpecificNativePatterns();
  if (!call.isConversion() && std::exchange(lastTable, &table) == &table)
    return;
  auto list = [&](StringRef name, const RewritePattern *pattern) {
    if (listed.insert(name.data()).second)
      coverage.offered.push_back({name.str(), isInMlir(pattern)});
  };
  for (const auto &[op, patterns] : table)
    for (const RewritePattern *pattern : patterns)
      list(nameOfPattern(pattern->getDebugName(), op), pattern);
  for (const RewritePattern &pattern :
       call.patterns.getMatchAnyOpNativePatterns())
    list(pattern.getDebugName(), &pattern);
  // Only the canonicalizer is there to run every folder.
  if (call.pass == "canonicalize" && !call.ops.empty())
    listFolders(call.ops.front()->getContext());
}

void CoverageMeter::patternBegins(const Attempt &attempt) {
  bool hasConstant = false, hasRepeat = false, hasOwnKind = false;
  ValueRange operands = attempt.root->getOperands().take_front(8);
  for (Value operand : operands) {
    Operation *source = operand ? operand.getDefiningOp() : nullptr;
    hasConstant |= source && source->hasTrait<OpTrait::ConstantLike>();
    hasOwnKind |= source && source->getName() == attempt.step.op;
    hasRepeat |= llvm::count(operands, operand) > 1;
  }
  paths.emplace_back(1, '0' + hasConstant + (2 * hasRepeat) + (4 * hasOwnKind));
}

void CoverageMeter::patternEnds(const Attempt &attempt) {
  // One function may hold fifty rewrites, and what it builds tells them apart.
  if (attempt.matched)
    paths.back() +=
        spellEffect(attempt.step.op, kindsOf(attempt.created.getArrayRef())) +
        std::to_string(std::bit_width(attempt.created.size()));
  else
    paths.back().clear();
}

void CoverageMeter::attemptEnds(const Attempt &attempt) {
  note(attempt.step.pattern + Twine(attempt.applied) +
           Twine(attempt.changedIR()) + paths.pop_back_val() +
           withoutParticulars(attempt.reason),
       attempt.step.isFold && !attempt.applied
           ? ""
           : attempt.step.op.getStringRef());
}

/// Widths and shapes would make every cast a new kind.
static std::string kindsOf(TypeRange types) {
  std::string kinds;
  for (Type type : types.take_front(2))
    kinds += type ? type.getAbstractType().getName() : "null";
  return kinds;
}

void CoverageMeter::castBuilt(Operation *cast) {
  if (!llvm::is_contained(cast->getOperands(), Value()))
    note(kindsOf(cast->getOperandTypes()) + " to " +
         kindsOf(cast->getResultTypes()));
}

Coverage CoverageMeter::take() {
  seen.clear();
  paths.clear();
  lastTable = nullptr;
  return std::exchange(coverage, {});
}

} // namespace plumb
