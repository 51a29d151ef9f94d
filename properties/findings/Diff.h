// A short diff of two prints of IR.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace plumb {

/// The first lines that went, behind "- ", and that came, behind "+ ". One new
/// value renumbers all the later ones, so a line that differs only in its
/// numbers is left out, unless no other differs.
std::string diffOf(llvm::StringRef before, llvm::StringRef after);

} // namespace plumb
