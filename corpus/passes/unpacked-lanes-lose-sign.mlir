// RUN: mlir-opt %s --transform-interpreter
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: transform.apply_patterns.vector.rewrite_narrow_types
// Pattern: RewriteExtOfBitCast
// Cause: Narrow lanes are masked out of their bytes, and their sign is not extended.
// Confirmed: mlir-runner shows it.
module attributes {transform.with_named_sequence} {
  func.func @unpack(%v: vector<3xi8>) -> vector<8xi16> {
    %narrow = vector.bitcast %v : vector<3xi8> to vector<8xi3>
    %r = arith.extsi %narrow : vector<8xi3> to vector<8xi16>
    return %r : vector<8xi16>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.rewrite_narrow_types
    } : !transform.any_op
    transform.yield
  }
}
