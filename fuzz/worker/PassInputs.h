// Cuts the pipeline of a watched command into cases of one pass each.
#pragma once

#include "fuzz/worker/Parser.h"

namespace plumb {

/// The flag that runs all of them, as far as they can be named.
std::string flagFor(OpPassManager &passes, Operation *root);

PassInputsReply answer(Parser &parser, const PassInputsRequest &request);

} // namespace plumb
