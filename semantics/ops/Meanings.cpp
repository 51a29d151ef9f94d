#include "semantics/ops/Meanings.h"

#include "llvm/ADT/StringExtras.h"

namespace plumb::semantics {

Entries Entries::treat(StringRef names, Treatment treatment) {
  for (Meaning *meaning : meanings)
    for (StringRef name : llvm::split(names, ' '))
      meaning->attributes[name] = treatment;
  return *this;
}

Entries Table::add(StringRef names, const Run &run) {
  Entries entries;
  for (StringRef name : llvm::split(names, ' '))
    entries.meanings.push_back(&(meanings[name] = {run}));
  return entries;
}

static Lane applyToLanes(const LaneMeaning &meaning, Machine &machine,
                         const Instruction &instruction, size_t index,
                         const Lane &a, const Lane &b, const Lane &c) {
  Lanewise lane{machine,        instruction.flags,
                instruction.in, instruction.out,
                a.bits,         b.bits,
                c.bits,         b.poison,
                a.poison,       instruction.op,
                index};
  (lane.poison |= b.poison) |= c.poison;
  Term bits = meaning(lane);
  return {std::move(bits), std::move(lane.poison)};
}

Entries Table::addLanewise(StringRef names, const LaneMeaning &plain) {
  LaneMeaning meaning = [plain,
                         first = names.split(' ').first.str()](Lanewise &x) {
    return x.machine.bytecode && (x.in.format || x.out.format) &&
                   !(x.a.isKnown() && x.b.isKnown() && x.c.isKnown())
               ? compileFloatOp(x, first, plain)
               : plain(x);
  };
  for (StringRef name : llvm::split(names, ' '))
    ofLanes[name] = meaning;
  return add(names,
             [meaning](Execution &execution) {
               if (Scalar::Kind kind = execution.instruction.in.kind;
                   kind == Scalar::Pointer || kind == Scalar::Handle)
                 return execution.refuse();
               size_t count = execution.instruction.operands.size();
               ArrayRef<Lane> a = execution.operand(0),
                              b = execution.operand(count > 1 ? 1 : 0),
                              c = execution.operand(count > 2 ? 2 : 0);
               for (auto [index, result] : llvm::enumerate(execution.results))
                 result = applyToLanes(meaning, execution.machine,
                                       execution.instruction, index, a[index],
                                       b[index], c[index]);
             })
      .total();
}

static const Table &table() {
  static const Table filled = [] {
    Table table;
    for (auto add :
         {addIntegerOps,       addFloatOps,         addValueOps,
          addCallOps,          addControlOps,       addParallelOps,
          addAffineOps,        addGlobalOps,        addMemRefOps,
          addMemRefViews,      addVectorOps,        addVectorReductions,
          addVectorMemoryOps,  addLlvmPointerOps,   addLlvmMemoryOps,
          addMathOps,          addComplexOps,       addTensorOps,
          addTensorViews,      addBufferizationOps, addLinalgOps,
          addLinalgAggregates, addTosaOps,          addGpuOps,
          addSpirvOps,         addSpirvMemoryOps,   addCompiledForms})
      add(table);
    return table;
  }();
  return filled;
}

const Meanings &allMeanings() { return table().meanings; }

Lane applyOp(StringRef name, Machine &machine, const Scalar &scalar,
             const Lane &a, const Lane &b, const Flags &flags) {
  return applyOp(name, machine, scalar, scalar, a, b, flags);
}

Lane applyOp(StringRef name, Machine &machine, const Scalar &in,
             const Scalar &out, const Lane &a, const Lane &b,
             const Flags &flags) {
  return applyToLanes(
      table().ofLanes.at(name), machine,
      {.op = nullptr, .meaning = nullptr, .flags = flags, .in = in, .out = out},
      0, a, b, a);
}

bool isLanewise(StringRef name) { return table().ofLanes.contains(name); }

std::string nameOfCombiner(StringRef kind, const Scalar &scalar) {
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
  if (kind == "add" || kind == "sub" || kind == "mul")
    return (kind + (scalar.format ? "f" : "i")).str();
  return (spellings.contains(kind) ? spellings.at(kind) : kind).str();
}

Lane combine(StringRef kind, Execution &execution, const Scalar &scalar,
             const Lane &a, const Lane &b, const Flags &flags) {
  if (kind == "assign" || kind == "xchg")
    return b;
  std::string name = "arith." + nameOfCombiner(kind, scalar);
  if (isLanewise(name))
    return applyOp(name, execution.machine, scalar, a, b, flags);
  execution.refuse();
  return a;
}

std::optional<Lane> identityOf(StringRef kind, const Scalar &scalar) {
  unsigned width = scalar.width;
  std::string name = nameOfCombiner(kind, scalar);
  std::optional<APInt> bits;
  if (llvm::is_contained({"addi", "ori", "xori", "maxui", "muli"}, name))
    bits = APInt(width, name == "muli");
  else if (name == "andi" || name == "minui")
    bits = APInt::getAllOnes(width);
  else if (name == "maxsi")
    bits = APInt::getSignedMinValue(width);
  else if (name == "minsi")
    bits = APInt::getSignedMaxValue(width);
  else if (!scalar.format)
    return std::nullopt;
  else if (name == "addf" || name == "mulf")
    bits = APFloat(*scalar.format, name == "mulf" ? 1 : 0).bitcastToAPInt();
  else if (name.ends_with("imumf") && APFloat::semanticsHasInf(*scalar.format))
    bits = APFloat::getInf(*scalar.format, name == "maximumf").bitcastToAPInt();
  return bits ? std::optional(Lane{*bits}) : std::nullopt;
}

} // namespace plumb::semantics
