// Makes a journaled conversion final.
#pragma once

#include "engine/mapping/InverseMapping.h"
#include "engine/rewrite/Journal.h"
#include "engine/rewrite/Workspace.h"

namespace plumb::engine {

/// Goes through the journal in order: announces each edit, redirects the uses
/// of replaced values and erases what is doomed.
LogicalResult commitJournal(const Journal &journal, InverseMapping &inverse,
                            Workspace &space);

} // namespace plumb::engine
