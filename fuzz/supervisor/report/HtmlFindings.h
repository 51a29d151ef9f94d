// The findings on the page: a table of all, and then each in full.
#pragma once

#include "fuzz/supervisor/history/History.h"

namespace plumb {

void printFindingsTable(ArrayRef<Group> groups, raw_ostream &os);
void printFindingsInFull(ArrayRef<Group> groups, raw_ostream &os);

} // namespace plumb
