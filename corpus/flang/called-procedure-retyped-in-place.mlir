// RUN: fir-opt %s --target-rewrite=target=x86_64-unknown-linux-gnu
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=valid stock=valid
//
// Pass: target-rewrite
// Pattern: none
// Cause: The conversion that gives an indirect callee is retyped in place, although the value has
//   other users.
// Unusual: Flang's front end is not known to write such IR.
func.func @f(%any: () -> (), %big: !fir.type<t{a:!fir.array<8xi64>}>) -> ((!fir.type<t{a:!fir.array<8xi64>}>) -> ()) {
  %callee = fir.convert %any : (() -> ()) -> ((!fir.type<t{a:!fir.array<8xi64>}>) -> ())
  fir.call %callee(%big) : (!fir.type<t{a:!fir.array<8xi64>}>) -> ()
  return %callee : (!fir.type<t{a:!fir.array<8xi64>}>) -> ()
}
