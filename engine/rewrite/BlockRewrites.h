// The edits that replace a whole block, built from an editor's small ones.
#pragma once

#include "engine/rewrite/Editor.h"

namespace plumb::engine {

/// Moves the ops of `block` into a new block with the converted signature, and
/// returns that. `conversion` covers the first `covered` arguments; the rest
/// are carried over. If no type changes, `block` stays.
Block *convertSignature(Editor &editor, Block *block,
                        const TypeConverter::SignatureConversion &conversion,
                        size_t covered, const TypeConverter *converter);

/// Moves the ops of `source` into `dest`, and erases `source`.
void inlineBlock(Editor &editor, Block *source, Block *dest,
                 Block::iterator before, ValueRange arguments);

} // namespace plumb::engine
