// RULE: The two zeros differ.
func.func @f(%x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %r = arith.addf %x, %z : f32
  return %r : f32
}
// PROVED:
// - arith.addf %x, %z
// + llvm.fadd %z, %x
// WRONG: @f(-0) returned 0, and now returns -0
// - return %r
// + return %x
// WRONG: returned 0, and now returns -0
// - %x, %z :
// + %x, %z fastmath<nsz> :

// RULE: nsz frees the sign of a zero, and nothing else.
func.func @f(%x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %r = arith.addf %x, %z fastmath<nsz> : f32
  return %r : f32
}
// TESTED:
// - return %r
// + return %x
// WRONG: now returns
// - return %r
// + return %z

// RULE: All NaNs are alike.
func.func @f() -> f32 {
  %r = arith.constant 0x7fc00000 : f32
  return %r : f32
}
// PROVED:
// - 0x7fc00000
// + 0xffc00001
// WRONG: returned nan, and now returns inf
// - 0x7fc00000
// + 0x7f800000

// RULE: A NaN that arithmetic gives may have any sign and payload.
func.func @f(%x: f32) -> i32 {
  %one = arith.constant 1.0 : f32
  %p = arith.mulf %x, %one : f32
  %r = arith.bitcast %p : f32 to i32
  return %r : i32
}
// PROVED:
// - arith.bitcast %p
// + llvm.bitcast %x
// WRONG: now returns
// - 1.0
// + -1.0

// RULE: The output may drop a fastmath flag, and may not add one.
func.func @f(%a: f32, %b: f32, %c: f32) -> (f32, f32, f32, f32, f32) {
  %s = arith.addf %a, %b : f32
  %sum = arith.subf %s, %c : f32
  %p = arith.mulf %a, %b : f32
  %fused = arith.addf %p, %c : f32
  %quotient = arith.divf %a, %b : f32
  %root = math.sqrt %a : f32
  %loose = arith.remf %a, %b fastmath<fast> : f32
  return %sum, %fused, %quotient, %root, %loose : f32, f32, f32, f32, f32
}
// PROVED:
// - arith.remf %a, %b fastmath<fast>
// + llvm.frem %a, %b
// - arith.subf
// + llvm.fsub
// - arith.mulf
// + llvm.fmul
// - arith.divf
// + llvm.fdiv
// - math.sqrt %a : f32
// + llvm.intr.sqrt(%a) : (f32) -> f32
// WRONG: now returns
// - arith.addf %a, %b
// + arith.addf %a, %b fastmath<reassoc>
// - %s, %c
// + %s, %c fastmath<reassoc>
// WRONG: now returns
// - arith.mulf %a, %b
// + arith.mulf %a, %b fastmath<contract>
// - %p, %c
// + %p, %c fastmath<contract>
// WRONG: now returns
// - arith.divf %a, %b
// + arith.divf %a, %b fastmath<arcp>
// WRONG: now returns
// - math.sqrt %a
// + math.sqrt %a fastmath<afn>
// WRONG: poison
// - math.sqrt %a
// + math.sqrt %a fastmath<nnan>
// WRONG: poison
// - arith.divf %a, %b
// + arith.divf %a, %b fastmath<ninf>

// RULE: reassoc excuses rounding, in the values that it reaches.
func.func @f(%a: f32, %b: f32, %c: f32, %n: i32) -> (f32, i32, f32) {
  %s = arith.addf %a, %b fastmath<reassoc> : f32
  %r = arith.addf %s, %c fastmath<reassoc> : f32
  %tenth = arith.constant 0.1 : f32
  %strict = arith.mulf %a, %tenth : f32
  return %r, %n, %strict : f32, i32, f32
}
// PROVED:
// TESTED: roundings
// - %a, %b fastmath<reassoc>
// + %c, %b
// - %s, %c fastmath<reassoc>
// + %s, %a
// WRONG: now returns
// - return %r,
// + return %s,
// WRONG: now returns
// - return %r, %n
// + %m = arith.muli %n, %n : i32
// + return %r, %m
// WRONG: now returns
// - 0.1 :
// + 0.10000001 :

// RULE: One flag does not stand for another.
func.func @f(%a: f32, %b: f32) -> f32 {
  %r = arith.divf %a, %b fastmath<contract> : f32
  return %r : f32
}
// PROVED:
// - fastmath<contract>
// +
// WRONG: now returns
// - contract
// + contract,arcp

// RULE: A branch on a loose float may go either way, and excuses nothing else.
func.func @f(%a: f32, %b: f32, %n: i32) -> (i32, i32) {
  %k = arith.constant 0.1 : f32
  %s = arith.addf %a, %k fastmath<reassoc> : f32
  %t = arith.subf %s, %a fastmath<reassoc> : f32
  %c = arith.cmpf oeq, %t, %k : f32
  %zero = arith.constant 0 : i32
  %r = scf.if %c -> i32 { scf.yield %n : i32 } else { scf.yield %zero : i32 }
  return %r, %n : i32, i32
}
// TESTED:
// - arith.cmpf oeq, %t, %k
// + llvm.fcmp "oeq" %k, %k
// WRONG: now returns
// - return %r, %n
// + return %r, %zero

// RULE: Of two zeros, maxnumf may give either, and maximumf only one.
func.func @f(%a: f32, %b: f32) -> (f32, f32, f32, f32) {
  %p = arith.maximumf %a, %b : f32
  %q = arith.minimumf %a, %b : f32
  %r = arith.maxnumf %a, %b : f32
  %s = arith.minnumf %a, %b : f32
  return %p, %q, %r, %s : f32, f32, f32, f32
}
// PROVED:
func.func @f(%a: f32, %b: f32) -> (f32, f32, f32, f32) {
  %p = llvm.intr.maximum(%b, %a) : (f32, f32) -> f32
  %q = llvm.intr.minimum(%b, %a) : (f32, f32) -> f32
  %r = llvm.intr.maxnum(%a, %b) : (f32, f32) -> f32
  %s = llvm.intr.minnum(%a, %b) : (f32, f32) -> f32
  return %p, %q, %r, %s : f32, f32, f32, f32
}
// WRONG: now returns
// - arith.maximumf
// + arith.maxnumf
// WRONG: now returns
// - arith.minnumf
// + arith.minimumf

// RULE: Each rounding op has its own direction.
func.func @f() -> (f32, f32, f32, f32, f32, f32) {
  %x = arith.constant -2.5 : f32
  %low = arith.constant -1.0 : f32
  %high = arith.constant 1.0 : f32
  %a = math.ceil %x : f32
  %b = math.floor %x : f32
  %c = math.trunc %x : f32
  %d = math.round %x : f32
  %e = math.roundeven %x : f32
  %g = math.clampf %x to [%low, %high] : f32
  return %a, %b, %c, %d, %e, %g : f32, f32, f32, f32, f32, f32
}
// PROVED:
// - math.ceil %x : f32
// + llvm.intr.ceil(%x) : (f32) -> f32
// - math.floor %x : f32
// + llvm.intr.floor(%x) : (f32) -> f32
// - math.trunc %x : f32
// + llvm.intr.trunc(%x) : (f32) -> f32
// - math.round %x : f32
// + llvm.intr.round(%x) : (f32) -> f32
// - math.roundeven %x : f32
// + llvm.intr.roundeven(%x) : (f32) -> f32
// WRONG: returned (-2, -3, -2, -3, -2, -1)
// - math.roundeven
// + math.round

// RULE: negf, absf and copysign change only the sign.
func.func @f(%x: f32, %y: f32) -> (f32, f32) {
  %n = arith.negf %x : f32
  %a = math.absf %n : f32
  %c = math.copysign %n, %y : f32
  return %a, %c : f32, f32
}
// PROVED:
// - math.absf %n : f32
// + llvm.intr.fabs(%x) : (f32) -> f32
// - math.copysign %n, %y : f32
// + llvm.intr.copysign(%x, %y) : (f32, f32) -> f32
// WRONG: now returns
// - math.absf %n
// + llvm.fneg %n

// RULE: A fused multiplication rounds once, and fmuladd may round twice.
func.func @f(%a: vector<1xf32>, %b: vector<1xf32>, %c: vector<1xf32>) -> (vector<1xf32>, vector<1xf32>) {
  %once = math.fma %a, %b, %c : vector<1xf32>
  %any = vector.fma %a, %b, %c : vector<1xf32>
  return %once, %any : vector<1xf32>, vector<1xf32>
}
// PROVED:
// - math.fma %a, %b, %c : vector<1xf32>
// + llvm.intr.fma(%a, %b, %c) : (vector<1xf32>, vector<1xf32>, vector<1xf32>) -> vector<1xf32>
// - vector.fma %a, %b, %c : vector<1xf32>
// + llvm.intr.fmuladd(%a, %b, %c) : (vector<1xf32>, vector<1xf32>, vector<1xf32>) -> vector<1xf32>
// WRONG: now returns
// - math.fma
// + vector.fma

// RULE: A conversion rounds as its mode says, and is poison out of range.
func.func @f(%x: f32, %n: i32) -> (f16, f64, i32, i32, f32, f32) {
  %a = arith.truncf %x : f32 to f16
  %b = arith.extf %x : f32 to f64
  %c = arith.fptosi %x : f32 to i32
  %d = arith.fptoui %x : f32 to i32
  %e = arith.sitofp %n : i32 to f32
  %g = arith.uitofp %n : i32 to f32
  return %a, %b, %c, %d, %e, %g : f16, f64, i32, i32, f32, f32
}
// PROVED:
// - arith.truncf
// + llvm.fptrunc
// - arith.extf
// + llvm.fpext
// - arith.
// + llvm.
// WRONG: now returns
// - arith.truncf %x
// + arith.truncf %x upward
// WRONG: poison
// - arith.fptosi
// + arith.fptoui
// WRONG: poison
// - arith.uitofp
// + llvm.uitofp nneg

// RULE: The classes of a float lie in its bits.
func.func @f(%x: f32) -> (i1, i1, i1, i1) {
  %a = math.isnan %x : f32
  %b = math.isinf %x : f32
  %c = math.isfinite %x : f32
  %d = math.isnormal %x : f32
  return %a, %b, %c, %d : i1, i1, i1, i1
}
// PROVED:
// - math.isfinite %x : f32
// + "llvm.intr.is.fpclass"(%x) <{bit = 504 : i32}> : (f32) -> i1
// WRONG: now returns
// - math.isnormal
// + math.isfinite

// RULE: A complex number is its two parts.
func.func @f(%x: f32) -> (f32, f32) {
  %k = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %two = complex.im %k : complex<f32>
  %z = complex.create %x, %two : complex<f32>
  %re = complex.re %z : complex<f32>
  return %re, %two : f32, f32
}
// PROVED:
// - return %re
// + return %x
// WRONG: now returns
// - complex.im
// + complex.re

// RULE: The solver knows the signs of products, and how floats compare.
func.func @f(%a: f32, %b: f32) -> (f32, i1) {
  %p = arith.mulf %a, %b : f32
  %q = math.absf %p : f32
  %c = arith.cmpf olt, %a, %b : f32
  return %q, %c : f32, i1
}
// PROVED:
// - %q = math.absf %p
// + %x = math.absf %a : f32
// + %y = math.absf %b : f32
// + %q = arith.mulf %x, %y
// - olt, %a, %b
// + ogt, %b, %a
// WRONG:
// - olt, %a, %b
// + ugt, %b, %a
// WRONG:
// - %q = math.absf %p
// + %x = math.absf %a : f32
// + %q = arith.mulf %x, %b

// RULE: Only -0 is the identity of a sum.
func.func @f(%a: f32) -> f32 {
  %zero = arith.constant -0.0 : f32
  %r = arith.addf %a, %zero : f32
  return %r : f32
}
// PROVED:
// - return %r
// + return %a
// - %r = arith.addf %a, %zero : f32
// +
// WRONG:
// - -0.0
// + 0.0
