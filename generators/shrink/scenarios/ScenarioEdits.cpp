#include "generators/shrink/scenarios/ScenarioEdits.h"

#include "generators/shrink/DialectEdits.h"
#include "scenario/Plan.h"

namespace plumb::shrink {
namespace {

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
    std::optional<scn::Step> step =
        text ? scn::Step::parse(text) : std::nullopt;
    if (!step)
      return {};
    auto spell = [&](scn::Step simpler) {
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
