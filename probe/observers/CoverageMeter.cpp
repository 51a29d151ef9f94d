#include "probe/observers/CoverageMeter.h"

#include "probe/steps/StepNames.h"
#include "properties/findings/Wording.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/xxhash.h"

namespace plumb {

/// Two values are reserved by DenseSet.
static uint64_t hashOf(const Twine &feature) {
  SmallString<256> text;
  return llvm::xxh3_64bits(feature.toStringRef(text)) >> 1;
}

void CoverageMeter::driverBegins(const DriverCall &call) {
  // A canonicalizer has a thousand patterns, and runs on each function.
  const auto &table = call.patterns.getOpSpecificNativePatterns();
  if (!call.isConversion() && std::exchange(lastTable, &table) == &table)
    return;
  auto list = [&](StringRef name) {
    if (listed.insert(name.data()).second)
      offered.push_back(name.str());
  };
  for (const auto &[op, patterns] : table)
    for (const RewritePattern *pattern : patterns)
      list(nameOfPattern(pattern->getDebugName(), op));
  for (const RewritePattern &pattern :
       call.patterns.getMatchAnyOpNativePatterns())
    list(pattern.getDebugName());
}

void CoverageMeter::attemptEnds(const Attempt &attempt) {
  // What a pattern builds stands for the path that it took.
  uint64_t built = 0;
  if (attempt.matched)
    built = std::bit_width(attempt.created.size());
  features.insert(hashOf(attempt.step.pattern + Twine(attempt.applied) +
                         Twine(attempt.changedIR()) + Twine(built) +
                         withoutParticulars(attempt.reason)));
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
    features.insert(hashOf(kindsOf(cast->getOperandTypes()) + " to " +
                           kindsOf(cast->getResultTypes())));
}

Coverage CoverageMeter::take() {
  Coverage coverage{{features.begin(), features.end()},
                    std::exchange(offered, {})};
  features.clear();
  lastTable = nullptr;
  return coverage;
}

} // namespace plumb
