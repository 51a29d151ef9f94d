#include "engine/rewrite/Editor.h"

#include "engine/casts/CastPlacement.h"
#include "engine/rewrite/ClonedRegions.h"
#include "llvm/Support/SaveAndRestore.h"

namespace plumb::engine {

LogicalResult Editor::remap(Value value, Operation *user,
                            SmallVectorImpl<Value> &seen) {
  if (!origin.converter) {
    appendLatestUncast(value, seen);
    return success();
  }
  SmallVector<Type, 2> types;
  if (Type known =
          value ? convertedTypes.lookup(*origin.converter, value) : Type())
    types.push_back(known);
  else if (failed(convertedTypes.convert(*origin.converter, value, types)))
    return failure();
  if (types.empty())
    return success();

  size_t start = seen.size();
  appendLatest(value, seen);
  if (haveTypes(ArrayRef(seen).drop_front(start), types))
    return success();

  SmallVector<Value> latest(seen.begin() + start, seen.end());
  seen.truncate(start);
  Operation *cast = space.casts().reuse(latest, types);
  if (!cast) {
    if (appendEarlier(value, types, seen))
      return success();
    CastReason reason{CastKind::Target, origin, value.getType(),
                      space.mapping().find(value)};
    cast = space.casts().build(reason, latest, types,
                               user ? user->getLoc() : value.getLoc(), user,
                               user ? pointBefore(user) : pointAfter(value));
  }
  llvm::append_range(seen, cast->getResults());
  return success();
}

bool Editor::areTargetCastResults(ValueRange values) {
  Operation *op = definingOp(values.front());
  Cast *cast = space.casts().find(op);
  return cast && space.casts().reasonFor(*cast).kind == CastKind::Target &&
         llvm::all_of(values,
                      [&](Value value) { return definingOp(value) == op; });
}

bool Editor::leadsBackTo(Operation *op, Value value) {
  SmallVector<Value, 4> leaves;
  space.mapping().appendLeaves(value, leaves);
  return llvm::any_of(leaves,
                      [&](Value leaf) { return definingOp(leaf) == op; });
}

void Editor::replaceOp(Operation *op, size_t count, Replacements replacements) {
  if (count != op->getNumResults()) {
    reportViolation(op->getLoc())
        << " replaced '" << op->getName() << "', which has "
        << op->getNumResults() << " results, by " << count << " values";
    return;
  }
  ++edits;
  doReplaceOp(
      op,
      [&](unsigned index) {
        // A null value drops the result, and so does replacing it by itself.
        ValueRange values = replacements(index);
        bool drops =
            llvm::is_contained(values, Value()) ||
            space.mapping().wouldCloseCycle(op->getResult(index), values);
        return drops ? ValueRange() : values;
      },
      LinkKind::Result);
}

void Editor::eraseOp(Operation *op) {
  ++edits;
  doReplaceOp(op, [](unsigned) { return ValueRange(); }, LinkKind::Erased);
}

void Editor::replaceUses(Value from, ValueRange to,
                         function_ref<bool(OpOperand &)> filter) {
  if (to.size() == 1 && to.front() == from)
    return;
  if (!from || llvm::is_contained(to, Value())) {
    reportViolation(from ? from.getLoc() : UnknownLoc::get(space.context()))
        << " passed a null value to replace uses";
    return;
  }
  ++edits;
  doReplaceUses(from, to, filter);
}

void Editor::finalizeModification(Operation *op) {
  ++edits;
  touched.emplace_back(op, false);
  opModified(op);
}

OpBuilder::InsertPoint Editor::suspendPattern(OpBuilder::InsertPoint point,
                                              function_ref<void()> legalize) {
  // What other patterns do from here leaves valid IR, even if this one fails.
  llvm::SaveAndRestore ownEdits(edits);
  suspendedPatterns.push_back(point);
  legalize();
  return suspendedPatterns.pop_back_val();
}

Checkpoint Editor::checkpoint() {
  return {0, space.mapping().size(), space.casts().size(), touched.size(),
          edits};
}

InFlightDiagnostic Editor::reportViolation(Location loc) {
  violated = true;
  return emitError(loc) << describe(origin.pattern);
}

void Editor::notifyOperationInserted(Operation *op,
                                     OpBuilder::InsertPoint previous) {
  ++edits;
  if (!previous.isSet())
    touched.emplace_back(op, true);
  opInserted(op, previous);
}

void Editor::notifyBlockInserted(Block *block, Region *previous,
                                 Region::iterator previousIt) {
  ++edits;
  if (!previous)
    adoptClonedCasts(block, space);
  blockInserted(block, previous, previousIt);
}

void Editor::notifyMatchFailure(Location loc,
                                function_ref<void(Diagnostic &)> reason) {
  if (space.listener())
    space.listener()->notifyMatchFailure(loc, reason);
  if (space.config().notifyCallback) {
    Diagnostic diagnostic(loc, DiagnosticSeverity::Remark);
    reason(diagnostic);
    space.config().notifyCallback(diagnostic);
  }
}

} // namespace plumb::engine
