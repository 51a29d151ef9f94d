// RUN: pair-opt %s --split-input-file --verify-diagnostics --lower-pair

func.func @floats(%p: !pair.of<f32>) -> !pair.of<f32> {
  // expected-error @below {{failed to legalize operation 'pair.double'}}
  %q = pair.double %p : !pair.of<f32>
  return %q : !pair.of<f32>
}

// -----

func.func @sorted(%p: !pair.of<i32>) -> !pair.of<i32> {
  // expected-error @below {{failed to legalize operation 'pair.sort'}}
  %q = pair.sort %p : !pair.of<i32>
  return %q : !pair.of<i32>
}

// -----

func.func @indices(%i: index) {
  // expected-error @below {{failed to legalize operation 'pair.make'}}
  %p = pair.make %i, %i : !pair.of<index>
  return
}
