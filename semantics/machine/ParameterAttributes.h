// The `llvm.` attributes of arguments and results that are known.
#pragma once

#include "semantics/machine/Meaning.h"

namespace plumb::semantics {

/// Parameters.cpp gives the consumed ones their meaning.
inline Treatment treatmentOfParameterAttribute(StringRef name) {
  if (!name.consume_front("llvm.") ||
      llvm::is_contained({"align", "byval", "dereferenceable",
                          "dereferenceable_or_null", "noalias", "nonnull",
                          "noundef", "range", "readnone", "readonly",
                          "writeonly"},
                         name))
    return Treatment::Consumed;
  return llvm::is_contained({"allocalign", "allocptr", "byref", "elementtype",
                             "inreg", "nocapture", "nofree", "returned",
                             "signext", "sret", "zeroext"},
                            name)
             ? Treatment::Trusted
             : Treatment::Refused;
}

} // namespace plumb::semantics
