// RULE: The math functions have the values that the C library gives them.
func.func @f() -> tensor<28xf32> {
  %x = arith.constant 0.375 : f32
  %y = arith.constant 1.375 : f32
  %n = arith.constant -3 : i32
  %acos = math.acos %x : f32
  %acosh = math.acosh %y : f32
  %asin = math.asin %x : f32
  %asinh = math.asinh %x : f32
  %atan = math.atan %x : f32
  %atanh = math.atanh %x : f32
  %cbrt = math.cbrt %x : f32
  %cos = math.cos %x : f32
  %cosh = math.cosh %x : f32
  %erf = math.erf %x : f32
  %erfc = math.erfc %x : f32
  %exp = math.exp %x : f32
  %exp2 = math.exp2 %x : f32
  %expm1 = math.expm1 %x : f32
  %log = math.log %x : f32
  %log10 = math.log10 %x : f32
  %log1p = math.log1p %x : f32
  %log2 = math.log2 %x : f32
  %rsqrt = math.rsqrt %x : f32
  %sin = math.sin %x : f32
  %sinh = math.sinh %x : f32
  %tan = math.tan %x : f32
  %tanh = math.tanh %x : f32
  %pow = math.powf %x, %y : f32
  %atan2 = math.atan2 %x, %y : f32
  %powi = math.fpowi %x, %n : f32, i32
  %s, %c = math.sincos %y : f32
  %r = tensor.from_elements %acos, %acosh, %asin, %asinh, %atan, %atanh, %cbrt, %cos, %cosh, %erf,
    %erfc, %exp, %exp2, %expm1, %log, %log10, %log1p, %log2, %rsqrt, %sin, %sinh, %tan, %tanh, %pow,
    %atan2, %powi, %s, %c : tensor<28xf32>
  return %r : tensor<28xf32>
}
// TESTED: roundings
func.func @f() -> tensor<28xf32> {
  %r = arith.constant dense<[1.186400e+00, 8.410193e-01, 3.843968e-01, 3.667246e-01, 3.587707e-01,
    3.942287e-01, 7.211248e-01, 9.305076e-01, 1.071140e+00, 4.041169e-01, 5.958831e-01,
    1.454991e+00, 1.296840e+00, 4.549914e-01, -9.808293e-01, -4.259687e-01, 3.184537e-01,
    -1.415037e+00, 1.632993e+00, 3.662725e-01, 3.838511e-01, 3.936266e-01, 3.583574e-01,
    2.595930e-01, 2.662520e-01, 1.896296296e+01, 9.808931e-01, 1.945477e-01]> : tensor<28xf32>
  return %r : tensor<28xf32>
}
// WRONG: now returns
// - math.erfc
// + math.erf

// RULE: LLVM's intrinsics and the C library are the math functions.
func.func @f(%x: f32, %y: f32, %n: i32) -> tensor<18xf32> {
  %acos = math.acos %x : f32
  %asin = math.asin %x : f32
  %atan = math.atan %x : f32
  %cos = math.cos %x : f32
  %cosh = math.cosh %x : f32
  %exp = math.exp %x : f32
  %exp2 = math.exp2 %x : f32
  %log = math.log %x : f32
  %log10 = math.log10 %x : f32
  %log2 = math.log2 %x : f32
  %sin = math.sin %x : f32
  %sinh = math.sinh %x : f32
  %tan = math.tan %x : f32
  %tanh = math.tanh %x : f32
  %pow = math.powf %x, %y : f32
  %atan2 = math.atan2 %x, %y : f32
  %powi = math.fpowi %x, %n : f32, i32
  %c = math.cos %y : f32
  %r = tensor.from_elements %acos, %asin, %atan, %cos, %cosh, %exp, %exp2, %log, %log10, %log2,
    %sin, %sinh, %tan, %tanh, %pow, %atan2, %powi, %c : tensor<18xf32>
  return %r : tensor<18xf32>
}
// PROVED:
func.func @f(%x: f32, %y: f32, %n: i32) -> tensor<18xf32> {
  %acos = llvm.intr.acos(%x) : (f32) -> f32
  %asin = llvm.intr.asin(%x) : (f32) -> f32
  %atan = llvm.intr.atan(%x) : (f32) -> f32
  %cos = llvm.intr.cos(%x) : (f32) -> f32
  %cosh = llvm.intr.cosh(%x) : (f32) -> f32
  %exp = llvm.intr.exp(%x) : (f32) -> f32
  %exp2 = llvm.intr.exp2(%x) : (f32) -> f32
  %log = llvm.intr.log(%x) : (f32) -> f32
  %log10 = llvm.intr.log10(%x) : (f32) -> f32
  %log2 = llvm.intr.log2(%x) : (f32) -> f32
  %sin = llvm.intr.sin(%x) : (f32) -> f32
  %sinh = llvm.intr.sinh(%x) : (f32) -> f32
  %tan = llvm.intr.tan(%x) : (f32) -> f32
  %tanh = llvm.intr.tanh(%x) : (f32) -> f32
  %pow = llvm.intr.pow(%x, %y) : (f32, f32) -> f32
  %atan2 = llvm.intr.atan2(%x, %y) : (f32, f32) -> f32
  %powi = llvm.intr.powi(%x, %n) : (f32, i32) -> f32
  %both = llvm.intr.sincos(%y) : (f32) -> !llvm.struct<(f32, f32)>
  %c = llvm.extractvalue %both[1] : !llvm.struct<(f32, f32)>
  %r = tensor.from_elements %acos, %asin, %atan, %cos, %cosh, %exp, %exp2, %log, %log10, %log2,
    %sin, %sinh, %tan, %tanh, %pow, %atan2, %powi, %c : tensor<18xf32>
  return %r : tensor<18xf32>
}
// PROVED:
// - func.func @f
// + func.func private @expf(f32) -> f32
// + func.func @f
// - math.exp %x : f32
// + func.call @expf(%x) : (f32) -> f32
// WRONG: now returns
// - math.atan2 %x, %y
// + math.atan2 %y, %x

// RULE: A math function may be off by a little, but not at a special value.
func.func @f(%x: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %r = math.expm1 %x : f32
  return %r : f32
}
// TESTED:
// - %r = math.expm1 %x : f32
// + %e = math.exp %x : f32
// + %less = arith.subf %e, %one : f32
// + %r = math.copysign %less, %x : f32
// WRONG: @f(-0) returned -0, and now returns 0
// - %r = math.expm1 %x : f32
// + %e = math.exp %x : f32
// + %r = arith.subf %e, %one : f32

// RULE: The latitude of a math function does not hide a fault in what is computed from it.
func.func @f(%x: f32) -> f32 {
  %k = arith.constant 2.0 : f32
  %e = math.tanh %x : f32
  %r = arith.mulf %e, %k : f32
  return %r : f32
}
// TESTED:
// - arith.mulf %e, %k
// + arith.addf %e, %e
// WRONG: now returns
// - 2.0
// + 2.0001

// RULE: A sum in another order is right within the bound of its error, and wrong beyond it.
func.func @f() -> f32 {
  %tenths = arith.constant dense<0.1> : vector<100xf32>
  %r = vector.reduction <add>, %tenths : vector<100xf32> into f32
  return %r : f32
}
// TESTED: roundings
// - vector.reduction <add>, %tenths : vector<100xf32> into f32
// + arith.constant 10.0 : f32
// WRONG: now returns 10.001
// - vector.reduction <add>, %tenths : vector<100xf32> into f32
// + arith.constant 10.001 : f32

// RULE: The complex functions have the values that the C library gives them.
func.func @f() -> (tensor<21xcomplex<f32>>, i1, i1) {
  %z = complex.constant [0.5 : f32, -1.25 : f32] : complex<f32>
  %w = complex.constant [-0.75 : f32, 0.375 : f32] : complex<f32>
  %n = arith.constant 3 : i32
  %neg = complex.neg %z : complex<f32>
  %conj = complex.conj %z : complex<f32>
  %sign = complex.sign %z : complex<f32>
  %exp = complex.exp %z : complex<f32>
  %expm1 = complex.expm1 %z : complex<f32>
  %log = complex.log %z : complex<f32>
  %log1p = complex.log1p %z : complex<f32>
  %sqrt = complex.sqrt %z : complex<f32>
  %rsqrt = complex.rsqrt %z : complex<f32>
  %sin = complex.sin %z : complex<f32>
  %cos = complex.cos %z : complex<f32>
  %tan = complex.tan %z : complex<f32>
  %tanh = complex.tanh %z : complex<f32>
  %add = complex.add %z, %w : complex<f32>
  %sub = complex.sub %z, %w : complex<f32>
  %mul = complex.mul %z, %w : complex<f32>
  %div = complex.div %z, %w : complex<f32>
  %pow = complex.pow %z, %w : complex<f32>
  %powi = complex.powi %z, %n : complex<f32>, i32
  %abs = complex.abs %z : complex<f32>
  %angle = complex.angle %z : complex<f32>
  %polar = complex.create %abs, %angle : complex<f32>
  %bits = complex.bitcast %w : complex<f32> to i64
  %back = complex.bitcast %bits : i64 to complex<f32>
  %eq = complex.eq %z, %conj : complex<f32>
  %neq = complex.neq %z, %conj : complex<f32>
  %r = tensor.from_elements %neg, %conj, %sign, %exp, %expm1, %log, %log1p, %sqrt, %rsqrt, %sin,
    %cos, %tan, %tanh, %add, %sub, %mul, %div, %pow, %powi, %polar, %back : tensor<21xcomplex<f32>>
  return %r, %eq, %neq : tensor<21xcomplex<f32>>, i1, i1
}
// TESTED: roundings
func.func @f() -> (tensor<21xcomplex<f32>>, i1, i1) {
  %r = arith.constant dense<[(-5.0000000e-01,1.2500000e+00), (5.0000000e-01,1.2500000e+00),
    (3.7139068e-01,-9.2847669e-01), (5.1987869e-01,-1.5646111e+00), (-4.8012131e-01,-1.5646111e+00),
    (2.9735355e-01,-1.1902899e+00), (6.6914257e-01,-6.9473828e-01), (9.6080466e-01,-6.5049643e-01),
    (7.1366779e-01,4.8317662e-01), (9.0535863e-01,-1.4058163e+00), (1.6572479e+00,7.6800092e-01),
    (1.2610857e-01,-9.0672480e-01), (1.5839635e+00,-8.0663470e-01), (-2.5000000e-01,-8.7500000e-01),
    (1.2500000e+00,-1.6250000e+00), (9.3750000e-02,1.1250000e+00), (-1.2000000e+00,1.0666667e+00),
    (6.7106201e-01,1.0548938e+00), (-2.2187500e+00,1.0156250e+00), (1.3462912e+00,-1.1902899e+00),
    (-7.5000000e-01,3.7500000e-01)]> : tensor<21xcomplex<f32>>
  %no = arith.constant false
  %yes = arith.constant true
  return %r, %no, %yes : tensor<21xcomplex<f32>>, i1, i1
}
// WRONG: now returns
// - complex.div %z, %w
// + complex.div %w, %z
