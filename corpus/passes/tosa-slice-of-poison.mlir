// RUN: mlir-opt %s --canonicalize
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: canonicalize
// Pattern: fold of tosa.slice
// Cause: A poison input is read as an elements attribute.
// Same-as: broadcast-of-poison-shape
func.func @f() -> tensor<2xf32> {
  %p = ub.poison : tensor<5xf32>
  %start = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.slice %p, %start, %size : (tensor<5xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
