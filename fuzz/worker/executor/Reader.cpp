#include "fuzz/worker/executor/Reader.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "mlir/Transforms/DialectConversion.h"
#include "semantics/machine/Meaning.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/Support/SourceMgr.h"

namespace plumb {
using namespace mlir;

/// The text up to the first comma or closing bracket that is not nested.
static StringRef takeEntry(StringRef text) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    StringRef rest = text.drop_front(at);
    if (rest.front() == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at)
        at += text[at] == '\\';
    } else if (rest.starts_with("//")) {
      at += rest.split('\n').first.size();
    } else if (rest.starts_with("->") || rest.starts_with(">=") ||
               rest.starts_with("<=")) {
      ++at;
    } else if (StringRef("([{<").contains(rest.front())) {
      ++depth;
    } else if (depth == 0 && StringRef(")]}>,").contains(rest.front())) {
      return text.take_front(at);
    } else {
      depth -= StringRef(")]}>").contains(rest.front());
    }
  }
  return text;
}

/// `text` follows the name of an op in the generic form. MLIR's parser drops a
/// property that the op does not have, so this keeps it as an attribute.
static void keepUnknownProperties(Operation *op, StringRef text) {
  // The operands, and perhaps the successors.
  for (text = text.ltrim(); text.starts_with("(") || text.starts_with("[") ||
                            text.starts_with(",");) {
    text = text.drop_front();
    text = text.drop_front(takeEntry(text).size());
    if (!text.starts_with(","))
      text = text.substr(1).ltrim();
  }
  text = text.starts_with("<") ? text.drop_front().ltrim() : "";
  if (!text.starts_with("{"))
    return;
  auto known =
      dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute());
  do {
    StringRef entry = takeEntry(text = text.drop_front()),
              name = entry.split('=').first.trim().trim('"');
    text = text.drop_front(entry.size());
    if (!name.empty() && !(known && known.contains(name)) &&
        name != "operand_segment_sizes" &&
        llvm::none_of(op->getName().getAttributeNames(),
                      [&](StringAttr own) { return own == name; }))
      op->setDiscardableAttr((semantics::unknownPropertyPrefix + name).str(),
                             StringAttr::get(op->getContext(), entry.trim()));
  } while (text.starts_with(","));
}

static OwningOpRef<ModuleOp> parse(StringRef text, const Reading &reading,
                                   MLIRContext &context) {
  ParserConfig config(&context, reading.verifies);
  if (!reading.mayBeForeign || text.starts_with("ML\xefR"))
    return parseSourceString<ModuleOp>(text, config, reading.name);
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(text, reading.name), {});
  Block block;
  AsmParserState state;
  if (failed(parseAsmSourceFile(sources, &block, config, &state)))
    return nullptr;
  for (const AsmParserState::OperationDefinition &definition :
       state.getOpDefs())
    if (const char *start = definition.loc.Start.getPointer();
        definition.op->isRegistered() && start && *start == '"')
      keepUnknownProperties(
          definition.op,
          text.substr(definition.loc.End.getPointer() - text.data()));
  return mlir::detail::constructContainerOpForParserIfNecessary<ModuleOp>(
      &block, &context, FileLineColLoc::get(&context, reading.name, 0, 0));
}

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

OwningOpRef<ModuleOp> readModule(StringRef text, const Reading &reading,
                                 MLIRContext &context) {
  OwningOpRef<ModuleOp> module = parse(text, reading, context);
  if (!module)
    return nullptr;
  if (text.contains("llvm.data_layout"))
    translateDataLayouts(*module);
  // What a user's lowering leaves between two of its own types is gone with
  // these.
  SmallVector<UnrealizedConversionCastOp> casts;
  if (text.contains("unrealized_conversion_cast"))
    module->walk(
        [&](UnrealizedConversionCastOp cast) { casts.push_back(cast); });
  if (!casts.empty())
    reconcileUnrealizedCasts(casts);
  return module;
}

} // namespace plumb
