// RULE: The integer ops of SPIR-V wrap.
func.func @f(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %r0 = arith.addi %a, %b : i8
  %r1 = arith.subi %a, %b : i8
  %r2 = arith.muli %a, %b : i8
  %r3 = arith.andi %a, %b : i8
  %r4 = arith.ori %a, %b : i8
  %r5 = arith.xori %a, %b : i8
  %r6 = arith.maxsi %a, %b : i8
  %r7 = arith.minsi %a, %b : i8
  %r8 = arith.maxui %a, %b : i8
  %r9 = arith.minui %a, %b : i8
  %r10 = arith.maxsi %a, %b : i8
  %r11 = arith.minsi %a, %b : i8
  %r12 = arith.maxui %a, %b : i8
  %r13 = arith.minui %a, %b : i8
  %r14 = math.absi %a : i8
  %r15 = math.absi %a : i8
  %r16 = math.ctpop %a : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}
// PROVED:
func.func @f(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %r0 = spirv.IAdd %a, %b : i8
  %r1 = spirv.ISub %a, %b : i8
  %r2 = spirv.IMul %a, %b : i8
  %r3 = spirv.BitwiseAnd %a, %b : i8
  %r4 = spirv.BitwiseOr %a, %b : i8
  %r5 = spirv.BitwiseXor %a, %b : i8
  %r6 = spirv.GL.SMax %a, %b : i8
  %r7 = spirv.GL.SMin %a, %b : i8
  %r8 = spirv.GL.UMax %a, %b : i8
  %r9 = spirv.GL.UMin %a, %b : i8
  %r10 = spirv.CL.s_max %a, %b : i8
  %r11 = spirv.CL.s_min %a, %b : i8
  %r12 = spirv.CL.u_max %a, %b : i8
  %r13 = spirv.CL.u_min %a, %b : i8
  %r14 = spirv.GL.SAbs %a : i8
  %r15 = spirv.CL.s_abs %a : i8
  %r16 = spirv.BitCount %a : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}
// WRONG:
// - arith.maxsi
// + spirv.GL.UMax
// WRONG:
// - arith.subi
// + spirv.IAdd

// RULE: SPIR-V divides as arith does, and the remainder of `SMod` has the sign of the divisor.
func.func @f(%a: i8, %b: i8) -> (i8, i8, i8, i8) {
  %r0 = arith.divsi %a, %b : i8
  %r1 = arith.divui %a, %b : i8
  %r2 = arith.remsi %a, %b : i8
  %r3 = arith.remui %a, %b : i8
  return %r0, %r1, %r2, %r3 : i8, i8, i8, i8
}
// PROVED:
func.func @f(%a: i8, %b: i8) -> (i8, i8, i8, i8) {
  %r0 = spirv.SDiv %a, %b : i8
  %r1 = spirv.UDiv %a, %b : i8
  %r2 = spirv.SRem %a, %b : i8
  %r3 = spirv.UMod %a, %b : i8
  return %r0, %r1, %r2, %r3 : i8, i8, i8, i8
}
// WRONG:
// - arith.remsi
// + spirv.SMod

// RULE: A shift by the width or more gives an undefined value.
func.func @f(%a: i8, %b: i8) -> (i8, i8, i8) {
  %r0 = arith.shli %a, %b : i8
  %r1 = arith.shrui %a, %b : i8
  %r2 = arith.shrsi %a, %b : i8
  return %r0, %r1, %r2 : i8, i8, i8
}
// PROVED:
func.func @f(%a: i8, %b: i8) -> (i8, i8, i8) {
  %r0 = spirv.ShiftLeftLogical %a, %b : i8, i8
  %r1 = spirv.ShiftRightLogical %a, %b : i8, i8
  %r2 = spirv.ShiftRightArithmetic %a, %b : i8, i8
  return %r0, %r1, %r2 : i8, i8, i8
}
// WRONG:
// - arith.shrsi %a, %b : i8
// + spirv.ShiftRightLogical %a, %b : i8, i8

// RULE: Integers compare by the letter in front.
func.func @f(%a: i8, %b: i8) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %r0 = arith.cmpi eq, %a, %b : i8
  %r1 = arith.cmpi ne, %a, %b : i8
  %r2 = arith.cmpi slt, %a, %b : i8
  %r3 = arith.cmpi sle, %a, %b : i8
  %r4 = arith.cmpi sgt, %a, %b : i8
  %r5 = arith.cmpi sge, %a, %b : i8
  %r6 = arith.cmpi ult, %a, %b : i8
  %r7 = arith.cmpi ule, %a, %b : i8
  %r8 = arith.cmpi ugt, %a, %b : i8
  %r9 = arith.cmpi uge, %a, %b : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}
// PROVED:
func.func @f(%a: i8, %b: i8) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %r0 = spirv.IEqual %a, %b : i8
  %r1 = spirv.INotEqual %a, %b : i8
  %r2 = spirv.SLessThan %a, %b : i8
  %r3 = spirv.SLessThanEqual %a, %b : i8
  %r4 = spirv.SGreaterThan %a, %b : i8
  %r5 = spirv.SGreaterThanEqual %a, %b : i8
  %r6 = spirv.ULessThan %a, %b : i8
  %r7 = spirv.ULessThanEqual %a, %b : i8
  %r8 = spirv.UGreaterThan %a, %b : i8
  %r9 = spirv.UGreaterThanEqual %a, %b : i8
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}
// WRONG:
// - arith.cmpi slt,
// + spirv.ULessThan

// RULE: Floats compare as ordered or as unordered.
func.func @f(%a: f32, %b: f32) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %r0 = arith.cmpf oeq, %a, %b : f32
  %r1 = arith.cmpf one, %a, %b : f32
  %r2 = arith.cmpf olt, %a, %b : f32
  %r3 = arith.cmpf ole, %a, %b : f32
  %r4 = arith.cmpf ogt, %a, %b : f32
  %r5 = arith.cmpf oge, %a, %b : f32
  %r6 = arith.cmpf ueq, %a, %b : f32
  %r7 = arith.cmpf une, %a, %b : f32
  %r8 = arith.cmpf ult, %a, %b : f32
  %r9 = arith.cmpf ule, %a, %b : f32
  %r10 = arith.cmpf ugt, %a, %b : f32
  %r11 = arith.cmpf uge, %a, %b : f32
  %r12 = arith.cmpf ord, %a, %b : f32
  %r13 = arith.cmpf uno, %a, %b : f32
  %r14 = math.isnan %a : f32
  %r15 = math.isinf %a : f32
  %r16 = math.isfinite %a : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}
// PROVED:
func.func @f(%a: f32, %b: f32) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %r0 = spirv.FOrdEqual %a, %b : f32
  %r1 = spirv.FOrdNotEqual %a, %b : f32
  %r2 = spirv.FOrdLessThan %a, %b : f32
  %r3 = spirv.FOrdLessThanEqual %a, %b : f32
  %r4 = spirv.FOrdGreaterThan %a, %b : f32
  %r5 = spirv.FOrdGreaterThanEqual %a, %b : f32
  %r6 = spirv.FUnordEqual %a, %b : f32
  %r7 = spirv.FUnordNotEqual %a, %b : f32
  %r8 = spirv.FUnordLessThan %a, %b : f32
  %r9 = spirv.FUnordLessThanEqual %a, %b : f32
  %r10 = spirv.FUnordGreaterThan %a, %b : f32
  %r11 = spirv.FUnordGreaterThanEqual %a, %b : f32
  %r12 = spirv.Ordered %a, %b : f32
  %r13 = spirv.Unordered %a, %b : f32
  %r14 = spirv.IsNan %a : f32
  %r15 = spirv.IsInf %a : f32
  %r16 = spirv.IsFinite %a : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}
// WRONG:
// - arith.cmpf olt,
// + spirv.FUnordLessThan

// RULE: Truth values have ops of their own.
func.func @f(%a: i1, %b: i1) -> (i1, i1, i1, i1, i1) {
  %r0 = arith.andi %a, %b : i1
  %r1 = arith.ori %a, %b : i1
  %r2 = arith.cmpi eq, %a, %b : i1
  %r3 = arith.xori %a, %b : i1
  %r4 = arith.select %a, %b, %a : i1
  return %r0, %r1, %r2, %r3, %r4 : i1, i1, i1, i1, i1
}
// PROVED:
func.func @f(%a: i1, %b: i1) -> (i1, i1, i1, i1, i1) {
  %r0 = spirv.LogicalAnd %a, %b : i1
  %r1 = spirv.LogicalOr %a, %b : i1
  %r2 = spirv.LogicalEqual %a, %b : i1
  %r3 = spirv.LogicalNotEqual %a, %b : i1
  %r4 = spirv.Select %a, %b, %a : i1, i1
  return %r0, %r1, %r2, %r3, %r4 : i1, i1, i1, i1, i1
}
// WRONG:
// - arith.xori %a, %b
// + spirv.LogicalNot %a

// RULE: The float ops of SPIR-V are those of IEEE 754.
func.func @f(%a: f32, %b: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %r0 = arith.addf %a, %b : f32
  %r1 = arith.subf %a, %b : f32
  %r2 = arith.mulf %a, %b : f32
  %r3 = arith.divf %a, %b : f32
  %r4 = arith.remf %a, %b : f32
  %r5 = arith.maxnumf %a, %b : f32
  %r6 = arith.minnumf %a, %b : f32
  %r7 = arith.negf %a : f32
  %r8 = math.absf %a : f32
  %r9 = math.ceil %a : f32
  %r10 = math.floor %a : f32
  %r11 = math.roundeven %a : f32
  %r12 = math.exp %a : f32
  %r13 = math.sin %a : f32
  %r14 = math.cos %a : f32
  %r15 = math.tanh %a : f32
  %r16 = math.absf %a : f32
  %r17 = math.roundeven %a : f32
  %r18 = math.ceil %a : f32
  %r19 = math.floor %a : f32
  %r20 = math.round %a : f32
  %r21 = math.exp %a : f32
  %r22 = math.log %a : f32
  %r23 = math.sqrt %a : f32
  %r24 = math.sin %a : f32
  %r25 = math.cos %a : f32
  %r26 = math.tanh %a : f32
  %r27 = math.fma %a, %b, %a : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19, %r20, %r21, %r22, %r23, %r24, %r25, %r26, %r27 : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}
// PROVED:
func.func @f(%a: f32, %b: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %r0 = spirv.FAdd %a, %b : f32
  %r1 = spirv.FSub %a, %b : f32
  %r2 = spirv.FMul %a, %b : f32
  %r3 = spirv.FDiv %a, %b : f32
  %r4 = spirv.FRem %a, %b : f32
  %r5 = spirv.CL.fmax %a, %b : f32
  %r6 = spirv.CL.fmin %a, %b : f32
  %r7 = spirv.FNegate %a : f32
  %r8 = spirv.GL.FAbs %a : f32
  %r9 = spirv.GL.Ceil %a : f32
  %r10 = spirv.GL.Floor %a : f32
  %r11 = spirv.GL.RoundEven %a : f32
  %r12 = spirv.GL.Exp %a : f32
  %r13 = spirv.GL.Sin %a : f32
  %r14 = spirv.GL.Cos %a : f32
  %r15 = spirv.GL.Tanh %a : f32
  %r16 = spirv.CL.fabs %a : f32
  %r17 = spirv.CL.rint %a : f32
  %r18 = spirv.CL.ceil %a : f32
  %r19 = spirv.CL.floor %a : f32
  %r20 = spirv.CL.round %a : f32
  %r21 = spirv.CL.exp %a : f32
  %r22 = spirv.CL.log %a : f32
  %r23 = spirv.CL.sqrt %a : f32
  %r24 = spirv.CL.sin %a : f32
  %r25 = spirv.CL.cos %a : f32
  %r26 = spirv.CL.tanh %a : f32
  %r27 = spirv.CL.fma %a, %b, %a : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19, %r20, %r21, %r22, %r23, %r24, %r25, %r26, %r27 : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}
// WRONG:
// - arith.maxnumf
// + spirv.GL.FMax
// WRONG:
// - arith.minnumf
// + spirv.GL.FMin
// WRONG:
// - math.round 
// + spirv.GL.RoundEven
// WRONG:
// - math.fma
// + spirv.GL.Fma

// RULE: GLSL's roots and logarithms are judged on their domains.
func.func @f(%a: f32, %b: f32) -> (f32, f32) {
  %r0 = math.sqrt %a : f32
  %r1 = math.log %a : f32
  return %r0, %r1 : f32, f32
}
// TESTED: unspecified
func.func @f(%a: f32, %b: f32) -> (f32, f32) {
  %r0 = spirv.GL.Sqrt %a : f32
  %r1 = spirv.GL.Log %a : f32
  return %r0, %r1 : f32, f32
}
// WRONG:
// - math.log
// + spirv.GL.Sqrt

// RULE: Conversions say whether they go by a sign.
func.func @f(%a: i16, %b: f32) -> (i32, i32, i8, f32, f32, i32, i32, f64, i32) {
  %r0 = arith.extsi %a : i16 to i32
  %r1 = arith.extui %a : i16 to i32
  %r2 = arith.trunci %a : i16 to i8
  %r3 = arith.sitofp %a : i16 to f32
  %r4 = arith.uitofp %a : i16 to f32
  %r5 = arith.fptosi %b : f32 to i32
  %r6 = arith.fptoui %b : f32 to i32
  %r7 = arith.extf %b : f32 to f64
  %r8 = arith.bitcast %b : f32 to i32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8 : i32, i32, i8, f32, f32, i32, i32, f64, i32
}
// PROVED:
func.func @f(%a: i16, %b: f32) -> (i32, i32, i8, f32, f32, i32, i32, f64, i32) {
  %r0 = spirv.SConvert %a : i16 to i32
  %r1 = spirv.UConvert %a : i16 to i32
  %r2 = spirv.SConvert %a : i16 to i8
  %r3 = spirv.ConvertSToF %a : i16 to f32
  %r4 = spirv.ConvertUToF %a : i16 to f32
  %r5 = spirv.ConvertFToS %b : f32 to i32
  %r6 = spirv.ConvertFToU %b : f32 to i32
  %r7 = spirv.FConvert %b : f32 to f64
  %r8 = spirv.Bitcast %b : f32 to i32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8 : i32, i32, i8, f32, f32, i32, i32, f64, i32
}
// WRONG:
// - arith.extui
// + spirv.SConvert

// RULE: A carry, a borrow and the high half of a product come in a struct.
func.func @f(%a: i8, %b: i8) -> i8 {
  %all = spirv.IAddCarry %a, %b : !spirv.struct<(i8, i8)>
  %high = spirv.CompositeExtract %all[1 : i32] : !spirv.struct<(i8, i8)>
  %not = spirv.Not %high : i8
  %r = spirv.SNegate %not : i8
  return %r : i8
}
// PROVED:
func.func @f(%a: i8, %b: i8) -> i8 {
  %sum, %carry = arith.addui_extended %a, %b : i8, i1
  %wide = arith.extui %carry : i1 to i8
  %one = spirv.Constant 1 : i8
  %r = arith.addi %wide, %one : i8
  return %r : i8
}
// WRONG:
// - IAddCarry
// + ISubBorrow
// WRONG:
// - IAddCarry
// + SMulExtended
// WRONG:
// - IAddCarry
// + UMulExtended

// RULE: Vectors are built, taken apart and shuffled by position.
func.func @f(%a: f32, %b: f32, %i: i32) -> (f32, f32) {
  %none = spirv.Undef : vector<2xf32>
  %half = spirv.CompositeInsert %a, %none[0 : i32] : f32 into vector<2xf32>
  %v = spirv.CompositeInsert %b, %half[1 : i32] : f32 into vector<2xf32>
  %w = spirv.VectorShuffle [1 : i32, 2 : i32] %v, %v : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  %x = spirv.VectorInsertDynamic %a, %w[%i] : vector<2xf32>, i32
  %y = spirv.VectorTimesScalar %x, %b : (vector<2xf32>, f32) -> vector<2xf32>
  %r = spirv.VectorExtractDynamic %y[%i] : vector<2xf32>, i32
  %dot = spirv.Dot %v, %y : vector<2xf32> -> f32
  return %r, %dot : f32, f32
}
// PROVED:
// - spirv.CompositeInsert %b, %half[1 : i32] : f32 into vector<2xf32>
// + spirv.CompositeConstruct %a, %b : (f32, f32) -> vector<2xf32>
// WRONG:
// - [1 : i32, 2 : i32]
// + [0 : i32, 1 : i32]
// WRONG:
// - %b, %half[1
// + %b, %none[1

// RULE: A loop of SPIR-V gives its result through a variable, and a selection may return.
spirv.func @f(%n: i1, %x: i32) -> i32 "None" {
  spirv.ReturnValue %x : i32
}
// PROVED:
spirv.func @f(%n: i1, %x: i32) -> i32 "None" {
  %v = spirv.Variable : !spirv.ptr<i32, Function>
  spirv.Store "Function" %v, %x : i32
  spirv.mlir.loop {
    spirv.Branch ^head(%n : i1)
  ^head(%more: i1):
    spirv.BranchConditional %more, ^body, ^end
  ^body:
    spirv.Store "Function" %v, %x : i32
    %no = spirv.Constant false
    spirv.Branch ^head(%no : i1)
  ^end:
    spirv.mlir.merge
  }
  %r = spirv.Load "Function" %v : i32
  spirv.mlir.selection {
    spirv.Switch %r : i32, [default: ^end, 7: ^seven]
  ^seven:
    spirv.ReturnValue %x : i32
  ^end:
    spirv.mlir.merge
  }
  spirv.FunctionCall @nothing() : () -> ()
  spirv.ReturnValue %r : i32
}
spirv.func @nothing() "None" {
  spirv.Return
^never:
  spirv.Unreachable
}
// WRONG:
spirv.func @f(%n: i1, %x: i32) -> i32 "None" {
  %v = spirv.Variable : !spirv.ptr<i32, Function>
  spirv.mlir.loop {
    spirv.Branch ^head(%n : i1)
  ^head(%more: i1):
    spirv.BranchConditional %more, ^body, ^end
  ^body:
    spirv.Store "Function" %v, %x : i32
    %no = spirv.Constant false
    spirv.Branch ^head(%no : i1)
  ^end:
    spirv.mlir.merge
  }
  %r = spirv.Load "Function" %v : i32
  spirv.mlir.selection {
    spirv.Switch %r : i32, [default: ^end, 7: ^seven]
  ^seven:
    spirv.ReturnValue %x : i32
  ^end:
    spirv.mlir.merge
  }
  spirv.FunctionCall @nothing() : () -> ()
  spirv.ReturnValue %r : i32
}
spirv.func @nothing() "None" {
  spirv.Return
^never:
  spirv.Unreachable
}

// RULE: A pointer of SPIR-V stands for a memref.
func.func @f(%m: memref<4xi32>) -> i32 {
  %i = arith.constant 2 : index
  %r = memref.load %m[%i] : memref<4xi32>
  return %r : i32
}
// PROVED:
// - %r = memref.load %m[%i] : memref<4xi32>
// + %p = builtin.unrealized_conversion_cast %m : memref<4xi32> to !spirv.ptr<!spirv.struct<(!spirv.array<4 x i32, stride=4> [0])>, StorageBuffer>
// + %zero = spirv.Constant 0 : i32
// + %one = spirv.Constant 1 : i32
// + %q = spirv.AccessChain %p[%zero, %one] : !spirv.ptr<!spirv.struct<(!spirv.array<4 x i32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
// + %s = spirv.PtrAccessChain %q[%one] : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.ptr<i32, StorageBuffer>
// + %r = spirv.Load "StorageBuffer" %s : i32
// WRONG:
// - %r = memref.load %m[%i] : memref<4xi32>
// + %p = builtin.unrealized_conversion_cast %m : memref<4xi32> to !spirv.ptr<!spirv.struct<(!spirv.array<4 x i32, stride=4> [0])>, StorageBuffer>
// + %zero = spirv.Constant 0 : i32
// + %one = spirv.Constant 1 : i32
// + %q = spirv.AccessChain %p[%zero, %one] : !spirv.ptr<!spirv.struct<(!spirv.array<4 x i32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
// + %s = spirv.PtrAccessChain %q[%zero] : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.ptr<i32, StorageBuffer>
// + %r = spirv.Load "StorageBuffer" %s : i32
