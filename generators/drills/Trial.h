// One conversion of a drill's, with patterns that are lambdas.
#pragma once

#include "generators/drills/Drill.h"
#include "mlir/Transforms/DialectConversion.h"

namespace plumb::drill {

using Rewriter = ConversionPatternRewriter;

enum class Mode : uint8_t { Partial, Full, Analysis };

class LambdaPattern : public ConversionPattern {
public:
  using Body = std::function<LogicalResult(Operation *, ArrayRef<ValueRange>,
                                           Rewriter &)>;
  using RewritePattern::MatchAnyOpTypeTag;
  using RewritePattern::MatchTraitOpTypeTag;

  template <typename... PatternArgs>
  LambdaPattern(StringRef name, bool recurses, Body body, PatternArgs &&...args)
      : ConversionPattern(std::forward<PatternArgs>(args)...),
        body(std::move(body)) {

    setDebugName(name);
    setHasBoundedRewriteRecursion(recurses);
  }

  using ConversionPattern::matchAndRewrite;
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                                Rewriter &rewriter) const override {
    return body(op, operands, rewriter);
  }

private:
  Body body;
};

class Trial {
public:
  explicit Trial(Drill &drill);

  /// Adds a pattern named "drill".
  void on(StringRef root, LambdaPattern::Body body,
          const TypeConverter *converter = nullptr);
  void on(StringRef root,
          const std::function<LogicalResult(Operation *, Rewriter &)> &body,
          const TypeConverter *converter = nullptr) {
    on(
        root,
        [body](Operation *op, ArrayRef<ValueRange>, Rewriter &rewriter) {
          return body(op, rewriter);
        },
        converter);
  }
  /// Adds a pattern that does `work`, and then erases its op.
  void consume(StringRef root,
               const std::function<void(Operation *, Rewriter &)> &work,
               const TypeConverter *converter = nullptr) {
    on(
        root,
        [work](Operation *op, Rewriter &rewriter) {
          work(op, rewriter);
          rewriter.eraseOp(op);
          return success();
        },
        converter);
  }
  void forbid(StringRef name) {
    target.addIllegalOp(OperationName(name, drill.context));
  }
  /// Makes each op legal but those with this name, on which it has no opinion.
  void allowAllBut(StringRef name);
  /// Returns whether it succeeded. It uses up the patterns.
  bool run(ArrayRef<Operation *> roots, Mode mode = Mode::Partial);

  ConversionTarget target;
  RewritePatternSet patterns;
  ConversionConfig config;
  /// What the conversion emitted.
  std::vector<std::string> errors, notes, remarks;
  /// The location of each error and remark.
  SmallVector<Location> places;

private:
  Drill &drill;
};

} // namespace plumb::drill
