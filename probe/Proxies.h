// A stand-in for each pattern of a set, with the same root, benefit, generated
// ops and name. A driver treats the two sets alike.
#pragma once

#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace plumb {
using namespace mlir;

class Proxies {
public:
  using Handler = std::function<LogicalResult(const RewritePattern &,
                                              Operation *, PatternRewriter &)>;

  /// Each proxy hands its pattern to `handler`. `originals` has no PDL.
  Proxies(const FrozenRewritePatternSet &originals, Handler handler);
  Proxies(const Proxies &) = delete;

  const FrozenRewritePatternSet &patterns() const { return frozen; }

private:
  Handler handler;
  std::vector<std::unique_ptr<RewritePattern>> rooted;
  FrozenRewritePatternSet frozen;
};

/// Whether DialectConversion.h offers this pattern, so that it is the driver's.
bool comesWithDriver(const Pattern &pattern);

} // namespace plumb
