#include "fuzz/worker/executor/Reader.h"

#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "mlir/Transforms/DialectConversion.h"
#include "properties/ir/ThroughCasts.h"
#include "llvm/IR/DataLayout.h"

namespace plumb {
using namespace mlir;

/// A module may give its data layout in LLVM's words alone.
static void translateDataLayouts(ModuleOp root) {
  root.walk([](ModuleOp module) {
    auto text = module->getAttrOfType<StringAttr>("llvm.data_layout");
    if (!text || text.empty() || module.getDataLayoutSpec())
      return;
    module.getContext()->getOrLoadDialect("llvm");
    module.getContext()->getOrLoadDialect("dlti");
    if (auto layout = llvm::expectedToOptional(llvm::DataLayout::parse(text)))
      if (DataLayoutSpecInterface spec =
              translateDataLayout(*layout, module.getContext()))
        module->setAttr(DLTIDialect::kDataLayoutAttrName, spec);
  });
}

ForeignModule readModule(StringRef text, const Reading &reading,
                         MLIRContext &context) {
  ForeignModule read =
      reading.foreignRelease && !text.starts_with("ML\xefR")
          ? readForeignText(
                text, reading.name,
                {Purpose::Comparing, *reading.foreignRelease, reading.verifies},
                ParserConfig(&context, /*verifyAfterParse=*/false))
          : ForeignModule{parseSourceString<ModuleOp>(
                text, ParserConfig(&context, reading.verifies), reading.name)};
  OwningOpRef<ModuleOp> &module = read.module;
  if (!module)
    return read;
  if (text.contains("llvm.data_layout"))
    translateDataLayouts(*module);
  // What a user's lowering leaves between two of its own types is gone with
  // these.
  SmallVector<UnrealizedConversionCastOp> casts;
  if (text.contains("unrealized_conversion_cast"))
    module->walk(
        [&](UnrealizedConversionCastOp cast) { casts.push_back(cast); });
  // MLIR's function never returns from a cycle of casts.
  if (!casts.empty() && !hasCastCycle(*module))
    reconcileUnrealizedCasts(casts);
  return read;
}

} // namespace plumb
