// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=same-result stock=same-result
//
// Pass: canonicalize
// Pattern: ForOpTensorCastFolder
// Newer: shows
// Cause: The loop takes the static shape of its first value, though its body yields another.
func.func @shrink(%start: tensor<2xi8>, %other: tensor<?xi8>, %laps: index) -> tensor<?xi8> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %first = tensor.cast %start : tensor<2xi8> to tensor<?xi8>
  %r = scf.for %i = %zero to %laps step %one iter_args(%old = %first) -> tensor<?xi8> {
    %longer = tensor.concat dim(0) %old, %other : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
    scf.yield %longer : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}
