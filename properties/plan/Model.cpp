#include "properties/plan/Model.h"

#include "properties/ir/Legality.h"

namespace plumb::oracle {
namespace {

/// What becomes of the ops in the regions.
enum class Contents : uint8_t { Stay, Vanish };

/// An op that has steps left: one of the input, or its heir.
struct Pending {
  Survivor op;
  ArrayRef<scn::PlanStep> steps;
};

class Model {
public:
  Model(const scn::Plan &plan, function_ref<bool(Operation *)> wasLeftAlone)
      : plan(plan), wasLeftAlone(wasLeftAlone) {}

  enum class Duty : uint8_t { Convert, Either, Leave };

  void visitRegions(Operation *op, Duty duty, bool underEagerOp,
                    ArrayRef<Block *> skipped = {}, Operation *gone = nullptr) {
    for (Region &region : op->getRegions()) {
      llvm::SmallPtrSet<Block *, 8> reachable = findReachableBlocks(region);
      for (Block &block : region) {
        if (llvm::is_contained(skipped, &block))
          continue;
        allowCastsBackTo(block.getArgumentTypes());
        for (Operation &nested : block)
          if (&nested != gone)
            visit(&nested,
                  duty == Duty::Convert && !reachable.contains(&block)
                      ? Duty::Either
                      : duty,
                  underEagerOp);
      }
    }
  }

  Forecast forecast;

private:
  void visit(Operation *op, Duty duty, bool underEagerOp) {
    Script script(op);
    Pending pending{{op->getName().getStringRef(), symbolsOf(op->getOperands()),
                     symbolsOf(op->getResults())},
                    script.steps};
    bool leftAlone = duty == Duty::Leave || script.isStuck ||
                     (duty == Duty::Either && wasLeftAlone(op));
    if (leftAlone) {
      pending.op.stepsLeft = scn::stepsOf(op).size();
      pending.steps = {};
    }
    original = op;
    lineage = &forecast.lineages[op->getLoc()];
    if (run(pending) == Contents::Vanish)
      return;

    if (scn::isSealed(op) && plan.legality == scn::Plan::Legality::Op &&
        duty != Duty::Leave)
      duty = underEagerOp ? Duty::Either : Duty::Leave;
    bool prunes = !leftAlone && script.has(Action::Prune);
    bool inlines = !leftAlone && script.has(Action::Inline);
    visitRegions(op, duty, underEagerOp || script.mayLegalizeNested(),
                 prunes ? scn::prunableBlocks(op) : SmallVector<Block *>(),
                 inlines ? scn::inlinableYield(op).getOperation() : nullptr);
  }

  Symbol *newSymbol(Type type) {
    return &forecast.symbols.emplace_back(Symbol{type});
  }
  Symbol *symbolOf(Value value) {
    Symbol *&symbol = symbols[value];
    if (!symbol)
      symbol = newSymbol(value.getType());
    if (isa<BlockArgument>(value))
      symbol->argument = value.getLoc();
    return symbol;
  }
  Symbols symbolsOf(ValueRange values) {
    return llvm::map_to_vector<3>(values,
                                  [&](Value value) { return symbolOf(value); });
  }

  /// Which converter gets to a block depends on the order of visits.
  void allowCastsBackTo(TypeRange arguments) {
    for (Type type : arguments)
      if (argumentTypes.insert(type).second)
        for (const auto &[name, rules] : plan.converters) {
          forecast.sourceCasts.emplace(name, type.getAsOpaquePointer());
          allowCastsBackTo(rules.convert(type));
        }
  }

  Symbols convert(Symbol *symbol, StringRef converter) {
    if (converter.empty())
      return {newSymbol(symbol->type)};
    return llvm::map_to_vector<3>(
        plan.converters.at(converter).convert(symbol->type),
        [&](Type type) { return newSymbol(type); });
  }

  /// What an adaptor holds for one operand.
  Symbols adapt(Symbol *operand, StringRef converter) {
    if (converter.empty())
      return {operand};
    Symbols pieces = convert(operand, converter);
    for (Symbol *piece : pieces) {
      piece->whole = operand;
      piece->pieces = pieces;
    }
    return pieces;
  }

  void replace(Symbol *old, Symbols values, StringRef converter) {
    if (values.size() != 1 || values.front()->type != old->type)
      forecast.sourceCasts.emplace(converter, old->type.getAsOpaquePointer());
    old->replacement = std::move(values);
  }

  /// The op after this step, with the adaptor's operands and no results yet.
  Pending succeed(const Pending &pending) {
    StringRef converter = pending.steps.front().converter;
    Pending heir{{pending.op.name, {}, {}}, pending.steps.drop_front()};
    for (Symbol *operand : pending.op.operands)
      heir.op.operands.append(adapt(operand, converter));
    heir.op.hasPlannedTypes =
        !converter.empty() || isa<scn::BranchOp>(original);
    return heir;
  }

  /// Replaces the results by new symbols, and returns those.
  Symbols replaceResults(const Pending &pending) {
    StringRef converter = pending.steps.front().converter;
    Symbols all;
    for (Symbol *result : pending.op.results) {
      Symbols values = convert(result, converter);
      all.append(values);
      replace(result, std::move(values), converter);
    }
    return all;
  }

  Pending makeHeir(const Pending &pending, bool padded = false) {
    Pending heir = succeed(pending);
    heir.op.results = replaceResults(pending);
    if (padded) {
      Type index = IndexType::get(original->getContext());
      heir.op.results.insert(heir.op.results.begin(), newSymbol(index));
      heir.op.results.push_back(newSymbol(index));
    }
    return heir;
  }

  Contents expand(const Pending &pending) {
    Pending heir = succeed(pending);
    Contents contents = run(heir);
    heir.op.name = scn::PlainOp::getOperationName();
    for (Symbol *piece : replaceResults(pending)) {
      heir.op.results = {piece};
      run(heir);
    }
    return contents;
  }

  Contents split(const Pending &pending) {
    Pending heir = succeed(pending);
    Symbols pieces = replaceResults(pending), passed;
    ArrayRef<Symbol *> arguments =
        ArrayRef(pieces).drop_front(pieces.size() > 1);
    heir.op.results.append(pieces.begin(), pieces.end() - arguments.size());
    for (Symbol *argument : arguments)
      passed.push_back(newSymbol(argument->type));
    heir.op.results.append(passed);
    Contents contents = run(heir);
    lineage->ops.push_back({scn::BranchOp::getOperationName(), passed, {}});
    llvm::append_range(lineage->arguments, arguments);
    return contents;
  }

  Contents redirect(const Pending &pending) {
    Contents contents = run(makeHeir(pending, /*padded=*/true));
    for (Symbol *result : pending.op.results)
      result->lingers = endsUpInGraphRegion(original);
    lineage->ops.push_back(pending.op);
    return contents;
  }

  Contents forward(const Pending &pending) {
    const auto &[op, steps] = pending;
    StringRef converter = steps.front().converter;
    auto operandFor = [&](size_t index) {
      return op.operands[index % op.operands.size()];
    };
    for (auto [index, result] : llvm::enumerate(op.results))
      if (op.operands.empty() ||
          (converter.empty() && operandFor(index)->type != result->type))
        return run(makeHeir(pending));
    for (auto [index, result] : llvm::enumerate(op.results))
      replace(result,
              adapt(operandFor(index),
                    steps.front().action == Action::Forward ? converter : ""),
              converter);
    return Contents::Vanish;
  }

  void inlineBody(const Pending &pending, scn::YieldOp yield) {
    for (auto [argument, operand] :
         llvm::zip(yield->getBlock()->getArguments(), pending.op.operands))
      symbolOf(argument)->replacement = Symbols{operand};
    for (auto [result, yielded] :
         llvm::zip(pending.op.results, yield.getInputs()))
      result->replacement = Symbols{symbolOf(yielded)};
  }

  Symbol *define(StringRef name, Type type) {
    Symbol *value = newSymbol(type);
    lineage->ops.push_back({name, {}, {value}});
    return value;
  }

  Contents run(const Pending &pending) {
    if (pending.steps.empty()) {
      lineage->ops.push_back(pending.op);
      return Contents::Stay;
    }
    switch (Action action = pending.steps.front().action) {
    case Action::Inline:
      if (scn::YieldOp yield = scn::inlinableYield(original)) {
        inlineBody(pending, yield);
        return Contents::Stay;
      }
      [[fallthrough]];
    case Action::Replace:
    case Action::Lookup:
    case Action::Move:
    case Action::Cancel:
    case Action::Clone:
    case Action::Descend:
    case Action::Peek:
      return run(makeHeir(pending));
    case Action::Pick:
    case Action::RedirectAndErase:
      return run(makeHeir(pending, /*padded=*/true));
    case Action::Expand:
      return expand(pending);
    case Action::Split:
      return split(pending);
    case Action::Tap: {
      Pending heir = makeHeir(pending);
      Contents contents = run(heir);
      lineage->ops.push_back(
          {scn::PlainOp::getOperationName(), heir.op.results, {}});
      return contents;
    }
    case Action::Modify: {
      Pending modified = succeed(pending);
      modified.op.results = pending.op.results;
      return run(modified);
    }
    case Action::Redirect:
    case Action::RedirectIf:
      return redirect(pending);
    case Action::Bind:
      if (BlockArgument bound = scn::bindableArgument(original))
        symbolOf(bound)->replacement =
            Symbols{define(scn::PlainOp::getOperationName(), bound.getType())};
      [[fallthrough]];
    case Action::FoldInPlace:
    case Action::Signature:
    case Action::Rebuild:
    case Action::Shuffle:
    case Action::Prune:
      return run({pending.op, pending.steps.drop_front()});
    case Action::Forward:
    case Action::Alias:
    case Action::Fold:
      return forward(pending);
    case Action::Constant:
    case Action::Erase:
      for (Symbol *result : pending.op.results)
        replace(result,
                action == Action::Erase
                    ? Symbols()
                    : Symbols{define(scn::ConstantOp::getOperationName(),
                                     result->type)},
                pending.steps.front().converter);
      return Contents::Vanish;
    case Action::Decline:
    case Action::Misuse:
      break;
    }
    llvm_unreachable("a stuck op is left alone");
  }

  const scn::Plan &plan;
  function_ref<bool(Operation *)> wasLeftAlone;
  DenseMap<Value, Symbol *> symbols;
  DenseSet<Type> argumentTypes;
  /// The op of the input whose steps are running, and what it leaves.
  Operation *original = nullptr;
  Lineage *lineage = nullptr;
};

} // namespace

Forecast runModel(Operation *input, const scn::Plan &plan,
                  function_ref<bool(Operation *)> wasLeftAlone) {
  Model model(plan, wasLeftAlone);
  model.visitRegions(input, Model::Duty::Convert, /*underEagerOp=*/false);
  return std::move(model.forecast);
}

} // namespace plumb::oracle
