// The requests that make other text of a case, and check nothing.
#pragma once

#include "fuzz/worker/Parser.h"

namespace plumb {

TextReply answer(Parser &parser, const TransformRequest &request);
TextReply answer(Parser &parser, const MutateRequest &request);
TextReply answer(Parser &parser, const DrawRequest &request);
SliceReply answer(Parser &parser, const SliceRequest &request);
SeedReply answer(Parser &parser, const SeedRequest &request);
TriggersReply answer(Parser &parser, const TriggersRequest &request);
ShrinkReply answer(Parser &parser, const ShrinkRequest &request);

} // namespace plumb
