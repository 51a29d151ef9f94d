// mlir::ConversionTarget.
#include "engine/support/Support.h"

using namespace mlir;
using Callback = ConversionTarget::DynamicLegalityCallbackFn;

/// The newer callback is asked first, and the older one if it has no opinion.
static void prepend(Callback &older, const Callback &newer) {
  if (!older) {
    older = newer;
    return;
  }
  older = [older = std::move(older), newer](Operation *op) {
    std::optional<bool> answer = newer(op);
    return answer ? answer : older(op);
  };
}

void ConversionTarget::setOpAction(OperationName op,
                                   LegalizationAction action) {
  legalOperations[op].action = action;
}

void ConversionTarget::setDialectAction(ArrayRef<StringRef> dialectNames,
                                        LegalizationAction action) {
  for (StringRef dialect : dialectNames)
    legalDialects[dialect] = action;
}

void ConversionTarget::setLegalityCallback(OperationName name,
                                           const Callback &callback) {
  prepend(legalOperations[name].legalityFn, callback);
}

void ConversionTarget::setLegalityCallback(ArrayRef<StringRef> dialects,
                                           const Callback &callback) {
  for (StringRef dialect : dialects)
    prepend(dialectLegalityFns[dialect], callback);
}

void ConversionTarget::setLegalityCallback(const Callback &callback) {
  prepend(unknownLegalityFn, callback);
}

void ConversionTarget::markOpRecursivelyLegal(OperationName name,
                                              const Callback &callback) {
  auto *found = legalOperations.find(name);
  if (found == legalOperations.end())
    llvm::reportFatalUsageError("'" + name.getStringRef() +
                                "' must be legal to be recursively legal");
  found->second.isRecursivelyLegal = true;
  if (callback)
    prepend(opRecursiveLegalityFns[name], callback);
  else
    opRecursiveLegalityFns.erase(name);
}

auto ConversionTarget::getOpInfo(OperationName op) const
    -> std::optional<LegalizationInfo> {
  // This is asked for every op. A reference to the callback saves copying it,
  // and keeps any state that it has.
  auto refer = [](const Callback &callback) {
    return callback ? Callback(std::cref(callback)) : Callback();
  };
  if (const auto *own = legalOperations.find(op); own != legalOperations.end())
    return LegalizationInfo{own->second.action, own->second.isRecursivelyLegal,
                            refer(own->second.legalityFn)};
  StringRef dialect = op.getDialectNamespace();
  if (auto shared = legalDialects.find(dialect);
      shared != legalDialects.end()) {
    auto callback = dialectLegalityFns.find(dialect);
    return LegalizationInfo{shared->second, false,
                            callback == dialectLegalityFns.end()
                                ? Callback()
                                : refer(callback->second)};
  }
  if (unknownLegalityFn)
    return LegalizationInfo{LegalizationAction::Dynamic, false,
                            refer(unknownLegalityFn)};
  return std::nullopt;
}

auto ConversionTarget::getOpAction(OperationName op) const
    -> std::optional<LegalizationAction> {
  if (std::optional<LegalizationInfo> info = getOpInfo(op))
    return info->action;
  return std::nullopt;
}

/// True for legal, false for illegal, and nothing for no opinion.
template <typename Info>
static std::optional<bool> judge(const Info &info, Operation *op) {
  using Action = ConversionTarget::LegalizationAction;
  if (info.action != Action::Dynamic)
    return info.action == Action::Legal;
  return info.legalityFn ? info.legalityFn(op) : std::nullopt;
}

auto ConversionTarget::isLegal(Operation *op) const
    -> std::optional<LegalOpDetails> {
  std::optional<LegalizationInfo> info = getOpInfo(op->getName());
  if (!info || judge(*info, op) != true)
    return std::nullopt;
  if (!info->isRecursivelyLegal)
    return LegalOpDetails{false};
  auto callback = opRecursiveLegalityFns.find(op->getName());
  return LegalOpDetails{callback == opRecursiveLegalityFns.end() ||
                        callback->second(op).value_or(true)};
}

bool ConversionTarget::isIllegal(Operation *op) const {
  std::optional<LegalizationInfo> info = getOpInfo(op->getName());
  return info && judge(*info, op) == false;
}
