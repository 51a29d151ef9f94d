#include "engine/rewrite/BlockRewrites.h"

namespace plumb::engine {

/// A branch can still lead to a block that a pattern has erased.
static bool refuseIfErased(Editor &editor, Block *block, StringRef verb) {
  bool isErased = editor.workspace().doomed().isErased(block);
  if (isErased)
    editor.reportViolation(block->hasNoPredecessors()
                               ? UnknownLoc::get(editor.workspace().context())
                               : block->user_begin()->getLoc())
        << ' ' << verb << " a block that was erased";
  return isErased;
}

Block *convertSignature(Editor &editor, Block *block,
                        const TypeConverter::SignatureConversion &conversion,
                        size_t covered, const TypeConverter *converter) {
  covered = std::min<size_t>(covered, block->getNumArguments());
  ArrayRef<BlockArgument> converted = block->getArguments().take_front(covered);
  ArrayRef<BlockArgument> carried = block->getArguments().drop_front(covered);
  ArrayRef<Type> types = conversion.getConvertedTypes();
  if (haveTypes(converted, types) || refuseIfErased(editor, block, "converted"))
    return block;

  SmallVector<Location> locations(
      types.size(), UnknownLoc::get(editor.workspace().context()));
  for (BlockArgument argument : converted)
    if (auto input = conversion.getInputMapping(argument.getArgNumber()))
      std::fill_n(locations.begin() + input->inputNo, input->size,
                  argument.getLoc());
  auto *replacement = new Block;
  replacement->addArguments(types, locations);
  for (BlockArgument argument : carried)
    replacement->addArgument(argument.getType(), argument.getLoc());
  replacement->insertAfter(block);
  editor.notifyBlockInserted(replacement, nullptr, {});
  editor.moveAllOps(block, replacement, replacement->end());
  editor.redirectBranches(block, replacement);

  ValueRange arguments = replacement->getArguments();
  for (BlockArgument argument : converted) {
    auto input = conversion.getInputMapping(argument.getArgNumber());
    ValueRange values;
    if (input)
      values = input->replacedWithValues()
                   ? ValueRange(input->replacementValues)
                   : arguments.slice(input->inputNo, input->size);
    // The old block has no place for the cast that a live user would need.
    if (values.empty())
      values = editor.workspace()
                   .casts()
                   .buildAt({replacement, replacement->begin()},
                            {CastKind::Source,
                             {editor.currentOrigin().pattern, converter}},
                            {}, argument.getType(), argument.getLoc())
                   ->getResults();
    editor.replaceArgument(argument, values, converter);
  }
  for (auto [argument, value] :
       llvm::zip(carried, arguments.drop_front(types.size())))
    editor.replaceArgument(argument, value, converter);
  editor.eraseBlock(block);
  return replacement;
}

void inlineBlock(Editor &editor, Block *source, Block *dest,
                 Block::iterator before, ValueRange arguments) {
  if (refuseIfErased(editor, source, "inlined"))
    return;
  if (arguments.size() > source->getNumArguments() ||
      llvm::is_contained(arguments, Value())) {
    Operation *parent = source->getParentOp();
    editor.reportViolation(parent
                               ? parent->getLoc()
                               : UnknownLoc::get(editor.workspace().context()))
        << " did not give one value for each of the "
        << source->getNumArguments() << " arguments of an inlined block";
    return;
  }
  // `arguments` may be some op's operands, which the replacements can change.
  SmallVector<Value> values(arguments);
  for (auto [argument, value] : llvm::zip(source->getArguments(), values))
    editor.replaceArgument(argument, value, editor.currentOrigin().converter);
  editor.moveAllOps(source, dest, before);
  editor.eraseBlock(source);
}

} // namespace plumb::engine
