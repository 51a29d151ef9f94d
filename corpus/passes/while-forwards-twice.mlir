// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=contract,same-result stock=contract,same-result
//
// Pass: canonicalize
// Pattern: WhileMoveIfDown
// Newer: shows
// Cause: A result that the condition passes twice is sunk into the body only once.
// Uncounted: The checkers show it on this case, but the fuzzer did not find it by itself.
// Upstream: https://github.com/llvm/llvm-project/issues/219456
// Confirmed: mlir-runner shows it.
func.func @grow(%start: i32) -> i32 {
  %limit = arith.constant 50 : i32
  %three = arith.constant 3 : i32
  %out:2 = scf.while (%x = %start) : (i32) -> (i32, i32) {
    %go = arith.cmpi slt, %x, %limit : i32
    %y = scf.if %go -> i32 {
      %t = arith.muli %x, %three : i32
      scf.yield %t : i32
    } else {
      scf.yield %x : i32
    }
    scf.condition(%go) %y, %y : i32, i32
  } do {
  ^bb0(%p: i32, %q: i32):
    %s = arith.addi %p, %q : i32
    scf.yield %s : i32
  }
  return %out#0 : i32
}
