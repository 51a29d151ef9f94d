#include "properties/plan/Dataflow.h"

#include "properties/ir/ThroughCasts.h"

namespace plumb::oracle {

Lineages::Lineages(Operation *output) {
  output->walk<WalkOrder::PreOrder>([&](Block *block) {
    for (Value argument : block->getArguments())
      arguments[argument.getLoc()].push_back(argument);
    for (Operation &op : *block)
      if (!isCast(&op))
        ops[op.getLoc()].push_back(&op);
  });
}

namespace {

template <typename T>
ArrayRef<T> lookup(const DenseMap<Location, SmallVector<T, 1>> &map,
                   Location place) {
  auto found = map.find(place);
  return found == map.end() ? ArrayRef<T>() : found->second;
}

/// Exactly this value, or else any sequence of the `options`.
struct Wanted {
  Value value;
  SmallVector<Value, 0> options = {};
};

class DataflowChecker {
public:
  DataflowChecker(const Lineages &output, const scn::Plan &plan)
      : output(output), plan(plan) {}

  Verdict verdict;

  /// Pairs each symbol that survives with its value.
  bool bind(Location place, const Lineage &lineage) {
    ArrayRef<Operation *> ops = lookup(output.ops, place);
    auto fits = [](const Survivor &survivor, Operation *op) {
      return survivor.name == op->getName().getStringRef() &&
             survivor.stepsLeft == scn::stepsOf(op).size() &&
             haveTypes(survivor.results, op->getResults());
    };
    ArrayRef<Value> arguments = lookup(output.arguments, place);
    if (!llvm::equal(lineage.ops, ops, fits) ||
        !haveTypes(lineage.arguments, arguments)) {
      report({WrongDataflow::WrongOps,
              {{}, positionOf(place)},
              {},
              {},
              lineage.ops.size(),
              ops.size()});
      return false;
    }
    for (auto [survivor, op] : llvm::zip(lineage.ops, ops))
      for (auto [symbol, result] :
           llvm::zip(survivor.results, op->getResults()))
        values[symbol] = result;
    for (auto [symbol, argument] : llvm::zip(lineage.arguments, arguments))
      values[symbol] = argument;
    return true;
  }

  /// Returns whether the op has a loose use.
  bool checkUses(const Survivor &survivor, Operation *op) {
    if (survivor.hasPlannedTypes &&
        !haveTypes(survivor.operands, op->getOperands()))
      report({WrongDataflow::WrongTypes, refTo(op)});
    SmallVector<Value> reached(op->getOperands());
    if (failed(lookThroughCasts(reached))) {
      if (comesFromCastCycle(op->getOperands()))
        report({WrongDataflow::CastCycle, refTo(op)});
      else
        verdict.skip = Skip::TooManyCasts;
      return true;
    }
    SmallVector<Wanted> wanted;
    for (const Symbol *symbol : simplify(survivor.operands))
      appendWanted(symbol, wanted);
    if (!matches(reached, wanted))
      reportMismatch(op, reached, wanted);
    return llvm::any_of(wanted, [](const Wanted &each) { return !each.value; });
  }

private:
  void report(WrongDataflow wrong) {
    verdict.violations.emplace_back(std::move(wrong));
  }

  static bool haveTypes(ArrayRef<Symbol *> symbols, ValueRange given) {
    return llvm::equal(symbols, given, [](const Symbol *symbol, Value value) {
      return symbol->type == value.getType();
    });
  }

  /// Follows replacements, and puts pieces that stand side by side together.
  static Symbols simplify(Symbols symbols) {
    for (bool changed = true; std::exchange(changed, false);) {
      Symbols next;
      for (ArrayRef<Symbol *> rest = symbols; !rest.empty();) {
        Symbol *first = rest.front();
        bool isReplaced = first->replacement && !first->lingers;
        bool isWhole =
            first->whole &&
            rest.take_front(first->pieces.size()).equals(first->pieces);
        if (isReplaced)
          next.append(*first->replacement);
        else
          next.push_back(isWhole ? first->whole : first);
        rest = rest.drop_front(isWhole ? first->pieces.size() : 1);
        changed |= isReplaced || isWhole;
      }
      symbols = std::move(next);
    }
    return symbols;
  }

  /// Appends every value that may stand for `start`, or for a part of it.
  void appendOptions(const Symbol *start,
                     SmallVectorImpl<Value> &options) const {
    llvm::SmallPtrSet<const Symbol *, 8> seen;
    for (SmallVector<const Symbol *> pending{start}; !pending.empty();) {
      const Symbol *symbol = pending.pop_back_val();
      if (!seen.insert(symbol).second)
        continue;
      if (symbol->whole)
        pending.push_back(symbol->whole);
      else if (symbol->replacement)
        llvm::append_range(pending, *symbol->replacement);
      else if (symbol->argument)
        llvm::append_range(options, lookup(output.arguments, symbol->argument));
      if (Value value = values.lookup(symbol);
          value && (!symbol->replacement || symbol->lingers))
        options.push_back(value);
    }
  }

  bool mayBeDropped(Type type, unsigned depth = 0) const {
    return depth < 4 &&
           llvm::any_of(
               plan.converters,
               [&](const auto &entry) {
                 SmallVector<Type, 3> types = entry.second.convert(type);
                 return llvm::all_of(types, [&](Type next) {
                   return next != type && mayBeDropped(next, depth + 1);
                 });
               });
  }

  void appendWanted(const Symbol *symbol, SmallVectorImpl<Wanted> &wanted) {
    if (symbol->whole || symbol->lingers)
      return appendOptions(symbol, wanted.emplace_back().options);
    if (!symbol->argument)
      return wanted.push_back({values.lookup(symbol)});
    ArrayRef<Value> arguments = lookup(output.arguments, symbol->argument);
    for (Value argument : arguments)
      wanted.push_back({argument});
    if (arguments.empty() && !mayBeDropped(symbol->type))
      report({WrongDataflow::LostArgument, {{}, positionOf(symbol->argument)}});
  }

  static bool matches(ArrayRef<Value> reached, ArrayRef<Wanted> wanted) {
    // How many of the values the terms so far can account for.
    SmallVector<bool> covers(reached.size() + 1);
    covers[0] = true;
    for (const Wanted &term : wanted) {
      SmallVector<bool> next(covers.size());
      next[0] = covers[0] && !term.value;
      for (auto [index, value] : llvm::enumerate(reached))
        next[index + 1] =
            term.value
                ? covers[index] && value == term.value
                : covers[index + 1] ||
                      (next[index] && llvm::is_contained(term.options, value));
      covers = std::move(next);
    }
    return covers.back();
  }

  static ValueRef describe(Value value) {
    auto result = dyn_cast<OpResult>(value);
    return {positionOf(value.getLoc()), !result,
            result ? result.getResultNumber()
                   : cast<BlockArgument>(value).getArgNumber()};
  }

  void reportMismatch(Operation *op, ArrayRef<Value> reached,
                      ArrayRef<Wanted> wanted) {
    while (!reached.empty() && !wanted.empty() &&
           reached.front() == wanted.front().value) {
      reached.consume_front();
      wanted.consume_front();
    }
    WrongDataflow wrong{WrongDataflow::WrongValue, refTo(op)};
    if (!wanted.empty() && wanted.front().value)
      wrong.wanted = describe(wanted.front().value);
    if (!reached.empty())
      wrong.reached = describe(reached.front());
    report(std::move(wrong));
  }

  const Lineages &output;
  const scn::Plan &plan;
  DenseMap<const Symbol *, Value> values;
};

} // namespace

Verdict checkDataflow(const Forecast &forecast, const Lineages &output,
                      const scn::Plan &plan, DenseSet<Operation *> &loose) {
  DataflowChecker checker(output, plan);
  for (const auto &[place, lineage] : forecast.lineages)
    if (!checker.bind(place, lineage))
      return std::move(checker.verdict);
  for (const auto &[place, ops] : output.ops)
    if (!forecast.lineages.contains(place))
      return {{WrongDataflow{WrongDataflow::OpStays, refTo(ops.front())}}};
  for (const auto &[place, lineage] : forecast.lineages)
    if (!lineage.ops.empty())
      for (auto [survivor, op] : llvm::zip(lineage.ops, output.ops.at(place)))
        if (checker.checkUses(survivor, op))
          loose.insert(op);
  return std::move(checker.verdict);
}

} // namespace plumb::oracle
