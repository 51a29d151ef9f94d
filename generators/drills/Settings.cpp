#include "generators/drills/Settings.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb::drill {

static constexpr StringLiteral surpriseAttrName = "scn.surprise";

std::optional<Settings> Settings::read(Operation *root) {
  auto fields = root->getAttrOfType<DictionaryAttr>(scn::drillAttrName);
  if (!fields)
    fields = DictionaryAttr::get(root->getContext());
  auto version = fields.getAs<IntegerAttr>("version");
  auto seed = fields.getAs<IntegerAttr>("seed");
  auto name = fields.getAs<StringAttr>("kind");
  const auto *kind = llvm::find(kindNames, name ? name.getValue() : "");
  if (!version || version.getValue() != formatVersion || !seed ||
      kind == kindNames.end()) {
    emitError(root->getLoc())
        << "expected '" << scn::drillAttrName
        << " = {version = " << formatVersion
        << ", kind = \"KIND\", seed = N}', where KIND is one of "
        << llvm::join(kindNames, ", ");
    return std::nullopt;
  }
  Settings settings{static_cast<size_t>(kind - kindNames.begin()),
                    seed.getValue().getLimitedValue()};

  if (auto flag = fields.getAs<BoolAttr>("rollback"))
    settings.rollback = flag.getValue();
  if (auto flag = fields.getAs<BoolAttr>("beyond_stock"))
    settings.beyondStock = flag.getValue();
  return settings;
}

void Settings::write(Operation *root) const {
  Builder make(root);
  root->setAttr(
      scn::drillAttrName,
      make.getDictionaryAttr(
          {{"version", make.getI64IntegerAttr(formatVersion)},
           {"kind", make.getStringAttr(kindNames[kind])},
           {"seed", make.getI64IntegerAttr(static_cast<int64_t>(seed))},
           {"rollback", make.getBoolAttr(rollback)},
           {"beyond_stock", make.getBoolAttr(beyondStock)}}));
}

std::optional<Surprise> Surprise::read(Operation *root) {
  auto parts = root->getAttrOfType<ArrayAttr>(surpriseAttrName);
  if (!parts || parts.size() < 3 ||
      !llvm::all_of(parts, llvm::IsaPred<StringAttr>))
    return std::nullopt;
  auto texts = llvm::to_vector_of<std::string>(llvm::map_range(
      parts.getAsRange<StringAttr>(), std::mem_fn(&StringAttr::str)));
  return Surprise{
      texts[0], texts[1], texts[2], {texts.begin() + 3, texts.end()}};
}

void Surprise::write(Operation *root) const {
  SmallVector<StringRef> texts{question, given, wanted};
  llvm::append_range(texts, story);
  root->setAttr(surpriseAttrName, Builder(root).getStrArrayAttr(texts));
}

} // namespace plumb::drill
