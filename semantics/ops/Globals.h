// The globals of memref and of LLVM, in one form.
#pragma once

#include "semantics/machine/Machine.h"

namespace plumb::semantics {

struct Global {
  /// Unset if the op is no such global.
  static std::optional<Global> of(Operation *op);

  Operation *op;
  /// A memref type, or the type of the one value that it holds.
  Type type;
  bool isConstant, isPublic;
  /// The global's first contents are known from this module.
  bool isDefined;
  /// 0 if it states none.
  int64_t alignment;
};

/// Makes a buffer with what a global holds when the program starts.
Strided makeInitialContents(Machine &machine, const Global &global);

} // namespace plumb::semantics
