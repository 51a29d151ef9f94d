// RUN: mlir-opt %s --transform-interpreter
// PLUMB-FORMAT: 1
// PLUMB-SAME-RESULT: on
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: transform.apply_patterns.vector.rewrite_narrow_types
// Pattern: RewriteBitCastOfTruncI
// Cause: Each lane is shifted into place in the source's element type, by amounts that may exceed
//   its width, which gives poison.
module attributes {transform.with_named_sequence} {
  func.func @pack(%v: vector<8xi8>) -> vector<1xi32> {
    %nibbles = arith.trunci %v : vector<8xi8> to vector<8xi4>
    %r = vector.bitcast %nibbles : vector<8xi4> to vector<1xi32>
    return %r : vector<1xi32>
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
