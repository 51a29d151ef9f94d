// What the `llvm.` attributes of arguments and results do to their values.
#pragma once

#include "semantics/machine/Machine.h"

namespace plumb::semantics {

/// Runs `body` on the arguments, as the `arg_attrs` of a function or of a call
/// make them, and then applies its `res_attrs` to what that gives.
Lanes withParameters(Machine &machine, Operation *owner, TypeRange arguments,
                     TypeRange results, Lanes lanes,
                     function_ref<Lanes(ArrayRef<Lane>)> body);
/// Applies `withParameters` to the body of a function.
Lanes callFunction(Machine &machine, const Function &function, Lanes arguments,
                   Operation *caller = nullptr);
/// Applies one dictionary of `arg_attrs` to one value.
void applyParameter(Machine &machine, DictionaryAttr attributes, Type type,
                    MutableArrayRef<Lane> lanes);

} // namespace plumb::semantics
