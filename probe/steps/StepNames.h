// What identifies a pass, a pattern or a folder.
#pragma once

#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "properties/findings/Finding.h"

namespace mlir {
class Pass;
} // namespace mlir

namespace plumb {
using namespace mlir;

/// A pass's flag, or else its class. Empty for a pass that only runs others on
/// nested ops.
StringRef nameOfPass(const Pass &pass);
inline PassId idOf(const Pass &pass) { return reinterpret_cast<PassId>(&pass); }

/// For an op of a transform script, by its documentation.
Promise promiseOf(Operation *op);

/// The name of a pattern that has this debug name. It lives for ever.
StringRef nameOfPattern(StringRef debugName, OperationName root);
StringRef nameOfFolder(OperationName op);

/// Whether the class of this pattern, or of this op's model, is compiled into
/// libMLIR.so.
bool isInMlir(const void *object);

using OpKinds = SmallVector<OperationName, 4>;
/// Without constants and casts, which come and go with the operands.
OpKinds kindsOf(ArrayRef<Operation *> ops);
/// For `StepRef::effect`.
std::string spellEffect(OperationName root, const OpKinds &made);

/// Whether DialectConversion.h offers this pattern, so that it is the driver's.
bool comesWithDriver(const Pattern &pattern);
/// `pattern`, one of `set` for `op`, unless it is PDL's.
const RewritePattern *findNative(const Pattern &pattern, Operation *op,
                                 const FrozenRewritePatternSet &set);

} // namespace plumb
