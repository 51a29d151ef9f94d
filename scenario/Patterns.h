// The converters, patterns and target that carry out a plan.
#pragma once

#include "scenario/Plan.h"

namespace plumb::scn {

using Converters = std::map<StringRef, TypeConverter>;

/// The result refers to `plan`.
Converters makeConverters(const Plan &plan);
/// Has a pattern for each action that an op under `root` needs.
RewritePatternSet makePatterns(Operation *root, const Plan &plan,
                               const Converters &converters);
/// An op is illegal while it has steps, and a function until the first
/// converter has converted its signature.
ConversionTarget makeTarget(Operation *root, const Plan &plan,
                            const Converters &converters);

} // namespace plumb::scn
