// RUN: mlir-opt %s --convert-scf-to-openmp
func.func @loops(%n: index, %m: memref<?x?xi8>, %x: i8) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.forall (%i) = (%zero) to (%n) step (%one) {
    memref.store %x, %m[%i, %i] : memref<?x?xi8>
  }
  scf.parallel (%i) = (%zero) to (%n) step (%one) {
    memref.store %x, %m[%i, %zero] : memref<?x?xi8>
  }
  return
}
