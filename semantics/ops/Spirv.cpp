// The scalar, vector and control-flow core of SPIR-V. Floats follow IEEE 754,
// although a client API may allow less.
#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "semantics/ops/Calculator.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb::semantics {

/// Each word is the name of an op of SPIR-V, "=", and that of an op that does
/// the same.
static void addTwins(Table &table, StringRef pairs) {
  for (StringRef pair : llvm::split(pairs, ' ')) {
    auto [own, other] = pair.split('=');
    const Meaning &model = table.meanings.at(other);
    table.meanings[("spirv." + own).str()] = {.run = model.run,
                                              .isTotal = model.isTotal};
  }
}

static void addComparisons(Table &table) {
  auto add = [&](const Twine &name, StringRef op, Flags flags) {
    table.addLanewise(("spirv." + name).str(), [=](Lanewise &x) {
      return applyOp(op, x.machine, x.in, x.out, {x.a}, {x.b}, flags).bits;
    });
  };
  for (StringRef name : {"Equal", "NotEqual", "LessThan", "LessThanEqual",
                         "GreaterThan", "GreaterThanEqual"}) {
    bool isNot = name == "NotEqual";
    Flags flags{.ifLess = isNot || name.starts_with("Less"),
                .ifEqual = !isNot && name.ends_with("Equal"),
                .ifGreater = isNot || name.starts_with("Greater")};
    add("FOrd" + name, "arith.cmpf", flags);
    flags.ifUnordered = true;
    add("FUnord" + name, "arith.cmpf", flags);
    bool hasOrder = name.contains("Than");
    add((hasOrder ? "U" : "I") + name, "arith.cmpi", flags);
    flags.isSigned = true;
    add((hasOrder ? "S" : "Logical") + name, "arith.cmpi", flags);
  }
  add("Ordered", "arith.cmpf",
      {.ifLess = true, .ifEqual = true, .ifGreater = true});
  add("Unordered", "arith.cmpf", {.ifUnordered = true});
}

/// The count may have another width. If it is too large, the value is
/// undefined.
static void addShift(Table &table, StringRef name,
                     Term (*shift)(const Term &, const Term &)) {
  table
      .addLanewise(name,
                   [=](Lanewise &x) {
                     Term fits = ult(x.b.zext(64), Term(64, x.in.width)),
                          result = shift(x.a, x.b.zext(x.in.width));
                     return fits.isTrue()
                                ? result
                                : select(fits, result,
                                         x.machine.choose(taint::pick,
                                                          x.machine.freshKey(),
                                                          x.in.width));
                   })
      .total(false);
}

/// GLSL leaves some of its functions undefined outside of a domain. Lowerings
/// take them for C's all the same, so those calls are not judged.
static void addWithDomain(Table &table, StringRef name, StringRef op,
                          llvm::FPClassTest domain) {
  table
      .addLanewise(name,
                   [=](Lanewise &x) {
                     x.machine.specifiedIf(
                         x.poison | isOfClass(x.a, *x.in.format, domain));
                     return applyOp(op, x.machine, x.in, {x.a}, {x.b}).bits;
                   })
      .total(false);
}

/// With a NaN, either operand may be the result.
static void addExtreme(Table &table, StringRef name, bool isMaximum) {
  table
      .addLanewise(
          name,
          [=](Lanewise &x) {
            Calculator on{x.machine, x.in};
            Term takesSecond = (isMaximum ? on.isGreater({x.b}, {x.a})
                                          : on.isGreater({x.a}, {x.b}))
                                   .bits;
            Term hasNan = isNan(x.a, *x.in.format) | isNan(x.b, *x.in.format);
            if (!hasNan.isFalse())
              takesSecond =
                  select(hasNan,
                         x.machine.choose(taint::pick, x.machine.freshKey(), 1),
                         takesSecond);
            return select(takesSecond, x.b, x.a);
          })
      .total(false);
}

static void addSpirvArithmetic(Table &table) {
  addTwins(table,
           "IAdd=arith.addi ISub=arith.subi IMul=arith.muli SDiv=arith.divsi "
           "UDiv=arith.divui SRem=arith.remsi UMod=arith.remui "
           "BitwiseAnd=arith.andi BitwiseOr=arith.ori BitwiseXor=arith.xori "
           "LogicalAnd=arith.andi LogicalOr=arith.ori "
           "SMulExtended=arith.mulsi_extended "
           "UMulExtended=arith.mului_extended FAdd=arith.addf FSub=arith.subf "
           "FMul=arith.mulf FDiv=arith.divf FRem=arith.remf FNegate=arith.negf "
           "IsNan=math.isnan IsInf=math.isinf IsFinite=math.isfinite "
           "SConvert=arith.extsi UConvert=arith.extui FConvert=arith.extf "
           "ConvertFToS=arith.fptosi ConvertFToU=arith.fptoui "
           "ConvertSToF=arith.sitofp ConvertUToF=arith.uitofp "
           "Bitcast=arith.bitcast Select=arith.select GL.SAbs=math.absi "
           "GL.SMax=arith.maxsi GL.SMin=arith.minsi GL.UMax=arith.maxui "
           "GL.UMin=arith.minui GL.FAbs=math.absf GL.Ceil=math.ceil "
           "GL.Floor=math.floor GL.RoundEven=math.roundeven GL.Fma=vector.fma "
           "GL.Exp=math.exp GL.Sin=math.sin GL.Cos=math.cos GL.Tanh=math.tanh "
           "CL.s_abs=math.absi CL.s_max=arith.maxsi CL.s_min=arith.minsi "
           "CL.u_max=arith.maxui CL.u_min=arith.minui CL.fabs=math.absf "
           "CL.ceil=math.ceil CL.floor=math.floor CL.rint=math.roundeven "
           "CL.round=math.round CL.fma=math.fma CL.fmax=arith.maxnumf "
           "CL.fmin=arith.minnumf CL.exp=math.exp CL.log=math.log "
           "CL.sqrt=math.sqrt CL.sin=math.sin CL.cos=math.cos "
           "CL.tanh=math.tanh");
  table.addLanewise("spirv.Not spirv.LogicalNot",
                    [](Lanewise &x) { return ~x.a; });
  table.addLanewise("spirv.SNegate",
                    [](Lanewise &x) { return x.a.like(0) - x.a; });
  table
      .addLanewise("spirv.SMod",
                   [](Lanewise &x) {
                     Term rest =
                         applyOp("arith.remsi", x.machine, x.in,
                                 {x.a, x.poison}, {x.b, x.isSecondPoison})
                             .bits;
                     return select(~isZero(rest) & (rest ^ x.b).isNegative(),
                                   rest + x.b, rest);
                   })
      .total(false);
  table.addLanewise("spirv.BitCount", [](Lanewise &x) {
    return applyOp("math.ctpop", x.machine, x.in, {x.a}, {x.a})
        .bits.zext(x.out.width);
  });
  for (bool adds : {true, false})
    table.add(adds ? "spirv.IAddCarry" : "spirv.ISubBorrow",
              [=](Execution &execution) {
                ArrayRef<Lane> left = execution.operand(0);
                for (auto [index, a, b] :
                     llvm::enumerate(left, execution.operand(1))) {
                  Term wraps = (adds ? addOverflows : subOverflows)(
                      a.bits, b.bits, /*isSigned=*/false);
                  execution.results[index] = {adds ? a.bits + b.bits
                                                   : a.bits - b.bits,
                                              a.poison | b.poison};
                  execution.results[left.size() + index] = {
                      wraps.zext(a.bits.width()), a.poison | b.poison};
                }
              });
  addShift(table, "spirv.ShiftLeftLogical", shl);
  addShift(table, "spirv.ShiftRightLogical", lshr);
  addShift(table, "spirv.ShiftRightArithmetic", ashr);
  addWithDomain(table, "spirv.GL.Sqrt", "math.sqrt",
                ~(llvm::fcNegative & ~llvm::fcNegZero));
  addWithDomain(table, "spirv.GL.Log", "math.log",
                ~(llvm::fcNegative | llvm::fcZero));
  addExtreme(table, "spirv.GL.FMax", /*isMaximum=*/true);
  addExtreme(table, "spirv.GL.FMin", /*isMaximum=*/false);
  addComparisons(table);
}

static size_t firstLaneOfPart(Execution &execution, Type type) {
  size_t first = 0;
  for (auto index : execution.op->getAttrOfType<ArrayAttr>("indices")
                        .getAsRange<IntegerAttr>()) {
    auto composite = cast<spirv::CompositeType>(type);
    for (unsigned before : llvm::seq<unsigned>(index.getInt()))
      first +=
          execution.machine.layout.formOf(composite.getElementType(before))
              ->lanes.size();
    type = composite.getElementType(index.getInt());
  }
  return first;
}

static void addComposites(Table &table) {
  addTwins(table,
           "Undef=llvm.mlir.undef CompositeConstruct=vector.from_elements "
           "VectorExtractDynamic=llvm.extractelement "
           "VectorInsertDynamic=llvm.insertelement");
  table.meanings["spirv.Constant"] = table.meanings.at("arith.constant");
  table
      .add("spirv.CompositeExtract",
           [](Execution &execution) {
             size_t first = firstLaneOfPart(
                 execution, execution.op->getOperand(0).getType());
             execution.give(
                 execution.operand(0).slice(first, execution.results.size()));
           })
      .consuming("indices");
  table
      .add("spirv.CompositeInsert",
           [](Execution &execution) {
             size_t first = firstLaneOfPart(
                 execution, execution.op->getOperand(1).getType());
             execution.give(execution.operand(1));
             llvm::copy(execution.operand(0),
                        execution.results.begin() + first);
           })
      .consuming("indices");
  table
      .add("spirv.VectorShuffle",
           [](Execution &execution) {
             Machine &machine = execution.machine;
             Lanes both = execution.lanesOf(execution.op->getOperands());
             for (auto [component, result] : llvm::zip(
                      execution.op->getAttrOfType<ArrayAttr>("components"),
                      execution.results)) {
               uint64_t lane =
                   cast<IntegerAttr>(component).getValue().getZExtValue();
               result =
                   lane < both.size()
                       ? both[lane]
                       : Lane{machine.choose(taint::undef, machine.freshKey(),
                                             execution.instruction.out.width)};
             }
           })
      .consuming("components");
  table.add("spirv.VectorTimesScalar", [](Execution &execution) {
    Calculator on{execution.machine, execution.instruction.in};
    for (auto [lane, result] :
         llvm::zip(execution.operand(0), execution.results))
      result = on.multiply(lane, execution.operand(1)[0]);
  });
  table.add("spirv.Dot", [](Execution &execution) {
    Calculator on{
        execution.machine, execution.instruction.in, {.isUnordered = true}};
    for (auto [index, a, b] :
         llvm::enumerate(execution.operand(0), execution.operand(1)))
      execution.results[0] =
          index == 0 ? on.multiply(a, b)
                     : on.add(execution.results[0], on.multiply(a, b));
  });
}

/// A loop or a selection ends at its merge, or with a return from the function.
static void runConstruct(Execution &execution) {
  Machine::Exit exit = execution.machine.run(execution.op->getRegion(0), {});
  if (exit.terminator &&
      exit.terminator->getName().getStringRef().contains("Return"))
    execution.returned = std::move(exit);
  else
    execution.give(exit.operands);
}

void addSpirvOps(Table &table) {
  addSpirvArithmetic(table);
  addComposites(table);
  addTwins(table, "Branch=cf.br Unreachable=llvm.unreachable");
  for (auto [own, other] : {std::pair("spirv.BranchConditional", "cf.cond_br"),
                            {"spirv.FunctionCall", "func.call"}})
    table.meanings[own] = table.meanings.at(other);
  table.add("spirv.Switch", table.meanings.at("cf.switch").run)
      .consuming("literals case_operand_segments");
  table.add("spirv.mlir.loop spirv.mlir.selection", runConstruct)
      .consuming("loop_control selection_control");
  table.addPassive("spirv.mlir.merge spirv.Return spirv.ReturnValue");
  table.addPassive("spirv.func")
      .consuming(
          "sym_name function_type arg_attrs res_attrs linkage_attributes")
      .trusting("function_control");
}

} // namespace plumb::semantics
