// A fixture for tests of the public conversion API, on whichever driver the
// program was linked with. Ops of the dialect "ok" are legal, and those of
// "bad" are illegal.
#pragma once

#include "mlir/Transforms/DialectConversion.h"
#include "test/support/IRTest.h"

namespace plumb::test {

using Log = std::vector<std::string>;
using Rewriter = ConversionPatternRewriter;

inline bool onEngine() {
  return StringRef(getenv("PLUMB_TEST_DRIVER")) == "plumb";
}

#define ENGINE_ONLY()                                                          \
  if (!onEngine())                                                             \
  GTEST_SKIP() << "stock differs here"

class LambdaPattern : public ConversionPattern {
public:
  using Body = std::function<LogicalResult(Operation *, Rewriter &)>;

  /// An empty root matches any op.
  static std::unique_ptr<LambdaPattern> make(MLIRContext *context,
                                             StringRef root, unsigned benefit,
                                             ArrayRef<StringRef> generated) {
    if (root.empty())
      return std::make_unique<LambdaPattern>(MatchAnyOpTypeTag(), benefit,
                                             context);
    return std::make_unique<LambdaPattern>(root, benefit, context, generated);
  }
  template <typename... Args>
  explicit LambdaPattern(Args... args) : ConversionPattern(args...) {}

  using ConversionPattern::matchAndRewrite;
  using ConversionPattern::setHasBoundedRewriteRecursion;
  using ConversionPattern::typeConverter;
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<ValueRange>,
                                Rewriter &rewriter) const override {
    return body(op, rewriter);
  }

  Body body;
};

class DriverTest : public IRTest {
protected:
  DriverTest() {
    target.addLegalDialect("ok", "builtin");
    target.addIllegalDialect("bad");
    context.getDiagEngine().registerHandler(
        [this](Diagnostic &diagnostic) { errors.push_back(diagnostic.str()); });
  }

  LambdaPattern &on(StringRef root, LambdaPattern::Body body,
                    unsigned benefit = 1, ArrayRef<StringRef> generated = {}) {
    auto pattern = LambdaPattern::make(&context, root, benefit, generated);
    LambdaPattern &added = *pattern;
    added.body = std::move(body);
    added.setDebugName("Lambda");
    patterns.add(std::move(pattern));
    return added;
  }
  /// Creates an op with the operands and result types of `like`.
  static Operation *create(Rewriter &rewriter, StringRef name,
                           Operation *like) {
    return rewriter.create(like->getLoc(), rewriter.getStringAttr(name),
                           like->getOperands(), like->getResultTypes());
  }
  static LambdaPattern::Body renameTo(StringRef name) {
    return [name](Operation *op, Rewriter &rewriter) {
      rewriter.replaceOp(op, create(rewriter, name, op));
      return success();
    };
  }
  /// Writes `label` into the log, and does not match.
  LambdaPattern::Body declineAs(StringRef label) {
    return [this, label](Operation *, Rewriter &) {
      log.push_back(label.str());
      return failure();
    };
  }

  const FrozenRewritePatternSet &frozen() {
    return frozenPatterns ? *frozenPatterns
                          : frozenPatterns.emplace(std::move(patterns));
  }
  bool convert() {
    return succeeded(applyPartialConversion(*module, target, frozen(), config));
  }
  bool hasError(StringRef text) const {
    return llvm::any_of(errors,
                        [&](StringRef error) { return error.contains(text); });
  }

  ConversionTarget target{context};
  RewritePatternSet patterns{&context};
  ConversionConfig config;
  Log log, errors;

private:
  std::optional<FrozenRewritePatternSet> frozenPatterns;
};

/// Runs each test with rollback on and off.
class BothModesTest : public DriverTest,
                      public testing::WithParamInterface<bool> {
protected:
  BothModesTest() { config.allowPatternRollback = GetParam(); }
};

} // namespace plumb::test
