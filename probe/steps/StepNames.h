// What identifies a pass, a pattern or a folder.
#pragma once

#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "properties/findings/Finding.h"

namespace mlir {
class Pass;
} // namespace mlir

namespace plumb {
using namespace mlir;

/// Its flag, or else its class. Empty for one that only runs others on nested
/// ops.
StringRef nameOfPass(const Pass &pass);
inline PassId idOf(const Pass &pass) { return reinterpret_cast<PassId>(&pass); }

/// The name of a pattern that has this debug name. It lives for ever.
StringRef nameOfPattern(StringRef debugName, OperationName root);
StringRef nameOfFolder(OperationName op);

/// `pattern`, one of `set` for `op`, unless it is PDL's.
const RewritePattern *findNative(const Pattern &pattern, Operation *op,
                                 const FrozenRewritePatternSet &set);

} // namespace plumb
