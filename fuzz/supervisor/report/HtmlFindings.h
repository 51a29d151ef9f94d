// The findings on the page: a table of all, and then each in full.
#pragma once

#include "fuzz/supervisor/history/History.h"

namespace plumb {

void printFindingsTable(llvm::ArrayRef<Group> groups, llvm::raw_ostream &os);
void printFindingsInFull(llvm::ArrayRef<Group> groups, llvm::raw_ostream &os);

} // namespace plumb
