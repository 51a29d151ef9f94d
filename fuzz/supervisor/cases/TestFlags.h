// The flags of an opt tool that are about its files and its output, and not
// about its passes.
#pragma once

#include "fuzz/supervisor/cases/Case.h"

#include <set>

namespace plumb {

/// Adds a case for each part of the file, as --split-input-file makes them.
/// `ignored` gets the names of the flags that will have no effect.
void addParts(Case whole, std::vector<Case> &cases,
              std::set<std::string> &ignored);

/// Why a worker cannot do what one of these flags asks. Empty if it can.
std::string whyUnusable(const Flags &flags);

} // namespace plumb
