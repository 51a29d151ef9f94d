#include "generators/grow/Templates.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"

namespace plumb::grow {

bool isConstant(Operation *op) {
  if (op->isRegistered())
    return op->hasTrait<OpTrait::ConstantLike>();
  return op->getNumOperands() == 0 && op->getNumResults() == 1 &&
         op->hasAttr("value");
}

/// An op that names a symbol is of no use without that.
static bool standsAlone(Operation *op, bool takesUnregistered) {
  constexpr unsigned mostOps = 12;
  unsigned size = 0;
  WalkResult walk = op->walk([&](Operation *part) {
    return WalkResult(success(
        ++size <= mostOps && (takesUnregistered || part->isRegistered()) &&
        !part->getAttrDictionary()
             .walk([](SymbolRefAttr) { return WalkResult::interrupt(); })
             .wasInterrupted()));
  });
  return !walk.wasInterrupted() && mutate::isMovable(op) &&
         !isa<UnrealizedConversionCastOp>(op);
}

static std::string printTemplate(Operation *op) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(op->getLoc());
  auto builder = OpBuilder::atBlockEnd(module->getBody());
  Operation *copy = op->clone();
  for (OpOperand &use : copy->getOpOperands())
    use.set(UnrealizedConversionCastOp::create(
                builder, op->getLoc(), use.get().getType(), ValueRange())
                .getResult(0));
  for (Region &region : copy->getRegions())
    region.walk([&](Operation *user) {
      for (OpOperand &use : user->getOpOperands())
        if (!region.isAncestor(use.get().getParentRegion()))
          use.set(UnrealizedConversionCastOp::create(
                      builder, op->getLoc(), use.get().getType(), ValueRange())
                      .getResult(0));
    });
  builder.insert(copy);
  std::string text;
  llvm::raw_string_ostream os(text);
  module->print(os,
                OpPrintingFlags().printGenericOpForm().enableDebugInfo(false));
  return text;
}

void collectTemplates(Operation *root, bool takesUnregistered,
                      function_ref<void(Operation *, std::string)> keep) {
  constexpr size_t mostBytes = 2000;
  gen::Choices choices(0, 0);
  DenseSet<llvm::hash_code> seen;
  for (Operation *op : mutate::Subject(root, nullptr, choices).ops) {
    if (op->getParentOp()->hasTrait<OpTrait::SymbolTable>() &&
        op->getNumResults() == 0)
      continue;
    llvm::hash_code kind = llvm::hash_combine(
        op->getName(), op->getAttrDictionary(),
        TypeRange(op->getOperandTypes()), TypeRange(op->getResultTypes()));
    if (!standsAlone(op, takesUnregistered) ||
        (op->getNumRegions() == 0 && !seen.insert(kind).second))
      continue;
    if (std::string text = printTemplate(op); text.size() <= mostBytes)
      keep(op, std::move(text));
  }
}

std::optional<Template> Template::parse(StringRef text, MLIRContext *context) {
  Template parsed;
  // Alone, an op may lack the parent that its verifier wants.
  if (failed(
          parseSourceString(text, parsed.storage.get(),
                            ParserConfig(context, /*verifyAfterParse=*/false))))
    return std::nullopt;
  Block &body = parsed.storage->front().getRegion(0).front();
  parsed.op = &body.back();
  for (Operation &cast : llvm::drop_end(body))
    parsed.inputs.push_back(cast.getResult(0));
  llvm::append_range(parsed.types, ValueRange(parsed.inputs).getTypes());
  llvm::append_range(parsed.types, parsed.op->getResultTypes());
  return parsed;
}

} // namespace plumb::grow
