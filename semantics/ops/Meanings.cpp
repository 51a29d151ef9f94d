#include "semantics/ops/Meanings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace plumb::semantics {

void Table::add(StringRef names, const Meaning &meaning) {
  for (StringRef name : llvm::split(names, ' '))
    meanings[name] = meaning;
}

static Lane applyToLanes(const LaneMeaning &meaning, Machine &machine,
                         const Instruction &instruction, const Lane &a,
                         const Lane &b, const Lane &c) {
  Lanewise lane{machine,        instruction.flags,
                instruction.in, instruction.out,
                a.bits,         b.bits,
                c.bits,         b.poison,
                a.poison};
  (lane.poison |= b.poison) |= c.poison;
  Term bits = meaning(lane);
  return {std::move(bits), std::move(lane.poison)};
}

void Table::addLanewise(StringRef names, const LaneMeaning &meaning) {
  for (StringRef name : llvm::split(names, ' '))
    ofLanes[name] = meaning;
  add(names, [meaning](Execution &execution) {
    if (execution.instruction.in.kind == Scalar::Pointer &&
        isa<MemRefType>(execution.op->getOperand(0).getType()))
      return execution.refuse();
    size_t count = execution.instruction.operands.size();
    ArrayRef<Lane> a = execution.operand(0),
                   b = execution.operand(count > 1 ? 1 : 0),
                   c = execution.operand(count > 2 ? 2 : 0);
    for (auto [index, result] : llvm::enumerate(execution.results))
      result = applyToLanes(meaning, execution.machine, execution.instruction,
                            a[index], b[index], c[index]);
  });
}

static const Table &table() {
  static const Table filled = [] {
    Table table;
    for (auto add : {addIntegerOps, addFloatOps, addValueOps, addControlOps,
                     addAffineOps, addMemRefOps, addVectorOps,
                     addVectorReductions, addVectorMemoryOps, addLlvmOps})
      add(table);
    return table;
  }();
  return filled;
}

const Meanings &allMeanings() { return table().meanings; }

Lane applyOp(StringRef name, Machine &machine, const Scalar &scalar,
             const Lane &a, const Lane &b) {
  return applyToLanes(table().ofLanes.at(name), machine,
                      {.op = nullptr,
                       .meaning = nullptr,
                       .flags = {},
                       .in = scalar,
                       .out = scalar},
                      a, b, a);
}

Lane combine(StringRef kind, Execution &execution, const Scalar &scalar,
             const Lane &a, const Lane &b) {
  if (kind == "assign" || kind == "xchg")
    return b;
  // The vector, arith and LLVM dialects each have their own names.
  static const llvm::StringMap<StringRef> spellings{
      {"and", "andi"},          {"_and", "andi"},        {"or", "ori"},
      {"_or", "ori"},           {"xor", "xori"},         {"_xor", "xori"},
      {"maxs", "maxsi"},        {"max", "maxsi"},        {"smax", "maxsi"},
      {"mins", "minsi"},        {"min", "minsi"},        {"smin", "minsi"},
      {"maxu", "maxui"},        {"umax", "maxui"},       {"minu", "minui"},
      {"umin", "minui"},        {"fadd", "addf"},        {"fsub", "subf"},
      {"fmul", "mulf"},         {"fmax", "maxnumf"},     {"fmin", "minnumf"},
      {"fmaximum", "maximumf"}, {"fminimum", "minimumf"}};
  SmallString<32> name("arith.");
  name += spellings.contains(kind) ? spellings.at(kind) : kind;
  if (kind == "add" || kind == "sub" || kind == "mul")
    name += scalar.format ? "f" : "i";
  if (table().ofLanes.contains(name))
    return applyOp(name, execution.machine, scalar, a, b);
  execution.refuse();
  return a;
}

} // namespace plumb::semantics
