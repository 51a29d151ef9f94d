#include "plumb/TypeExpansion.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/DialectConversion.h"
#include "test/support/IRTest.h"

namespace plumb::test {
namespace {

class TypeExpansionTest : public IRTest {
protected:
  TypeExpansionTest() {
    context.loadDialect<func::FuncDialect>();
    policy.add([](Type type) -> std::optional<TypeList> {
      if (auto tuple = dyn_cast<TupleType>(type))
        return TypeList(tuple.getTypes());
      return std::nullopt;
    });
  }
  static SignaturePlan::Supplier supplier(StringRef name, Type type) {
    return [=](OpBuilder &builder, Location loc) {
      return builder.create(loc, builder.getStringAttr(name), {}, type)
          ->getResult(0);
    };
  }
  func::FuncOp function() { return cast<func::FuncOp>(find("func.func")); }
  SignaturePlan planFor(TypeRange types) { return {policy, types}; }
  void expectValidWith(std::initializer_list<StringRef> fragments) {
    EXPECT_TRUE(succeeded(verify(*module)));
    for (StringRef fragment : fragments)
      EXPECT_TRUE(StringRef(print()).contains(fragment))
          << fragment.str() << " is not in\n"
          << print();
  }

  ExpansionPolicy policy;
  IRRewriter rewriter{&context};
  Type i1 = rewriter.getI1Type(), i8 = rewriter.getI8Type();
  Type pair = rewriter.getTupleType({i1, i8});
};

TEST_F(TypeExpansionTest, APolicyExpandsToLeavesAndItsNewestRuleWins) {
  Type nested = rewriter.getTupleType({pair, rewriter.getTupleType({}), i8});
  EXPECT_TRUE(policy.expand(nested) == (TypeList{i1, i8, i8}));
  policy.add([&](Type type) {
    return type == pair ? std::optional(TypeList{pair}) : std::nullopt;
  });
  EXPECT_TRUE(policy.expand(nested) == (TypeList{pair, i8}));
}

TEST_F(TypeExpansionTest, AFunctionChangesWithItsCallsAsItsPlanSays) {
  parse(R"(
    func.func @f(%a: tuple<i1, i8> {x.a}, %b: tuple<i1, i8> {x.b}, %c: i8 {x.c})
        -> (tuple<i1, i8> {x.r}) {
      "x.use"(%c) : (i8) -> ()
      %r = call @f(%b, %a, %c) : (tuple<i1, i8>, tuple<i1, i8>, i8) -> tuple<i1, i8>
      return %r : tuple<i1, i8>
    })");
  SignaturePlan inputs = planFor(function().getArgumentTypes());
  inputs.keep(1)
      .replace(2, supplier("x.known", i8))
      .append(i1, supplier("x.extra", i1));
  ASSERT_TRUE(succeeded(expandFunction(rewriter, function(), inputs,
                                       planFor(function().getResultTypes()))));
  expectValidWith(
      {"(%arg0: i1 {x.a}, %arg1: i8 {x.a}, %arg2: tuple<i1, i8> {x.b}, "
       "%arg3: i1) -> (i1 {x.r}, i8 {x.r})"});
  EXPECT_EQ(find("x.use")->getOperand(0).getDefiningOp(), find("x.known"));
  EXPECT_EQ(find("func.call")->getOperand(3).getDefiningOp(), find("x.extra"));
}

TEST_F(TypeExpansionTest, WhatWouldLeaveInvalidIRIsRefusedUntouched) {
  parse(R"(
    func.func @f(%a: tuple<i1, i8>) -> tuple<i1, i8> {
      %address = constant @f : (tuple<i1, i8>) -> tuple<i1, i8>
      %r = call @f(%a) : (tuple<i1, i8>) -> tuple<i1, i8>
      "x.br"(%r)[^next] : (tuple<i1, i8>) -> ()
    ^next(%b: tuple<i1, i8>):
      return %b : tuple<i1, i8>
    })");
  std::string before = print();
  SignaturePlan plan = planFor(pair);
  EXPECT_TRUE(failed(expandFunction(rewriter, function(), plan, plan)));
  EXPECT_TRUE(failed(expandCall(
      rewriter, cast<CallOpInterface>(find("func.call")), plan, plan)));
  EXPECT_TRUE(failed(expandBlock(rewriter, &function().front(), plan)));
  EXPECT_TRUE(failed(expandBlock(rewriter, &function().back(), plan)));
  EXPECT_TRUE(failed(expandTerminator(rewriter, find("func.return"), plan)));
  EXPECT_EQ(print(), before);
}

TEST_F(TypeExpansionTest, ACallABlockAndATerminatorChangeOneAtATime) {
  parse(R"(
    "x.holder"() ({
    ^entry(%f: (tuple<i1, i8>) -> tuple<i1, i8>, %a: tuple<i1, i8>):
      %r = func.call_indirect %f(%a) : (tuple<i1, i8>) -> tuple<i1, i8>
      "x.yield"(%r) : (tuple<i1, i8>) -> ()
    }) : () -> ())");
  SignaturePlan plan = planFor(pair);
  ASSERT_TRUE(succeeded(expandTerminator(rewriter, find("x.yield"), plan)));
  expectValidWith({"\"x.yield\"(%1#0, %1#1) : (i1, i8)"});
  ASSERT_TRUE(succeeded(
      expandCall(rewriter, cast<CallOpInterface>(find("func.call_indirect")),
                 plan, plan)));
  expectValidWith({"(%0#0, %0#1) : (i1, i8) -> (i1, i8)"});
  Block *block = find("x.yield")->getBlock();
  ASSERT_TRUE(succeeded(
      expandBlock(rewriter, block, planFor(block->getArgumentTypes()))));
  expectValidWith({"%arg1: i1, %arg2: i8):"});
}

TEST_F(TypeExpansionTest, APolicyServesATypeConverterWithItsOwnCasts) {
  policy.add(
      [&](Type type) {
        return type == i8 ? std::optional(TypeList{i1, i1}) : std::nullopt;
      },
      [](OpBuilder &builder, Location loc, Type type, ValueRange pieces) {
        return builder
            .create(loc, builder.getStringAttr("x.pack"), pieces, type)
            ->getResult(0);
      });
  TypeConverter converter;
  converter.addConversion([](Type type) { return type; });
  policy.installIn(converter);
  parse(R"(func.func @f(%a: tuple<i1, i8>, %b: f32) {
    "x.use"(%a) : (tuple<i1, i8>) -> ()
  })");
  RewritePatternSet patterns(&context);
  populateAnyFunctionOpInterfaceTypeConversionPattern(patterns, converter);
  ConversionTarget target(context);
  target.addDynamicallyLegalOp<func::FuncOp>([&](func::FuncOp op) {
    return converter.isSignatureLegal(op.getFunctionType());
  });
  ASSERT_TRUE(
      succeeded(applyPartialConversion(*module, target, std::move(patterns))));
  expectValidWith({"(%arg0: i1, %arg1: i1, %arg2: i1, %arg3: f32)",
                   "\"x.pack\"(%arg1, %arg2)"});
}

} // namespace
} // namespace plumb::test
