// The simplest steps once more, as PDL patterns, which a driver runs by another
// path.
#pragma once

#include "scenario/Plan.h"

namespace plumb::scn {

/// The PDL patterns take over `replace` under the converter `name`, where that
/// is an op's only step and turns each of its values into one.
void addPdlPatterns(RewritePatternSet &patterns, StringRef name,
                    const TypeConverter &converter);

} // namespace plumb::scn
