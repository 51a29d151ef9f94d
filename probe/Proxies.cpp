#include "probe/Proxies.h"

#include "mlir/Transforms/DialectConversion.h"

namespace plumb {
namespace {

class Proxy : public RewritePattern {
public:
  Proxy(const RewritePattern &original, const Proxies::Handler &handler)
      : RewritePattern(original), original(original), handler(handler) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return handler(original, op, rewriter);
  }

private:
  const RewritePattern &original;
  const Proxies::Handler &handler;
};

} // namespace

Proxies::Proxies(const FrozenRewritePatternSet &originals, Handler given)
    : handler(std::move(given)) {
  if (auto anyOp = originals.getMatchAnyOpNativePatterns(); !anyOp.empty()) {
    RewritePatternSet set(anyOp.begin()->getContext());
    for (const RewritePattern &pattern : anyOp)
      set.add(std::make_unique<Proxy>(pattern, handler));
    frozen = std::move(set);
  }

  // The order of each op's patterns breaks ties, and a frozen set no longer
  // knows the order that gave it. So its table is copied, and not built anew.
  auto &table =
      const_cast<FrozenRewritePatternSet::OpSpecificNativePatternListT &>(
          frozen.getOpSpecificNativePatterns());
  table = originals.getOpSpecificNativePatterns();
  // A pattern that matches an interface or a trait stands under many ops.
  DenseMap<RewritePattern *, RewritePattern *> shared;
  for (auto &[name, patterns] : table) {
    for (RewritePattern *&pattern : patterns) {
      RewritePattern *own = nullptr;
      RewritePattern *&proxy = pattern->getRootKind() ? own : shared[pattern];
      if (!proxy)
        proxy = rooted.emplace_back(std::make_unique<Proxy>(*pattern, handler))
                    .get();
      pattern = proxy;
    }
  }
}

bool comesWithDriver(const Pattern &pattern) {
  static const SmallVector<StringRef> names = [&] {
    TypeConverter converter;
    RewritePatternSet set(pattern.getContext());
    populateAnyFunctionOpInterfaceTypeConversionPattern(set, converter);
    populateFunctionOpInterfaceTypeConversionPattern("builtin.module", set,
                                                     converter);
    SmallVector<StringRef> found;
    for (const auto &offered : set.getNativePatterns())
      found.push_back(offered->getDebugName());
    return found;
  }();
  return llvm::is_contained(names, pattern.getDebugName());
}

} // namespace plumb
