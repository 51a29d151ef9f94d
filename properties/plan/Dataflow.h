// dataflow: each surviving use reaches, through casts, exactly the values that
// the plan says replace its operand, in order. The ops that survive are those
// that the plan says, with the types that it says.
//
// Twice the plan leaves a choice. A pattern may use one of an adaptor's values
// without the others, and a use in a graph region may keep a value whose uses
// were replaced. Such a *loose* use must stay among the values in question.
#pragma once

#include "properties/ir/Checker.h"
#include "properties/plan/Model.h"

namespace plumb::oracle {

/// A scenario's output without its casts, by location.
struct Lineages {
  explicit Lineages(Operation *output);

  DenseMap<Location, SmallVector<Operation *, 1>> ops;
  DenseMap<Location, SmallVector<Value, 1>> arguments;
};

/// Adds the ops that have a loose use to `loose`.
Verdict checkDataflow(const Forecast &forecast, const Lineages &output,
                      const scn::Plan &plan, DenseSet<Operation *> &loose);

} // namespace plumb::oracle
