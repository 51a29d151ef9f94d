// What identifies a pattern or a folder.
#pragma once

#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace plumb {
using namespace mlir;

/// The name of a pattern that has this debug name. It lives for ever.
StringRef nameOfPattern(StringRef debugName, OperationName root);
StringRef nameOfFolder(OperationName op);

/// `pattern`, one of `set` for `op`, unless it is PDL's.
const RewritePattern *findNative(const Pattern &pattern, Operation *op,
                                 const FrozenRewritePatternSet &set);

} // namespace plumb
