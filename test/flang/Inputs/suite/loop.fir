// RUN: fir-opt %s --cfg-conversion | FileCheck %s
// RUN: tco %s | FileCheck %s
func.func @fill(%to: !fir.ref<!fir.array<10xi32>>, %value: i32) {
  %one = arith.constant 1 : index
  %ten = arith.constant 10 : index
  fir.do_loop %i = %one to %ten step %one {
    %at = fir.coordinate_of %to, %i : (!fir.ref<!fir.array<10xi32>>, index) -> !fir.ref<i32>
    fir.store %value to %at : !fir.ref<i32>
  }
  return
}
