// The pair dialect, its simplification, and its lowering to arith.
#pragma once

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Transforms/DialectConversion.h"

#include "Dialect.h.inc"
#define GET_TYPEDEF_CLASSES
#include "Types.h.inc"
#define GET_OP_CLASSES
#include "Ops.h.inc"

namespace pair {

void registerDialects(mlir::DialectRegistry &registry);
void registerPasses();
/// --lower-pair.
void registerLowering();
/// --simplify-pair.
void registerSimplification();

/// Adds the broken pattern of this name, which goes before the right one.
mlir::LogicalResult addBug(llvm::StringRef name,
                           const mlir::TypeConverter &converter,
                           mlir::RewritePatternSet &patterns);

/// Adds a broken pattern to --simplify-pair, or plants a broken folder instead.
mlir::LogicalResult addRewriteBug(llvm::StringRef name,
                                  mlir::RewritePatternSet &patterns);
/// Adds the patterns of a text in the pdl dialect.
void addPdl(llvm::StringRef text, mlir::RewritePatternSet &patterns);

} // namespace pair
