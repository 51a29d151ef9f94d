// A fixture for tests that start from a piece of IR.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"

#include <gtest/gtest.h>

namespace plumb::test {
using namespace mlir;

class IRTest : public testing::Test {
protected:
  IRTest() { context.allowUnregisteredDialects(); }

  /// The IR need not verify.
  void parse(StringRef source) {
    module = parseSourceString<ModuleOp>(
        source, ParserConfig(&context, /*verifyAfterParse=*/false));
    ASSERT_TRUE(module) << source.str();
  }
  /// The first op of that name, or null.
  Operation *find(StringRef name) {
    Operation *found = nullptr;
    module->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (!found && op->getName().getStringRef() == name)
        found = op;
    });
    return found;
  }
  std::string print() {
    std::string text;
    llvm::raw_string_ostream stream(text);
    module->print(stream, OpPrintingFlags().assumeVerified());
    return text;
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> module;
};

} // namespace plumb::test
