#include "generators/drills/Settings.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb::drill {

static constexpr StringLiteral mismatchAttrName = "scn.mismatch";

/// Each round is a string of numbers below 256.
static bool readRounds(ArrayAttr texts, Settings &settings) {
  return texts && llvm::all_of(texts, [&](Attribute text) {
           std::vector<uint8_t> &round = settings.rounds.emplace_back();
           auto words = dyn_cast<StringAttr>(text);
           return words &&
                  llvm::all_of(
                      llvm::split(words.getValue(), ' '), [&](StringRef word) {
                        return word.empty() ||
                               llvm::to_integer(word, round.emplace_back(), 10);
                      });
         });
}

std::optional<Settings> Settings::read(Operation *root) {
  auto fields = root->getAttrOfType<DictionaryAttr>(scn::drillAttrName);
  if (!fields)
    fields = DictionaryAttr::get(root->getContext());
  auto version = fields.getAs<IntegerAttr>("version");
  auto seed = fields.getAs<IntegerAttr>("seed");
  auto name = fields.getAs<StringAttr>("kind");
  const auto *kind = llvm::find(kindNames, name ? name.getValue() : "");
  Settings settings{static_cast<size_t>(kind - kindNames.begin())};
  if (seed)
    settings.seed = seed.getValue().getLimitedValue();
  if (!version || version.getValue() != formatVersion ||
      kind == kindNames.end() ||
      !(seed || readRounds(fields.getAs<ArrayAttr>("choices"), settings))) {
    emitError(root->getLoc())
        << "expected '" << scn::drillAttrName
        << " = {version = " << formatVersion
        << ", kind = \"KIND\", choices = [\"N N ...\"]}', where KIND is one of "
        << llvm::join(kindNames, ", ");
    return std::nullopt;
  }
  if (auto flag = fields.getAs<BoolAttr>("rollback"))
    settings.rollback = flag.getValue();
  if (auto flag = fields.getAs<BoolAttr>("beyond_stock"))
    settings.beyondStock = flag.getValue();
  return settings;
}

void Settings::setRollback(Operation *root, bool rollback) {
  NamedAttrList fields(root->getAttrOfType<DictionaryAttr>(scn::drillAttrName));
  fields.set("rollback", BoolAttr::get(root->getContext(), rollback));
  root->setAttr(scn::drillAttrName, fields.getDictionary(root->getContext()));
}

std::optional<Mismatch> Mismatch::read(Operation *root) {
  auto parts = root->getAttrOfType<ArrayAttr>(mismatchAttrName);
  if (!parts || parts.size() < 3 ||
      !llvm::all_of(parts, llvm::IsaPred<StringAttr>))
    return std::nullopt;
  auto texts = llvm::to_vector_of<std::string>(llvm::map_range(
      parts.getAsRange<StringAttr>(), std::mem_fn(&StringAttr::str)));
  return Mismatch{
      texts[0], texts[1], texts[2], {texts.begin() + 3, texts.end()}};
}

void Mismatch::write(Operation *root) const {
  SmallVector<StringRef> texts{question, given, wanted};
  llvm::append_range(texts, story);
  root->setAttr(mismatchAttrName, Builder(root).getStrArrayAttr(texts));
}

} // namespace plumb::drill
