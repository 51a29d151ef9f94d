#include "generators/shrink/scenarios/ScenarioEdits.h"

#include "generators/shrink/DialectEdits.h"
#include "scenario/Plan.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb::shrink {
namespace {

/// A drill's choices with a part left out, or with one of them nearer to zero.
SmallVector<Attribute> simplifyChoices(StringAttr text) {
  SmallVector<StringRef> words;
  llvm::SplitString(text, words);
  SmallVector<Attribute> simpler;
  auto offer = [&](size_t start, size_t count, ArrayRef<StringRef> instead) {
    SmallVector<StringRef> edited(ArrayRef(words).take_front(start));
    llvm::append_range(edited, instead);
    edited.append(words.begin() + start + count, words.end());
    simpler.push_back(
        StringAttr::get(text.getContext(), llvm::join(edited, " ")));
  };
  for (size_t count = words.size(); count != 0; count /= 2)
    offer(words.size() - count, count, {});
  for (size_t count : {8, 2, 1})
    for (size_t start = 0; start + count < words.size(); start += count)
      offer(start, count, {});
  for (auto [index, word] : llvm::enumerate(words))
    if (word.size() > 1)
      for (StringRef smaller : {StringRef("0"), word.drop_front()})
        offer(index, 1, smaller);
  return simpler;
}

struct ScenarioEdits : DialectEdits {
  using DialectEdits::DialectEdits;

  Value createValue(OpBuilder &builder, Operation *place,
                    Type type) const override {
    // Each op of a scenario needs a location of its own.
    Location loc = NameLoc::get(
        builder.getStringAttr(Twine(place->getBlock()->getOperations().size())),
        place->getLoc());
    return scn::PlainOp::create(builder, loc, type, ValueRange(), nullptr, 0)
        .getResult(0);
  }

  void createBranch(
      OpBuilder &builder, Operation *model,
      ArrayRef<std::pair<Block *, SmallVector<Value>>> edges) const override {
    OperationState state(model->getLoc(), model->getName(), {}, {},
                         model->getAttrDictionary().getValue(),
                         llvm::to_vector(llvm::make_first_range(edges)));
    SmallVector<int32_t> segments;
    for (ArrayRef<Value> passed : llvm::make_second_range(edges)) {
      state.addOperands(passed);
      segments.push_back(passed.size());
    }
    state.attributes.set("segments", builder.getDenseI32ArrayAttr(segments));
    builder.create(state);
  }

  void createExit(OpBuilder &builder, Location loc) const override {
    builder.create(OperationState(loc, scn::YieldOp::getOperationName()));
  }

  SmallVector<Attribute> simplify(Attribute attribute) const override {
    auto text = dyn_cast<StringAttr>(attribute);
    if (text && !text.empty() && llvm::isDigit(text.getValue().front()))
      return simplifyChoices(text);
    std::optional<scn::PlanStep> step =
        text ? scn::PlanStep::parse(text) : std::nullopt;
    if (!step)
      return {};
    auto spell = [&](scn::PlanStep simpler) {
      return StringAttr::get(getContext(), simpler.str());
    };
    return {spell({step->action, {}, step->isTry}),
            spell({scn::Action::Replace, step->converter, step->isTry})};
  }

  /// Without this one, the case would claim to be within stock's contract.
  bool mustKeep(StringRef field) const override {
    return field == "beyond_stock";
  }
};

} // namespace

void registerScenarioEdits(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, scn::ScnDialect *dialect) {
    dialect->addInterfaces<ScenarioEdits>();
  });
}

} // namespace plumb::shrink
