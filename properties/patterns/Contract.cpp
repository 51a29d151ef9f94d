#include "properties/patterns/Contract.h"

namespace plumb {
using llvm::formatv;

static Finding accuse(const Author &author, StringRef kind,
                      const std::string &message) {
  Finding finding{property::contract.str(),
                  kind.str(),
                  {positionOf(author.location), "the pattern " + message},
                  author.op.getStringRef().str()};
  author.takeBlameFor(finding);
  return finding;
}

void ContractChecker::breach(const Author &author, StringRef kind,
                             const std::string &message, bool isHappeningNow) {
  Finding finding = accuse(author, kind, message);
  if (isHappeningNow)
    finding.stack = Stack::capture().str();
  report(std::move(finding), /*isTolerated=*/false);
}

void ContractChecker::takeStock(Operation *root) {
  bool isChecked = !running->author.comesWithDriver;
  if (isChecked && sawEverything())
    inventory.takeWhole(scope);
  else if (isChecked && root)
    inventory.takeAround(root);
  else
    inventory.takeWhole(nullptr);
  budget -= static_cast<int64_t>(inventory.size());
}

void ContractChecker::patternBegins(const Attempt &attempt) {
  running = &attempt;
  wentBehindTheBack = false;
  erasures.attemptBegins();
  convertedApart = nullptr;
  takeStock(attempt.root);
}

void ContractChecker::patternResumes(const Attempt &attempt) {
  running = &attempt;
  takeStock(nullptr);
}

void ContractChecker::checkChange(
    const std::optional<UnannouncedChange> &change, bool isHappeningNow) {
  if (!change)
    return;
  lastBehindTheBack = running->author;
  if (change->isTolerated || std::exchange(wentBehindTheBack, true))
    return;
  Position place = positionOf(change->location);
  breach(running->author, behindTheRewriter,
         formatv("{0} {1}'{2}'{3} without the rewriter", change->verb,
                 change->isBlock ? "a block of " : "",
                 change->op.getStringRef(),
                 change->location == running->author.location || place.line == 0
                     ? ""
                     : " in line " + std::to_string(place.line)),
         isHappeningNow);
}

static StringRef findNull(TypeRange types, ValueRange values) {
  if (llvm::is_contained(types, Type()))
    return "type";
  return llvm::is_contained(values, Value()) ? "value" : "";
}

void ContractChecker::checkArguments(const Attempt &attempt, const Edit &edit) {
  using Kind = Edit::Kind;
  auto refuseNull = [&](StringRef null, const Twine &deed) {
    if (!null.empty())
      breach(attempt.author, ("null-" + null).str(),
             (deed + " a null " + null).str(), /*isHappeningNow=*/true);
  };
  auto requireCount = [&](size_t wanted, const Twine &what) {
    if (edit.replacements.size() != wanted)
      breach(attempt.author, "replacement-count",
             formatv("gave {0} for the {1} {2}",
                     edit.replacements.size() == 1
                         ? "1 value"
                         : std::to_string(edit.replacements.size()) + " values",
                     wanted, what.str()),
             /*isHappeningNow=*/true);
  };
  if (edit.endsOp() && erasures.isDoomed(edit.op))
    breach(attempt.author, "erased-twice",
           "erased or replaced '" + nameOf(edit.op) + "' a second time",
           /*isHappeningNow=*/true);
  if (edit.kind == Kind::CreateOp) {
    refuseNull(findNull(edit.op->getResultTypes(), edit.op->getOperands()),
               "built '" + nameOf(edit.op) + "' with");
  } else if (edit.kind == Kind::CreateBlock) {
    refuseNull(findNull(edit.block->getArgumentTypes(), {}),
               "built a block with");
  } else if (edit.kind == Kind::FinishModification) {
    refuseNull(findNull(edit.op->getResultTypes(), edit.op->getOperands()),
               "gave '" + nameOf(edit.op) + "'");
  } else if (edit.kind == Kind::ReplaceUses) {
    refuseNull(findNull({}, edit.replacements.front()), "replaced uses by");
  } else if (edit.kind == Kind::ReplaceOp) {
    requireCount(edit.op->getNumResults(),
                 "results of '" + nameOf(edit.op) + "'");
  } else if (edit.kind == Kind::InlineBlock) {
    requireCount(edit.block->getNumArguments(),
                 "arguments of a block that it inlined");
  }
}

/// The region of an OperationState hands its blocks to the new op in silence,
/// and goes. A driver that undoes the removal of a block puts it back there.
/// MLIR's own tests do this, so it counts only once it goes wrong.
void ContractChecker::checkRegionLasts(const Attempt &attempt,
                                       const Edit &edit) {
  using Kind = Edit::Kind;
  Region *region = edit.region;
  if (!region && edit.block)
    region = edit.block->getParent();
  if (!attempt.rollback || !region || region->getParentOp())
    return;
  if (edit.kind == Kind::ConvertBlock || edit.kind == Kind::ConvertRegion) {
    convertedApart = region;
  } else if (edit.kind != Kind::CreateBlock || region == convertedApart) {
    lastBehindTheBack = attempt.author;
    report(accuse(attempt.author, behindTheRewriter,
                  "replaced a block in a region that belonged to no op yet, "
                  "which cannot be undone; create the op first"),
           /*isTolerated=*/true);
  }
}

void ContractChecker::edited(const Attempt &attempt, const Edit &edit) {
  if (activity.phase == Phase::Pattern) {
    checkArguments(attempt, edit);
    checkRegionLasts(attempt, edit);
    // The rewriter can take an op back only to what it is now.
    if (edit.kind == Edit::Kind::StartModification)
      checkChange(inventory.compare(edit.op));
  }
  if (edit.kind == Edit::Kind::Legalize) {
    checkChange(inventory.compare());
    running = nullptr;
  }
  inventory.excuse(edit);
  erasures.edited(attempt, edit);
}

void ContractChecker::willDestroy(Operation *op) {
  erasures.willDestroy(op);
  if (op == scope)
    scope = nullptr;
  std::optional<UnannouncedChange> change = inventory.willDestroy(op);
  if (!running || activity.phase != Phase::Pattern)
    return;
  // The driver was told of it, and will look at it again.
  if (running->created.contains(op))
    change = {"erased", op->getName(), op->getLoc(), /*isBlock=*/false};
  checkChange(change, /*isHappeningNow=*/true);
}

void ContractChecker::willDestroy(Block *block) {
  std::optional<UnannouncedChange> change = inventory.willDestroy(block);
  if (running && activity.phase == Phase::Pattern)
    checkChange(change, /*isHappeningNow=*/true);
}

void ContractChecker::patternEnds(const Attempt &attempt) {
  checkChange(inventory.compare());
  running = nullptr;
  if (attempt.matched && !attempt.changedIR() && !wentBehindTheBack)
    breach(attempt.author, "no-change", "reported success, but changed nothing",
           /*isHappeningNow=*/false);
  if (!attempt.matched && attempt.changedIR() && !attempt.rollback)
    breach(attempt.author, "fails-after-change",
           "failed after it had changed the IR; that needs rollback, which is "
           "off",
           /*isHappeningNow=*/false);
}

void ContractChecker::attemptEnds(const Attempt &attempt) {
  erasures.attemptEnds(!attempt.applied && attempt.rollback);
}

void ContractChecker::checkErasures() {
  if (std::optional<Finding> finding =
          scope ? erasures.check(scope) : std::nullopt)
    report(std::move(*finding), /*isTolerated=*/false);
}

} // namespace plumb
