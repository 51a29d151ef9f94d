#include "semantics/Interpreter.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "semantics/Arithmetic.h"

namespace plumb::semantics {
namespace {

/// An element is unset until it is written. A freed buffer has none.
using Buffer = std::vector<std::optional<APInt>>;

struct Datum {
  /// A scalar has one.
  SmallVector<APInt, 1> lanes;
  std::shared_ptr<Buffer> buffer = nullptr;

  uint64_t number() const { return lanes.front().getZExtValue(); }
};
using Data = SmallVector<Datum, 2>;
using Result = std::optional<Data>;

Result one(APInt value) { return Data{{{std::move(value)}}}; }

Result readConstant(Attribute value) {
  if (auto integer = dyn_cast<IntegerAttr>(value))
    return one(integer.getValue());
  if (auto number = dyn_cast<FloatAttr>(value))
    return one(number.getValue().bitcastToAPInt());
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(value);
  if (!dense)
    return std::nullopt;
  Datum vector;
  for (Attribute lane : dense.getValues<Attribute>())
    vector.lanes.push_back(readConstant(lane)->front().lanes.front());
  return Data{vector};
}

Result runArith(Operation *op, const Data &inputs) {
  if (inputs.empty())
    return readConstant(op->getAttr("value"));
  Data results(op->getNumResults());
  for (size_t lane = 0; lane < inputs.back().lanes.size(); ++lane) {
    SmallVector<APInt, 3> operands;
    for (const Datum &input : inputs)
      operands.push_back(input.lanes[std::min(lane, input.lanes.size() - 1)]);
    SmallVector<APInt, 2> values = compute(op, operands);
    if (values.size() != results.size())
      return std::nullopt;
    for (auto [result, value] : llvm::zip(results, values))
      result.lanes.push_back(value);
  }
  // A lowering may give an index as few as 32 bits.
  if (op->getResult(0).getType().isIndex() && results[0].number() > INT32_MAX)
    return std::nullopt;
  return results;
}

Result runMemory(Operation *op, StringRef name, const Data &inputs) {
  if (name == "alloca" || name == "alloc") {
    auto type = cast<MemRefType>(op->getResult(0).getType());
    if (!inputs.empty() || type.getRank() != 1)
      return std::nullopt;
    return Data{{{}, std::make_shared<Buffer>(type.getNumElements())}};
  }
  bool isStore = name == "store";
  if (inputs.size() <= isStore || !inputs[isStore].buffer ||
      inputs[isStore].buffer->empty())
    return std::nullopt;
  Buffer &buffer = *inputs[isStore].buffer;
  if (name == "cast")
    return inputs;
  if (name == "dealloc") {
    // Only the heap's own can be freed.
    Operation *source = op->getOperand(0).getDefiningOp();
    buffer.clear();
    return source && source->getName().stripDialect() == "alloc"
               ? Result(Data())
               : std::nullopt;
  }
  if (name == "copy" && inputs[1].buffer.get() != &buffer &&
      inputs[1].buffer->size() == buffer.size()) {
    *inputs[1].buffer = buffer;
    return Data();
  }
  if (!isStore && name != "load")
    return std::nullopt;
  auto vector = dyn_cast<VectorType>(isStore ? op->getOperand(0).getType()
                                             : op->getResult(0).getType());
  uint64_t start = inputs.back().number(),
           count = vector ? vector.getNumElements() : 1;
  if (start >= buffer.size() || start + count > buffer.size())
    return std::nullopt;
  if (isStore) {
    llvm::copy(inputs[0].lanes, buffer.begin() + start);
    return Data();
  }
  Datum loaded;
  for (const std::optional<APInt> &element :
       ArrayRef(buffer).slice(start, count)) {
    if (!element)
      return std::nullopt;
    loaded.lanes.push_back(*element);
  }
  return Data{loaded};
}

Result runVector(Operation *op, const Data &inputs) {
  Datum all;
  for (const Datum &input : inputs)
    all.lanes.append(input.lanes);
  if (isa<vector::FromElementsOp>(op))
    return Data{all};
  if (auto broadcast = dyn_cast<vector::BroadcastOp>(op)) {
    all.lanes.assign(broadcast.getType().getNumElements(), inputs[0].lanes[0]);
    return Data{all};
  }
  if (auto extract = dyn_cast<vector::ExtractOp>(op))
    return one(all.lanes[extract.getStaticPosition().front()]);
  if (auto insert = dyn_cast<vector::InsertOp>(op)) {
    Datum changed = inputs[1];
    changed.lanes[insert.getStaticPosition().front()] = all.lanes.front();
    return Data{changed};
  }
  if (auto shuffle = dyn_cast<vector::ShuffleOp>(op)) {
    Datum picked;
    for (int64_t lane : shuffle.getMask())
      picked.lanes.push_back(all.lanes[lane]);
    return Data{picked};
  }
  auto reduction = dyn_cast<vector::ReductionOp>(op);
  if (!reduction)
    return runMemory(op, op->getName().stripDialect(), inputs);
  std::string name = stringifyCombiningKind(reduction.getKind()).str();
  if (!name.ends_with('i'))
    name += 'i';
  std::optional<APInt> sum = all.lanes.pop_back_val();
  for (const APInt &lane : all.lanes)
    sum = sum ? computeOnIntegers(name, *sum, lane) : sum;
  return sum ? one(*sum) : std::nullopt;
}

/// One call of a function.
class Frame {
public:
  explicit Frame(int64_t &fuel) : fuel(fuel) {}

  /// Gives the operands of the terminator that leaves the region.
  Result run(Region &region, Data arguments) {
    for (Block *block = region.empty() ? nullptr : &region.front(); block;) {
      bind(block->getArguments(), arguments);
      for (Operation &op : block->without_terminator()) {
        Result results =
            --fuel > 0 ? run(&op, read(op.getOperands())) : Result();
        if (!results)
          return std::nullopt;
        bind(op.getResults(), *results);
      }
      Operation *last = &block->back();
      if (last->getNumSuccessors() == 0)
        return read(last->getOperands());
      std::optional<unsigned> edge = chooseEdge(last);
      if (!edge || --fuel <= 0)
        return std::nullopt;
      arguments = read(cast<BranchOpInterface>(last)
                           .getSuccessorOperands(*edge)
                           .getForwardedOperands());
      block = last->getSuccessor(*edge);
    }
    return std::nullopt;
  }

private:
  Data read(ValueRange names) const {
    return llvm::map_to_vector<2>(names,
                                  [&](Value name) { return values.at(name); });
  }

  void bind(ValueRange names, const Data &data) {
    for (auto [name, datum] : llvm::zip(names, data))
      values[name] = datum;
  }

  std::optional<unsigned> chooseEdge(Operation *branch) const {
    if (isa<cf::BranchOp>(branch))
      return 0;
    if (auto conditional = dyn_cast<cf::CondBranchOp>(branch))
      return values.at(conditional.getCondition()).number() ? 0 : 1;
    auto choice = dyn_cast<cf::SwitchOp>(branch);
    if (!choice || !choice.getCaseValues())
      return std::nullopt;
    for (auto [index, value] : llvm::enumerate(choice.getCaseValuesAttr()))
      if (value == values.at(choice.getFlag()).lanes.front())
        return index + 1;
    return 0;
  }

  Result run(Operation *op, Data inputs) {
    StringRef dialect = op->getName().getDialectNamespace();
    if (dialect == "arith")
      return runArith(op, inputs);
    if (dialect == "memref")
      return runMemory(op, op->getName().stripDialect(), inputs);
    if (dialect == "vector")
      return runVector(op, inputs);
    if (auto call = dyn_cast<func::CallOp>(op)) {
      // Calls cost more, so that endless recursion ends within the stack.
      fuel -= 200;
      return Frame(fuel).run(
          SymbolTable::lookupNearestSymbolFrom(op, call.getCalleeAttr())
              ->getRegion(0),
          inputs);
    }
    if (isa<scf::IfOp>(op)) {
      Region &arm = op->getRegion(inputs[0].number() ? 0 : 1);
      return arm.empty() ? Data() : run(arm, {});
    }
    if (isa<scf::ForOp>(op))
      return runFor(op->getRegion(0), inputs);
    return isa<scf::WhileOp>(op) ? runWhile(op, inputs) : std::nullopt;
  }

  Result runFor(Region &body, const Data &inputs) {
    Result carried = Data(inputs.begin() + 3, inputs.end());
    const APInt &end = inputs[1].lanes[0], &step = inputs[2].lanes[0];
    if (!step.isStrictlyPositive())
      return std::nullopt;
    for (APInt at = inputs[0].lanes[0]; carried && at.slt(end); at += step) {
      carried->insert(carried->begin(), {{at}});
      carried = --fuel > 0 ? run(body, *carried) : std::nullopt;
    }
    return carried;
  }

  Result runWhile(Operation *op, const Data &inputs) {
    for (Result carried = inputs; carried && --fuel > 0;) {
      Result tested = run(op->getRegion(0), *carried);
      if (!tested)
        break;
      Data passed(tested->begin() + 1, tested->end());
      if (tested->front().number() == 0)
        return passed;
      carried = run(op->getRegion(1), passed);
    }
    return std::nullopt;
  }

  int64_t &fuel;
  DenseMap<Value, Datum> values;
};

} // namespace

std::optional<APInt> interpret(FunctionOpInterface function,
                               ArrayRef<APInt> arguments) {
  int64_t fuel = 300'000;
  Data data;
  for (const APInt &argument : arguments)
    data.push_back({{argument}});
  Result result = Frame(fuel).run(function.getFunctionBody(), data);
  return result ? std::optional(result->front().lanes.front()) : std::nullopt;
}

} // namespace plumb::semantics
