// Only its dialect can make a type or an attribute of its own. So edits change
// its text, and have the dialect read that.
#pragma once

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace plumb::shrink {
using namespace mlir;

/// What stands between the outermost angle brackets, split at its commas.
SmallVector<StringRef> parametersIn(StringRef text);

/// The sizes, the widths of integers and the other numbers of a type.
SmallVector<StringRef> sizesIn(StringRef type);

/// The numbers of an attribute that are no part of a name or of a shape, with
/// any sign.
SmallVector<StringRef> numbersIn(StringRef attribute);

} // namespace plumb::shrink
