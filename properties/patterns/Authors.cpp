#include "properties/patterns/Authors.h"

#include "mlir/IR/SymbolTable.h"
#include "properties/Legality.h"
#include "properties/ThroughCasts.h"

namespace plumb {

void Authors::passBegins(StringRef name, Operation *) {
  // One pass may run on each function, and its fault show only in the module.
  if (std::exchange(pass, name) == name || !open.empty())
    return;
  authors.clear();
  log.clear();
  afterConversions.clear();
  lostScope = false;
}

void Authors::conversionEnds(const ConversionCall &, Operation *scope) {
  if (scope)
    afterConversions.emplace_back(scope);
  lostScope |= !scope;
}

void Authors::willVerify(Operation *root) {
  beforeVerifier.reset();
  if (!afterConversions.empty())
    beforeVerifier.emplace(root);
}

void Authors::forEachMade(
    Operation *root,
    function_ref<void(Operation *, const Author &)> visit) const {
  DenseMap<const void *, unsigned> makers;
  for (const Entry &entry : log) {
    if (entry.deed == Deed::Made)
      makers[entry.subject] = entry.author;
    else if (entry.deed == Deed::Destroyed)
      makers.erase(entry.subject);
  }
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto maker = makers.find(op); maker != makers.end())
      visit(op, authors[maker->second]);
  });
}

void Authors::patternBegins(const Attempt &attempt) {
  open.emplace_back(authors.size(), log.size());
  authors.push_back(attempt.author);
  log.push_back({attempt.root, Deed::Made, open.back().first});
  if (auto symbol = dyn_cast<SymbolOpInterface>(attempt.root))
    log.push_back({symbol.getNameAttr().getAsOpaquePointer(), Deed::Declared,
                   open.back().first});
}

void Authors::edited(const Attempt &attempt, const Edit &edit) {
  using Kind = Edit::Kind;
  auto note = [&](Deed deed, const void *subject) {
    log.push_back({subject, deed, open.back().first});
  };
  auto noteUsers = [&](ValueRange values) {
    for (Value value : values)
      if (value)
        for (Operation *user : value.getUsers())
          note(Deed::Fed, user);
  };
  if (edit.kind == Kind::CreateOp)
    edit.op->walk([&](Operation *op) {
      note(op == edit.op ? Deed::Made : Deed::Carried, op);
    });
  if (edit.kind == Kind::FinishModification)
    note(Deed::Made, edit.op);
  if (edit.kind == Kind::CreateOp && edit.op->getNextNode() != attempt.root)
    note(Deed::Displaced, edit.op);
  if (edit.kind == Kind::MoveOp && !attempt.author.comesWithDriver)
    note(Deed::Moved, edit.op);
  if (edit.kind == Kind::ReplaceOp || edit.kind == Kind::EraseOp)
    noteUsers(edit.op->getResults());
  if (edit.kind == Kind::ReplaceUses)
    noteUsers(edit.from);
  if (edit.op)
    note(Deed::Filled, edit.op->getParentOp());
  if (edit.block)
    note(Deed::Reshaped, edit.block->getParentOp());
  if (edit.kind == Kind::MoveBlock)
    note(Deed::Reshaped, edit.region->getParentOp());
}

void Authors::attemptEnds(const Attempt &attempt) {
  auto [author, start] = open.pop_back_val();
  if (!attempt.applied && (attempt.rollback || !attempt.changedIR())) {
    authors.erase(authors.begin() + author, authors.end());
    log.resize(start);
  }
}

void Authors::willDestroy(Operation *op) {
  if (!log.empty())
    log.push_back({op, Deed::Destroyed, 0});
}

/// The last pattern to do the first of these deeds that any has done.
const Author *Authors::findFirst(ArrayRef<Clue> clues) const {
  for (auto [deed, subject] : clues) {
    for (const Entry &entry : llvm::reverse(log)) {
      if (!subject || entry.subject != subject)
        continue;
      if (entry.deed == Deed::Destroyed)
        break;
      if (entry.deed == deed)
        return &authors[entry.author];
    }
  }
  return nullptr;
}

const Author *Authors::findForInvalid(Operation *op) const {
  Operation *parent = op->getParentOp();
  SmallVector<Clue> clues{
      {Deed::Made, op}, {Deed::Reshaped, op}, {Deed::Carried, op}};
  op->getAttrDictionary().walk([&](SymbolRefAttr reference) {
    clues.emplace_back(Deed::Declared,
                       reference.getLeafReference().getAsOpaquePointer());
  });
  if (op->mightHaveTrait<OpTrait::IsTerminator>())
    clues.append({{Deed::Made, parent}, {Deed::Reshaped, parent}});
  clues.append({{Deed::Fed, op},
                {Deed::Moved, op},
                {Deed::Filled, op},
                {Deed::Made, parent}});
  return findFirst(clues);
}

const Author *Authors::findForDominance(Operation *user,
                                        Operation *definer) const {
  SmallVector<Clue> clues{{Deed::Displaced, user}, {Deed::Displaced, definer}};
  // The driver chooses the place of a cast, but it must follow its inputs.
  if (isCast(definer)) {
    for (Value input : definer->getOperands())
      clues.emplace_back(Deed::Displaced, input.getDefiningOp());
    clues.append({{Deed::Made, definer}, {Deed::Moved, user}});
  } else if (!isCast(user)) {
    clues.append({{Deed::Moved, definer},
                  {Deed::Moved, user},
                  {Deed::Made, user},
                  {Deed::Fed, user},
                  {Deed::Made, definer},
                  {Deed::Carried, user},
                  {Deed::Reshaped, user->getParentOp()}});
  }
  return findFirst(clues);
}

bool Authors::isAsConversionLeftIt(Operation *op) const {
  if (lostScope || !beforeVerifier)
    return lostScope;
  const Snapshot::Unit &now =
      *std::ranges::find(beforeVerifier->units, op, &Snapshot::Unit::address);
  return llvm::any_of(afterConversions, [&](const Snapshot &snapshot) {
    return llvm::is_contained(snapshot.units, now);
  });
}

static bool isUnreachable(Operation *op) {
  for (; op && op->getParentRegion(); op = op->getParentOp())
    if (!findReachableBlocks(*op->getParentRegion()).contains(op->getBlock()))
      return true;
  return false;
}

void Authors::blame(Finding &finding, bool isAfterPass) const {
  auto *op = static_cast<Operation *>(finding.subject);
  if (!op)
    return;
  bool isInvalid = finding.property == property::valid;
  if (isAfterPass && (!isInvalid || !isAsConversionLeftIt(op))) {
    finding.culprit = culprit::pass;
    return;
  }

  const Author *author = findFirst({{Deed::Made, op}});
  if (finding.property == property::dominance) {
    author = findForDominance(op, static_cast<Operation *>(finding.definer));
  } else if (!author && finding.property != property::danglingUse &&
             isUnreachable(op)) {
    // Whatever the verifier then finds, the fault is the same.
    if (isInvalid)
      finding.kind = "unreachable-block";
    finding.notes.push_back(
        {finding.message.position,
         "no pattern was applied here, since the block is unreachable"});
  } else if (isInvalid) {
    author = findForInvalid(op);
    // The driver's pattern changes a signature, and the pass has to see to what
    // goes with that.
    if (author && author->comesWithDriver) {
      finding.notes.push_back({positionOf(author->location),
                               "this signature was converted, but the pass has "
                               "no pattern that follows suit"});
      author = nullptr;
    }
    if (!author)
      finding.culprit = culprit::pass;
  } else if (!author && finding.property == property::danglingUse) {
    author = findFirst({{Deed::Carried, op}});
  }
  if (!author && finding.kind == "null-type") {
    finding.culprit = culprit::pattern;
    finding.notes.push_back({{}, "a type converter built this op"});
  }
  if (author)
    author->takeBlameFor(finding);
  else if (finding.culprit.empty())
    finding.culprit = culprit::driver;
}

} // namespace plumb
