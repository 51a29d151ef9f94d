// What a run has shown the world, in words.
#pragma once

#include "semantics/machine/Machine.h"

namespace plumb::semantics {
using Texts = std::vector<std::string>;

/// An object's name, such as "argument #0" or "a buffer on its stack".
std::string spellObject(Machine &machine, ObjectId object);
std::string spell(Machine &machine, const Lane &lane, const Scalar &scalar);
/// Sizes or an index, such as "[2, 3]".
std::string spellPoint(ArrayRef<Term> numbers);
/// One text for each value. A long list is cut to a part that has the lane
/// `focus`.
Texts spellValues(Machine &machine, const Event &event, size_t focus = 0);
/// An event's call, such as "@f(1, 2)", or "nothing" for the end of a run.
std::string spellCall(Machine &machine, const Event &event, size_t focus = 0);
/// What the call has met beside its arguments.
Texts spellConditions(Machine &input, bool usesVscale);

/// How many elements it has, and the offset of the one with that number.
int64_t countElements(const Strided &view);
int64_t offsetOfElement(const Strided &view, int64_t element);

} // namespace plumb::semantics
