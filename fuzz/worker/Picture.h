// Draws the CFG and the chains of values around a finding.
#pragma once

#include "properties/ir/Checker.h"

namespace plumb {

/// In Graphviz's language. `marks` are the places of the finding and its notes
/// in `root`. The edge between two of them is red, or else those into the
/// first.
std::string drawPicture(Operation *root, ArrayRef<Position> marks);

} // namespace plumb
