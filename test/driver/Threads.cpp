// Converts many functions at once with one converter, target and pattern set,
// as a function pass does. Built with ThreadSanitizer.
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/Support/FormatVariadic.h"

#include <barrier>
#include <thread>

using namespace mlir;

static constexpr unsigned threadCount = 4, functionsPerThread = 50;

int main(int argc, char ** /*argv*/) {
  MLIRContext context;
  context.loadDialect<func::FuncDialect>();
  context.allowUnregisteredDialects();
  // The threads meet each type at the same time, so they all miss the cache.
  std::string source;
  for (unsigned index = 0; index < threadCount * functionsPerThread; ++index)
    source += llvm::formatv(R"(func.func @f{0}(%a: i{1}, %b: si{1}) {{
        "x.use"(%a, %b) : (i{1}, si{1}) -> ()
      })",
                            index, 1 + (index / threadCount));
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(source, &context);
  SmallVector<func::FuncOp> functions(module->getOps<func::FuncOp>());

  Type index = IndexType::get(&context);
  TypeConverter converter;
  converter.addConversion([](IndexType type) { return type; });
  converter.addConversion(
      [&](IntegerType type, SmallVectorImpl<Type> &results) {
        results.append(type.isSigned() ? 2 : 1, index);
        return success();
      });
  converter.addSourceMaterialization(
      [](OpBuilder &builder, Type type, ValueRange inputs, Location loc) {
        return UnrealizedConversionCastOp::create(builder, loc, type, inputs)
            .getResult(0);
      });
  ConversionTarget target(context);
  target.addDynamicallyLegalOp<func::FuncOp>([&](func::FuncOp function) {
    return converter.isSignatureLegal(function.getFunctionType());
  });
  RewritePatternSet list(&context);
  populateAnyFunctionOpInterfaceTypeConversionPattern(list, converter);
  FrozenRewritePatternSet patterns(std::move(list));
  // With any argument the converter takes no lock, to show that a race is seen.
  bool withLocks = argc == 1;
  context.disableMultithreading(!withLocks);

  std::barrier together(threadCount);
  auto work = [&](unsigned first) {
    for (size_t at = first; at < functions.size(); at += threadCount) {
      together.arrive_and_wait();
      ConversionConfig config;
      config.allowPatternRollback = first % 2 == 0;
      (void)applyPartialConversion(functions[at], target, patterns, config);
    }
  };
  {
    std::array<std::jthread, threadCount> threads;
    for (auto [first, thread] : llvm::enumerate(threads))
      thread = std::jthread(work, first);
  }
  return llvm::all_of(functions,
                      [](func::FuncOp function) {
                        return function.getNumArguments() == 3;
                      })
             ? 0
             : 1;
}
