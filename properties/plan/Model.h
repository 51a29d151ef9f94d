// Works out from the plan alone what a scenario turns into.
//
// The model has no casts, no rollback and no order of visits. It runs each op's
// steps on symbols, and notes which ops are left and what each symbol gave way
// to. A pattern gives its new ops the location of the old one, so a location
// names the *lineage* that one op of the input leaves in the output.
#pragma once

#include "properties/plan/Script.h"
#include "llvm/ADT/MapVector.h"

#include <deque>
#include <set>

namespace plumb::oracle {

struct Symbol;
using Symbols = SmallVector<Symbol *, 3>;

/// A value of the input, or one that a step makes.
struct Symbol {
  Type type;
  /// What took its place. A dropped value has an empty list.
  std::optional<Symbols> replacement = {};
  /// The value was replaced only in its uses, in a graph region. Some may keep
  /// it.
  bool lingers = false;
  /// For a block argument of the input. However its block is converted, it
  /// stands for the arguments that have this location.
  LocationAttr argument = {};
  /// For one of the values that an adaptor holds for `whole`: all of them.
  Symbol *whole = nullptr;
  Symbols pieces = {};
};

struct Survivor {
  StringRef name;
  Symbols operands, results;
  /// Without a converter, its operands have whatever types the driver gave.
  bool hasPlannedTypes = true;
  size_t stepsLeft = 0;
};

struct Lineage {
  /// In the order of the output, and so are the arguments that `split` adds.
  SmallVector<Survivor, 1> ops;
  Symbols arguments;
};

struct Forecast {
  llvm::MapVector<Location, Lineage> lineages;
  /// By converter, the types that it may be asked to cast back to.
  std::set<std::pair<StringRef, const void *>> sourceCasts;
  std::deque<Symbol> symbols;
};

/// The scenario must keep the rules. A driver is free to leave some ops alone,
/// such as unreachable ones; `wasLeftAlone` is asked about those only.
Forecast runModel(Operation *input, const scn::Plan &plan,
                  function_ref<bool(Operation *)> wasLeftAlone);

} // namespace plumb::oracle
