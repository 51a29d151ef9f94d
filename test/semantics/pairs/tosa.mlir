// RULE: TOSA's integer ops are exact, and an operand of size 1 is stretched.
func.func @f() -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>,
    tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>,
    tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>,
    tensor<2xi32>) {
  %a = "tosa.const"() <{values = dense<[-7, 12]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %two = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %r0 = tosa.add %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %r1 = tosa.sub %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %r2 = tosa.mul %a, %b, %none : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi32>
  %r3 = tosa.mul %a, %a, %two : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %r4 = tosa.intdiv %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %r5 = tosa.bitwise_and %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %r6 = tosa.bitwise_or %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %r7 = tosa.bitwise_xor %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r8 = tosa.bitwise_not %a : (tensor<2xi32>) -> tensor<2xi32>
  %r9 = tosa.logical_left_shift %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %r10 = tosa.logical_right_shift %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %r11 = tosa.arithmetic_right_shift %a, %b {round = true} : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %r12 = tosa.clz %a : (tensor<2xi32>) -> tensor<2xi32>
  %r13 = tosa.abs %a : (tensor<2xi32>) -> tensor<2xi32>
  %r14 = tosa.negate %a, %z, %z : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %r15 = tosa.maximum %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %r16 = tosa.minimum %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %r17 = tosa.clamp %a {min_val = -3 : i32, max_val = 5 : i32} : (tensor<2xi32>) -> tensor<2xi32>
  %r18 = tosa.equal %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi1>
  %r19 = tosa.greater %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi1>
  %r20 = tosa.greater_equal %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %r21 = tosa.identity %a : (tensor<2xi32>) -> tensor<2xi32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19,
    %r20, %r21 : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>,
    tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>,
    tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>,
    tensor<2xi32>
}
// PROVED:
func.func @f() -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>,
    tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>,
    tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>,
    tensor<2xi32>) {
  %r0 = arith.constant dense<[-5, 14]> : tensor<2xi32>
  %r1 = arith.constant dense<[-9, 10]> : tensor<2xi32>
  %r2 = arith.constant dense<[-14, 24]> : tensor<2xi32>
  %r3 = arith.constant dense<[12, 36]> : tensor<2xi32>
  %r4 = arith.constant dense<[-3, 6]> : tensor<2xi32>
  %r5 = arith.constant dense<[0, 0]> : tensor<2xi32>
  %r6 = arith.constant dense<[-5, 14]> : tensor<2xi32>
  %r7 = arith.constant dense<[0, 0]> : tensor<2xi32>
  %r8 = arith.constant dense<[6, -13]> : tensor<2xi32>
  %r9 = arith.constant dense<[-28, 48]> : tensor<2xi32>
  %r10 = arith.constant dense<[1073741822, 3]> : tensor<2xi32>
  %r11 = arith.constant dense<[-2, 3]> : tensor<2xi32>
  %r12 = arith.constant dense<[0, 28]> : tensor<2xi32>
  %r13 = arith.constant dense<[7, 12]> : tensor<2xi32>
  %r14 = arith.constant dense<[7, -12]> : tensor<2xi32>
  %r15 = arith.constant dense<[2, 12]> : tensor<2xi32>
  %r16 = arith.constant dense<[-7, 2]> : tensor<2xi32>
  %r17 = arith.constant dense<[-3, 5]> : tensor<2xi32>
  %r18 = arith.constant dense<false> : tensor<2xi1>
  %r19 = arith.constant dense<[false, true]> : tensor<2xi1>
  %r20 = arith.constant dense<true> : tensor<2xi1>
  %r21 = arith.constant dense<[-7, 12]> : tensor<2xi32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19,
    %r20, %r21 : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>,
    tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>,
    tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>,
    tensor<2xi32>
}
// WRONG: now
// - tosa.sub %a, %b
// + tosa.add %a, %b

// RULE: TOSA's logical ops are those of truth tables.
func.func @f() -> (tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi32>, tensor<1xi1>, tensor<1xi1>) {
  %p = "tosa.const"() <{values = dense<[true, false]> : tensor<2xi1>}> : () -> tensor<2xi1>
  %q = "tosa.const"() <{values = dense<true> : tensor<2xi1>}> : () -> tensor<2xi1>
  %a = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tosa.const"() <{values = dense<[3, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r0 = tosa.logical_and %p, %q : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %r1 = tosa.logical_or %p, %q : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %r2 = tosa.logical_xor %p, %q : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %r3 = tosa.logical_not %p : (tensor<2xi1>) -> tensor<2xi1>
  %r4 = tosa.select %p, %a, %b : (tensor<2xi1>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r5 = tosa.reduce_all %p {axis = 0 : i32} : (tensor<2xi1>) -> tensor<1xi1>
  %r6 = tosa.reduce_any %p {axis = 0 : i32} : (tensor<2xi1>) -> tensor<1xi1>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi32>,
    tensor<1xi1>, tensor<1xi1>
}
// PROVED:
func.func @f() -> (tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi32>, tensor<1xi1>, tensor<1xi1>) {
  %r0 = arith.constant dense<[true, false]> : tensor<2xi1>
  %r1 = arith.constant dense<true> : tensor<2xi1>
  %r2 = arith.constant dense<[false, true]> : tensor<2xi1>
  %r3 = arith.constant dense<[false, true]> : tensor<2xi1>
  %r4 = arith.constant dense<[1, 4]> : tensor<2xi32>
  %r5 = arith.constant dense<false> : tensor<1xi1>
  %r6 = arith.constant dense<true> : tensor<1xi1>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi32>,
    tensor<1xi1>, tensor<1xi1>
}
// WRONG: now
// - %p, %a, %b
// + %p, %b, %a

// RULE: TOSA's float functions are those of the C library.
func.func @f() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>,
    tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %x = "tosa.const"() <{values = dense<[0.5, 2.25]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r0 = tosa.ceil %x : (tensor<2xf32>) -> tensor<2xf32>
  %r1 = tosa.floor %x : (tensor<2xf32>) -> tensor<2xf32>
  %r2 = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  %r3 = tosa.log %x : (tensor<2xf32>) -> tensor<2xf32>
  %r4 = tosa.rsqrt %x : (tensor<2xf32>) -> tensor<2xf32>
  %r5 = tosa.sin %x : (tensor<2xf32>) -> tensor<2xf32>
  %r6 = tosa.cos %x : (tensor<2xf32>) -> tensor<2xf32>
  %r7 = tosa.tanh %x : (tensor<2xf32>) -> tensor<2xf32>
  %r8 = tosa.erf %x : (tensor<2xf32>) -> tensor<2xf32>
  %r9 = tosa.sigmoid %x : (tensor<2xf32>) -> tensor<2xf32>
  %r10 = tosa.reciprocal %x : (tensor<2xf32>) -> tensor<2xf32>
  %r11 = tosa.pow %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>,
    tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>,
    tensor<2xf32>, tensor<2xf32>
}
// TESTED: roundings
func.func @f() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>,
    tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %r0 = arith.constant dense<[1.0000000e+00, 3.0000000e+00]> : tensor<2xf32>
  %r1 = arith.constant dense<[0.0000000e+00, 2.0000000e+00]> : tensor<2xf32>
  %r2 = arith.constant dense<[1.6487213e+00, 9.4877358e+00]> : tensor<2xf32>
  %r3 = arith.constant dense<[-6.9314718e-01, 8.1093022e-01]> : tensor<2xf32>
  %r4 = arith.constant dense<[1.4142136e+00, 6.6666667e-01]> : tensor<2xf32>
  %r5 = arith.constant dense<[4.7942554e-01, 7.7807320e-01]> : tensor<2xf32>
  %r6 = arith.constant dense<[8.7758256e-01, -6.2817362e-01]> : tensor<2xf32>
  %r7 = arith.constant dense<[4.6211716e-01, 9.7802611e-01]> : tensor<2xf32>
  %r8 = arith.constant dense<[5.2049988e-01, 9.9853728e-01]> : tensor<2xf32>
  %r9 = arith.constant dense<[6.2245933e-01, 9.0465054e-01]> : tensor<2xf32>
  %r10 = arith.constant dense<[2.0, 0.444444444]> : tensor<2xf32>
  %r11 = arith.constant dense<[7.0710678e-01, 6.2002709e+00]> : tensor<2xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>,
    tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>,
    tensor<2xf32>, tensor<2xf32>
}
// WRONG: now
// - tosa.sin
// + tosa.cos

// RULE: A cast rounds to even and saturates, and nan_mode says whether a NaN wins.
func.func @f() -> (tensor<4xi8>, tensor<1xf32>, tensor<1xf32>, tensor<i32>, tensor<i32>, tensor<1xf32>) {
  %x = "tosa.const"() <{values = dense<[2.5, -3.5, 300.0, -1.0e9]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %n = "tosa.const"() <{values = dense<[1.0, 0x7fc00000]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r0 = tosa.cast %x : (tensor<4xf32>) -> tensor<4xi8>
  %r1 = tosa.reduce_max %n {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<1xf32>
  %r2 = tosa.reduce_min %n {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  %r3 = tosa.argmax %n {axis = 0 : i32} : (tensor<2xf32>) -> tensor<i32>
  %r4 = tosa.argmax %x {axis = 0 : i32} : (tensor<4xf32>) -> tensor<i32>
  %r5 = tosa.reduce_product %x {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5 : tensor<4xi8>, tensor<1xf32>, tensor<1xf32>, tensor<i32>, tensor<i32>,
    tensor<1xf32>
}
// PROVED:
func.func @f() -> (tensor<4xi8>, tensor<1xf32>, tensor<1xf32>, tensor<i32>, tensor<i32>, tensor<1xf32>) {
  %r0 = arith.constant dense<[2, -4, 127, -128]> : tensor<4xi8>
  %r1 = arith.constant dense<1.0> : tensor<1xf32>
  %r2 = arith.constant dense<0x7fc00000> : tensor<1xf32>
  %r3 = arith.constant dense<1> : tensor<i32>
  %r4 = arith.constant dense<2> : tensor<i32>
  %r5 = arith.constant dense<2.625e12> : tensor<1xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5 : tensor<4xi8>, tensor<1xf32>, tensor<1xf32>, tensor<i32>, tensor<i32>,
    tensor<1xf32>
}
// WRONG: now
// - nan_mode = IGNORE
// + nan_mode = PROPAGATE

// RULE: A rescaling takes off one zero point, rounds half up, adds the other and saturates.
func.func @f() -> (tensor<4xi8>, tensor<2xi32>, tensor<2xi8>) {
  %x = "tosa.const"() <{values = dense<[-128, 4, 6, 127]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %m = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<31> : tensor<1xi8>}> : () -> tensor<1xi8>
  %from = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %to = "tosa.const"() <{values = dense<100> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v = "tosa.const"() <{values = dense<[5, -5]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %ms = "tosa.const"() <{values = dense<1073741824> : tensor<2xi32>}> : () -> tensor<2xi32>
  %ss = "tosa.const"() <{values = dense<31> : tensor<2xi8>}> : () -> tensor<2xi8>
  %small = "tosa.const"() <{values = dense<[-128, 1]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %t = "tosa.const"() <{values = dense<"0x000306090C0F1215181B1E2124272A2D303336393C3F4245484B4E5154575A5D606366696C6F7275787B7E8184878A8D909396999C9FA2A5A8ABAEB1B4B7BABDC0C3C6C9CCCFD2D5D8DBDEE1E4E7EAEDF0F3F6F9FCFF0205080B0E1114171A1D202326292C2F3235383B3E4144474A4D505356595C5F6265686B6E7174777A7D808386898C8F9295989B9EA1A4A7AAADB0B3B6B9BCBFC2C5C8CBCED1D4D7DADDE0E3E6E9ECEFF2F5F8FBFE0104070A0D101316191C1F2225282B2E3134373A3D404346494C4F5255585B5E6164676A6D707376797C7F8285888B8E9194979A9DA0A3A6A9ACAFB2B5B8BBBEC1C4C7CACDD0D3D6D9DCDFE2E5E8EBEEF1F4F7FAFD"> : tensor<256xi8>}> : () -> tensor<256xi8>
  %r0 = tosa.rescale %x, %m, %s, %from, %to {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  %r1 = tosa.apply_scale %v, %ms, %ss {rounding_mode = SINGLE_ROUND} : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>) -> tensor<2xi32>
  %r2 = tosa.table %small, %t : (tensor<2xi8>, tensor<256xi8>) -> tensor<2xi8>
  return %r0, %r1, %r2 : tensor<4xi8>, tensor<2xi32>, tensor<2xi8>
}
// PROVED:
func.func @f() -> (tensor<4xi8>, tensor<2xi32>, tensor<2xi8>) {
  %r0 = arith.constant dense<[36, 102, 103, 127]> : tensor<4xi8>
  %r1 = arith.constant dense<[3, -2]> : tensor<2xi32>
  %r2 = arith.constant dense<[0, -125]> : tensor<2xi8>
  return %r0, %r1, %r2 : tensor<4xi8>, tensor<2xi32>, tensor<2xi8>
}
// WRONG: now
// - %from, %to
// + %to, %from

// RULE: TOSA's layout ops move elements as they say.
func.func @f() -> (tensor<2x4xi32>, tensor<3x2xi32>, tensor<1x2xi32>, tensor<2x6xi32>, tensor<3x2xi32>, tensor<2x3xi32>,
    tensor<4x3xi32>, tensor<1x2x1xi32>, tensor<1x3x1xi32>, tensor<2x1xi32>) {
  %m = "tosa.const"() <{values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %nine = "tosa.const"() <{values = dense<9> : tensor<1xi32>}> : () -> tensor<1xi32>
  %pads = tosa.const_shape {values = dense<[0, 0, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %flat = tosa.const_shape {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %start = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %times = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v = "tosa.const"() <{values = dense<[[[7], [8], [9]]]> : tensor<1x3x1xi32>}> : () -> tensor<1x3x1xi32>
  %at = "tosa.const"() <{values = dense<[[2, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %w = "tosa.const"() <{values = dense<[[[1], [2]]]> : tensor<1x2x1xi32>}> : () -> tensor<1x2x1xi32>
  %r0 = tosa.pad %m, %pads, %nine : (tensor<2x3xi32>, !tosa.shape<4>, tensor<1xi32>) -> tensor<2x4xi32>
  %r1 = tosa.reshape %m, %flat : (tensor<2x3xi32>, !tosa.shape<2>) -> tensor<3x2xi32>
  %r2 = tosa.slice %m, %start, %size : (tensor<2x3xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xi32>
  %r3 = tosa.tile %m, %times : (tensor<2x3xi32>, !tosa.shape<2>) -> tensor<2x6xi32>
  %r4 = tosa.transpose %m {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %r5 = tosa.reverse %m {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %r6 = tosa.concat %m, %m {axis = 0 : i32} : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<4x3xi32>
  %r7 = tosa.gather %v, %at : (tensor<1x3x1xi32>, tensor<1x2xi32>) -> tensor<1x2x1xi32>
  %r8 = tosa.scatter %v, %at, %w : (tensor<1x3x1xi32>, tensor<1x2xi32>, tensor<1x2x1xi32>) -> tensor<1x3x1xi32>
  %r9 = tosa.reduce_sum %m {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : tensor<2x4xi32>, tensor<3x2xi32>, tensor<1x2xi32>,
    tensor<2x6xi32>, tensor<3x2xi32>, tensor<2x3xi32>, tensor<4x3xi32>, tensor<1x2x1xi32>, tensor<1x3x1xi32>,
    tensor<2x1xi32>
}
// PROVED:
func.func @f() -> (tensor<2x4xi32>, tensor<3x2xi32>, tensor<1x2xi32>, tensor<2x6xi32>, tensor<3x2xi32>, tensor<2x3xi32>,
    tensor<4x3xi32>, tensor<1x2x1xi32>, tensor<1x3x1xi32>, tensor<2x1xi32>) {
  %r0 = arith.constant dense<[[9, 1, 2, 3], [9, 4, 5, 6]]> : tensor<2x4xi32>
  %r1 = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %r2 = arith.constant dense<[[5, 6]]> : tensor<1x2xi32>
  %r3 = arith.constant dense<[[1, 2, 3, 1, 2, 3], [4, 5, 6, 4, 5, 6]]> : tensor<2x6xi32>
  %r4 = arith.constant dense<[[1, 4], [2, 5], [3, 6]]> : tensor<3x2xi32>
  %r5 = arith.constant dense<[[3, 2, 1], [6, 5, 4]]> : tensor<2x3xi32>
  %r6 = arith.constant dense<[[1, 2, 3], [4, 5, 6], [1, 2, 3], [4, 5, 6]]> : tensor<4x3xi32>
  %r7 = arith.constant dense<[[[9], [7]]]> : tensor<1x2x1xi32>
  %r8 = arith.constant dense<[[[2], [8], [1]]]> : tensor<1x3x1xi32>
  %r9 = arith.constant dense<[[6], [15]]> : tensor<2x1xi32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9 : tensor<2x4xi32>, tensor<3x2xi32>, tensor<1x2xi32>,
    tensor<2x6xi32>, tensor<3x2xi32>, tensor<2x3xi32>, tensor<4x3xi32>, tensor<1x2x1xi32>, tensor<1x3x1xi32>,
    tensor<2x1xi32>
}
// WRONG: now
// - tosa.reverse %m {axis = 1
// + tosa.reverse %m {axis = 0

// RULE: A convolution takes off the zero points, and its padding adds nothing.
func.func @f() -> (tensor<1x1x3x1xi32>, tensor<1x1x3x1xi32>, tensor<1x1x4x1xi32>, tensor<1x1x1x1x1xi32>,
    tensor<1x1x1xi32>, tensor<1x1x3x1xi8>, tensor<1x1x3x1xi8>, tensor<1x1x5x1xi32>) {
  %x = "tosa.const"() <{values = dense<[[[[2], [4], [7]]]]> : tensor<1x1x3x1xi8>}> : () -> tensor<1x1x3x1xi8>
  %k = "tosa.const"() <{values = dense<[[[[1], [10]]]]> : tensor<1x1x2x1xi8>}> : () -> tensor<1x1x2x1xi8>
  %depth = "tosa.const"() <{values = dense<[[[[1]], [[10]]]]> : tensor<1x2x1x1xi8>}> : () -> tensor<1x2x1x1xi8>
  %bias = "tosa.const"() <{values = dense<100> : tensor<1xi32>}> : () -> tensor<1xi32>
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %cube = "tosa.const"() <{values = dense<3> : tensor<1x1x1x1x1xi8>}> : () -> tensor<1x1x1x1x1xi8>
  %a = "tosa.const"() <{values = dense<[[[2, 4]]]> : tensor<1x1x2xi8>}> : () -> tensor<1x1x2xi8>
  %b = "tosa.const"() <{values = dense<[[[1], [10]]]> : tensor<1x2x1xi8>}> : () -> tensor<1x2x1xi8>
  %scale = tosa.const_shape {values = dense<[1, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.conv2d %x, %k, %bias, %one, %z {stride = array<i64: 1, 1>, acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>} : (tensor<1x1x3x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x3x1xi32>
  %r1 = tosa.depthwise_conv2d %x, %depth, %bias, %one, %z {stride = array<i64: 1, 1>, acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>} : (tensor<1x1x3x1xi8>, tensor<1x2x1x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x3x1xi32>
  %r2 = tosa.transpose_conv2d %x, %k, %bias, %one, %z {stride = array<i64: 1, 1>, acc_type = i32, out_pad = array<i64: 0, 0, 0, 0>} : (tensor<1x1x3x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x4x1xi32>
  %r3 = tosa.conv3d %cube, %cube, %bias, %one, %z {stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, acc_type = i32} : (tensor<1x1x1x1x1xi8>, tensor<1x1x1x1x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x1x1xi32>
  %r4 = tosa.matmul %a, %b, %one, %z : (tensor<1x1x2xi8>, tensor<1x2x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1xi32>
  %r5 = tosa.max_pool2d %x {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 1>} : (tensor<1x1x3x1xi8>) -> tensor<1x1x3x1xi8>
  %r6 = tosa.avg_pool2d %x, %z, %z {kernel = array<i64: 1, 2>, pad = array<i64: 0, 0, 0, 1>, stride = array<i64: 1, 1>, acc_type = i32} : (tensor<1x1x3x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x3x1xi8>
  %r7 = tosa.resize %x, %scale, %none, %none {mode = BILINEAR} : (tensor<1x1x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x5x1xi32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7 : tensor<1x1x3x1xi32>, tensor<1x1x3x1xi32>, tensor<1x1x4x1xi32>,
    tensor<1x1x1x1x1xi32>, tensor<1x1x1xi32>, tensor<1x1x3x1xi8>, tensor<1x1x3x1xi8>, tensor<1x1x5x1xi32>
}
// PROVED:
func.func @f() -> (tensor<1x1x3x1xi32>, tensor<1x1x3x1xi32>, tensor<1x1x4x1xi32>, tensor<1x1x1x1x1xi32>,
    tensor<1x1x1xi32>, tensor<1x1x3x1xi8>, tensor<1x1x3x1xi8>, tensor<1x1x5x1xi32>) {
  %r0 = arith.constant dense<[[[[110], [131], [163]]]]> : tensor<1x1x3x1xi32>
  %r1 = arith.constant dense<[[[[110], [131], [163]]]]> : tensor<1x1x3x1xi32>
  %r2 = arith.constant dense<[[[[101], [113], [136], [160]]]]> : tensor<1x1x4x1xi32>
  %r3 = arith.constant dense<106> : tensor<1x1x1x1x1xi32>
  %r4 = arith.constant dense<31> : tensor<1x1x1xi32>
  %r5 = arith.constant dense<[[[[4], [7], [7]]]]> : tensor<1x1x3x1xi8>
  %r6 = arith.constant dense<[[[[3], [6], [7]]]]> : tensor<1x1x3x1xi8>
  %r7 = arith.constant dense<[[[[4], [6], [8], [11], [14]]]]> : tensor<1x1x5x1xi32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7 : tensor<1x1x3x1xi32>, tensor<1x1x3x1xi32>, tensor<1x1x4x1xi32>,
    tensor<1x1x1x1x1xi32>, tensor<1x1x1xi32>, tensor<1x1x3x1xi8>, tensor<1x1x3x1xi8>, tensor<1x1x5x1xi32>
}
// WRONG: now
// - %x, %k, %bias, %one, %z
// + %x, %k, %bias, %z, %one

// RULE: A sum of 32 bits that overflows is unpredictable.
func.func @f(%x: tensor<i32>, %y: tensor<i32>) -> tensor<i1> {
  %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %more = tosa.add %x, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %r = tosa.greater %more, %x : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %r : tensor<i1>
}
// PROVED:
// - tosa.greater %more, %x
// + tosa.equal %x, %x
// WRONG: now returns [poison]
// - tosa.greater %more, %x
// + tosa.equal %twice, %twice
// - %more =
// + %twice = tosa.add %y, %y : (tensor<i32>, tensor<i32>) -> tensor<i32>
// + %more =

// RULE: TOSA's conditions and loops go by tensors of one truth value.
func.func @f(%c: tensor<i1>) -> tensor<i32> {
  %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %nine = "tosa.const"() <{values = dense<9> : tensor<i32>}> : () -> tensor<i32>
  %power = tosa.while_loop (%x = %one) : (tensor<i32>) -> tensor<i32> {
    %small = tosa.greater %nine, %x : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %small : tensor<i1>
  } do {
  ^bb0(%x: tensor<i32>):
    %twice = tosa.add %x, %x : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %twice : tensor<i32>
  }
  %r = tosa.cond_if %c : tensor<i1> -> tensor<i32> {
    tosa.yield %power : tensor<i32>
  } else {
    tosa.yield %one : tensor<i32>
  }
  return %r : tensor<i32>
}
// PROVED:
// - dense<9>
// + dense<16>
// WRONG: returned [16], and now returns [32]
// - dense<9>
// + dense<17>

// RULE: The padding of a convolution may be left out or be zeros, which an infinite weight would tell apart.
func.func @f(%x: tensor<1x1x1x1xf32>, %k: tensor<1x1x2x1xf32>) -> tensor<1x1x1x1xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %left = tosa.const_shape {values = dense<[0, 0, 0, 0, 1, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %wide = tosa.pad %x, %left, %z : (tensor<1x1x1x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x1x2x1xf32>
  %zeros = tosa.conv2d %wide, %k, %z, %z, %z {stride = array<i64: 1, 1>, acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  %r = tosa.conv2d %x, %k, %z, %z, %z {stride = array<i64: 1, 1>, acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>} : (tensor<1x1x1x1xf32>, tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}
// TESTED:
// - return %r
// + return %zeros
// WRONG: now returns
// - pad = array<i64: 0, 0, 1, 0>
// + pad = array<i64: 0, 0, 0, 1>
