// RUN: fir-opt %s --fir-to-llvm-ir=target=x86_64-unknown-linux-gnu
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-REPEATS: 24
// PLUMB-EXPECT: plumb=deterministic stock=deterministic
//
// Pass: fir-to-llvm-ir
// Pattern: ConvertOpConversion
// Cause: The fields of a converted record are extracted in an order that depends on addresses.
func.func @f(%r: !fir.type<a{p:i8,q:i16,r:i32,s:i64,t:f32}>) -> !fir.type<b{p:i8,q:i16,r:i32,s:i64,t:f32}> {
  %same = fir.convert %r : (!fir.type<a{p:i8,q:i16,r:i32,s:i64,t:f32}>) -> !fir.type<b{p:i8,q:i16,r:i32,s:i64,t:f32}>
  return %same : !fir.type<b{p:i8,q:i16,r:i32,s:i64,t:f32}>
}
