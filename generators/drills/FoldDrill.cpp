// Gives an illegal op a folder that works in place a few times, and then gives
// values, constants or nothing. A pattern takes over where the folder fails.

#include "generators/drills/Fixture.h"
#include "mlir/Interfaces/FoldInterfaces.h"

namespace plumb::drill {
namespace {

/// A dialect whose ops fold as the running drill says.
struct FolderDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FolderDialect)

  struct Interface : DialectFoldInterface {
    using DialectFoldInterface::DialectFoldInterface;
    LogicalResult fold(Operation *op, ArrayRef<Attribute>,
                       SmallVectorImpl<OpFoldResult> &results) const override {
      auto &folder = static_cast<FolderDialect *>(getDialect())->folder;
      return folder ? folder(op, results) : failure();
    }
  };

  explicit FolderDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<FolderDialect>()) {
    allowUnknownOperations();
    addInterfaces<Interface>();
  }
  static constexpr StringLiteral getDialectNamespace() { return "drill_fold"; }

  /// The dialect can build `true`, and not `false`.
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type,
                                 Location loc) override {
    return cast<BoolAttr>(value).getValue()
               ? builder.create(OperationState(loc, "scn.constant", {}, type))
               : nullptr;
  }

  std::function<LogicalResult(Operation *, SmallVectorImpl<OpFoldResult> &)>
      folder;
};

enum class Gift : uint8_t { Operand, Constant, Unbuildable, OwnResult };

class FoldDrill {
public:
  explicit FoldDrill(Drill &drill) : drill(drill), fixture(drill) {
    gen::Choices &choices = drill.choices;
    unsigned results = 1 + choices.count(3);
    inPlace = choices.count(3, 5);
    isLegalOnceFolded = choices.chance(50);
    neverEnds = drill.beyondStock && inPlace != 0 && choices.chance(20);
    if (!neverEnds && !choices.chance(30))
      // Stock takes back the folds in place if the last one is of no use.
      while (gifts.size() < results)
        gifts.push_back(static_cast<Gift>(
            choices.below(drill.beyondStock ? 4 : (inPlace == 0 ? 3 : 2))));
    op = drill.append(fixture.body, name,
                      SmallVector<Type>(results, drill.type(32)),
                      fixture.value());
    op->setLoc(drill.line(1));
    user = fixture.use(op->getResults());
    drill.tell("fold in place ", inPlace, " times",
               neverEnds ? " and then claim to for ever" : "", ", then give ",
               gifts,
               " (0: the operand, 1: a constant, 2: one that cannot be built, "
               "3: the op's own result)");
  }

  void run() {
    Trial &trial = fixture.trial;
    trial.target.addDynamicallyLegalOp(op->getName(), [&](Operation *asked) {
      return isLegalOnceFolded && asked->hasAttr("folds");
    });
    trial.on(name, [&](Operation *, Rewriter &rewriter) {
      rewriter.replaceOp(op, rewriter.insert(drill.makeOp(
                                 "drill.heir", op->getResultTypes())));
      return success();
    });
    bool replaces = !gifts.empty() && llvm::all_of(gifts, [](Gift gift) {
      return gift <= Gift::Constant;
    });
    bool getsStuck = drill.beyondStock && !drill.rollback && replaces &&
                     llvm::is_contained(gifts, Gift::Constant) &&
                     drill.choices.chance(50);
    if (getsStuck)
      trial.forbid("scn.constant");
    Tally tally;
    trial.config.listener = &tally;

    auto *dialect = drill.context->getLoadedDialect<FolderDialect>();
    dialect->folder = [&](Operation *, SmallVectorImpl<OpFoldResult> &results) {
      return fold(results);
    };
    drill.expect("the conversion succeeds", trial.run(*fixture.root),
                 !getsStuck);
    dialect->folder = nullptr;

    if (getsStuck) {
      drill.expectThat("the error names the constant and the folded op",
                       StringRef(join(trial.errors))
                           .contains("('scn.constant') while converting "
                                     "'drill_fold.op'"));
      return;
    }
    checkUser(replaces);
    if (drill.beyondStock && !neverEnds)
      drill.expect("how often the folder is called", calls, inPlace + 1);
    if (inPlace == 0 && !replaces)
      drill.expect("a fold that did nothing is announced",
                   llvm::is_contained(tally.modified, op), false);
  }

private:
  static constexpr StringLiteral name = "drill_fold.op";

  LogicalResult fold(SmallVectorImpl<OpFoldResult> &results) {
    ++calls;
    if (unsigned done = numberOf(op, "folds"); done < inPlace) {
      setNumber(op, "folds", done + 1);
      return success();
    }
    for (Gift gift : gifts) {
      if (gift == Gift::Operand || gift == Gift::OwnResult)
        results.push_back(gift == Gift::Operand ? op->getOperand(0)
                                                : op->getResult(0));
      else
        results.push_back(BoolAttr::get(drill.context, gift == Gift::Constant));
    }
    return success(neverEnds || !gifts.empty());
  }

  void checkUser(bool replaces) {
    SmallVector<StringRef> wanted(
        user->getNumOperands(),
        inPlace != 0 && isLegalOnceFolded ? StringRef(name) : "drill.heir");
    if (replaces)
      for (auto [definer, gift] : llvm::zip(wanted, gifts))
        definer = gift == Gift::Operand ? "drill.value" : "scn.constant";
    SmallVector<StringRef> given;
    for (Value value : user->getOperands())
      given.push_back(value.getDefiningOp()->getName().getStringRef());
    drill.expect("what defines the results after a fold", given, wanted);
    for (Operation &made : fixture.body)
      if (made.getName().getStringRef() == "scn.constant")
        drill.expect("the location of a constant", made.getLoc(),
                     drill.line(1));
    drill.expect("the number of constants",
                 countOps(*fixture.root, "scn.constant"),
                 llvm::count(wanted, "scn.constant"));
  }

  Drill &drill;
  Fixture fixture;
  Operation *op, *user;
  unsigned inPlace, calls = 0;
  bool isLegalOnceFolded, neverEnds;
  /// One for each result, or none if the folder fails in the end.
  SmallVector<Gift> gifts;
};

} // namespace

void registerDialects(DialectRegistry &registry) {
  registry.insert<FolderDialect>();
}

void drillFold(Drill &drill) { FoldDrill(drill).run(); }

} // namespace plumb::drill
