// Gives reconcileUnrealizedCasts a tangle of casts. It must keep what each use
// means, and leave nothing that it could have removed.
#include "generators/drills/Drill.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Transforms/DialectConversion.h"

namespace plumb::drill {
namespace {

using Cast = UnrealizedConversionCastOp;

/// The cast whose results are just these values, if there is one.
Cast sourceOf(ValueRange values) {
  auto source = values.empty() ? Cast() : values.front().getDefiningOp<Cast>();
  return source && llvm::equal(source.getOutputs(), values) ? source : Cast();
}

/// What values stand for, in a form that no valid removal of a cast changes.
struct Meaning {
  /// An argument, or else one of the `parts` as seen with other types.
  unsigned index;
  Type type;
  SmallVector<Type> view = {};
  std::vector<Meaning> parts = {};

  bool operator==(const Meaning &) const = default;

  static std::vector<Meaning> of(ValueRange values) {
    std::vector<Meaning> meanings;
    for (Value value : values)
      meanings.push_back(of(value));
    return meanings;
  }

  static Meaning of(Value value) {
    auto result = dyn_cast<OpResult>(value);
    if (!result)
      return {cast<BlockArgument>(value).getArgNumber(), value.getType()};
    Operation *op = result.getOwner();
    std::vector<Meaning> origin = of(op->getOperands());
    if (isWholeView(origin))
      origin = std::vector(origin.front().parts);
    unsigned index = result.getResultNumber();
    if (llvm::equal(op->getResultTypes(),
                    llvm::map_range(origin, std::mem_fn(&Meaning::type))))
      return origin[index];
    return {index, value.getType(), SmallVector<Type>(op->getResultTypes()),
            origin};
  }

  static bool isWholeView(ArrayRef<Meaning> meanings) {
    for (auto [index, each] : llvm::enumerate(meanings))
      if (each.index != index || each.view.size() != meanings.size() ||
          each.view != meanings.front().view ||
          each.parts != meanings.front().parts)
        return false;
    return !meanings.empty();
  }
};

bool isRoundTrip(Cast cast) {
  for (Cast link = cast; link; link = sourceOf(link.getInputs()))
    if (llvm::equal(link.getInputs().getTypes(), cast.getResultTypes()))
      return true;
  return false;
}

} // namespace

void drillReconcile(Drill &drill) {
  gen::Choices &choices = drill.choices;
  Type narrow = drill.type(8), wide = drill.type(16);
  OwningOpRef<Operation *> root = drill.makeRoot({narrow, wide});
  Block &body = bodyOf(*root);
  std::array<SmallVector<Type>, 6> views = {{{narrow},
                                             {wide},
                                             {drill.type(32)},
                                             {narrow, wide},
                                             {wide, narrow},
                                             {wide, wide}}};
  std::vector<ValueRange> groups = {body.getArguments().take_front(),
                                    body.getArguments()};
  SmallVector<Cast> given;
  SmallVector<std::pair<Operation *, std::vector<Meaning>>> uses;
  unsigned withheld = 0;
  for (unsigned left = 1 + choices.count(10, 8); left != 0; --left) {
    SmallVector<Value> inputs =
        choices.chance(60) ? groups.back() : choices.pick(groups);
    if (choices.chance(10))
      std::ranges::reverse(inputs);
    if (choices.chance(10))
      inputs.resize(choices.below(inputs.size() + 1));
    Operation *made =
        drill.makeOp(Cast::getOperationName(), choices.pick(views), inputs);
    body.push_back(made);
    groups.emplace_back(made->getResults());
    if (choices.chance(15))
      setNumber(made, "withheld", ++withheld);
    else
      given.push_back(cast<Cast>(made));
    if (choices.chance(45)) {
      body.push_back(drill.makeOp("scn.op", {}, made->getResults()));
      uses.emplace_back(&body.back(), Meaning::of(made->getResults()));
    }
  }
  choices.shuffle(MutableArrayRef(given));
  drill.tell(**root);

  SmallVector<Cast> reported;
  bool asks = !choices.chance(20);
  reconcileUnrealizedCasts(given, asks ? &reported : nullptr);

  for (auto [index, use] : llvm::enumerate(uses))
    drill.expectThat(join("use ", index, " means what it did"),
                     Meaning::of(use.first->getOperands()) == use.second);
  SmallVector<Cast> remaining;
  for (Cast cast : body.getOps<Cast>()) {
    if (numberOf(cast, "withheld") != 0) {
      --withheld;
      continue;
    }
    remaining.push_back(cast);
    drill.expect("a cast without uses stays", cast->use_empty(), false);

    // A removal may complete a round trip, which stock need not find.
    if (drill.beyondStock)
      drill.expect("a round trip stays", isRoundTrip(cast), false);
  }
  drill.expect("casts that are gone, but were not given", withheld, 0);
  if (asks)
    drill.expectThat("the remaining casts are reported",
                     std::ranges::is_permutation(reported, remaining));
}

} // namespace plumb::drill
