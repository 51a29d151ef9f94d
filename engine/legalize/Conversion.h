// One partial, full or analysis conversion, from the worklist to the commit.
#pragma once

#include "engine/legalize/Legalizer.h"
#include "engine/legalize/Worklist.h"

namespace plumb::engine {

enum class Mode : uint8_t { Partial, Full, Analysis };

class Conversion {
public:
  Conversion(MLIRContext *context, Mode mode, const ConversionTarget &target,
             const FrozenRewritePatternSet &patterns,
             const ConversionConfig &config, const Options &options);

  LogicalResult run(ArrayRef<Operation *> roots, PatternRewriter &rewriter);
  /// Legalizes ops ahead of their turn, for the running pattern.
  LogicalResult legalizeNested(ArrayRef<Operation *> roots,
                               PatternRewriter &rewriter);

  Editor &editor() { return *activeEditor; }
  const ConversionConfig &config() const { return space.config(); }

private:
  LogicalResult convertAll(Worklist &worklist,
                           function_ref<LogicalResult(Operation *)> convert);
  LogicalResult convertTopLevel(Operation *op, PatternRewriter &rewriter);
  /// Whether the conversion fails because `op` could not be legalized.
  bool mustBeLegalized(Operation *op) const;
  bool isGone(Operation *op) const;
  void forget(Operation *erased);

  Mode mode;
  const ConversionTarget &target;
  Workspace space;
  std::unique_ptr<Editor> activeEditor;
  Legalizer legalizer;
  /// With rollback off, the worklist outlives some of its ops.
  AddressSet<Operation *> freed;
};

} // namespace plumb::engine
