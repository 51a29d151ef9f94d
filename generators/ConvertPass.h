#pragma once

#include "mlir/Pass/Pass.h"

namespace plumb::scn {

/// --scn-convert runs a plan or a drill. One pass does both, so that one worker
/// can take every generated case.
std::unique_ptr<mlir::Pass> createConvertPass();

} // namespace plumb::scn
