// Tests a plugin against the folders: what a folder gives must be something
// that the plugin's meaning allows.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "semantics/foreign/Plugins.h"

namespace plumb {

/// Two modules with a function for each form of op that `examples` has, and to
/// which the plugins give a meaning. In the second, the op goes to its folder.
std::pair<mlir::OwningOpRef<mlir::ModuleOp>, mlir::OwningOpRef<mlir::ModuleOp>>
makeSingleOps(mlir::ModuleOp examples, const semantics::Plugins &plugins);

} // namespace plumb
