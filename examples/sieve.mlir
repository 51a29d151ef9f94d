// Counts the primes below 100 with the sieve of Eratosthenes.
//
// RUN: mlir-opt %s --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | mlir-runner -e main -entry-point-result=i32 | FileCheck %s
// CHECK: 25

func.func @strike_multiples(%composite: memref<?xi1>, %prime: index) {
  %zero = arith.constant 0 : index
  %true = arith.constant true
  %size = memref.dim %composite, %zero : memref<?xi1>
  %square = arith.muli %prime, %prime : index
  %end = scf.while (%multiple = %square) : (index) -> index {
    %inside = arith.cmpi ult, %multiple, %size : index
    scf.condition(%inside) %multiple : index
  } do {
  ^body(%multiple: index):
    memref.store %true, %composite[%multiple] : memref<?xi1>
    %next = arith.addi %multiple, %prime : index
    scf.yield %next : index
  }
  return
}

func.func @count_primes(%limit: index) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %false = arith.constant false
  %none = arith.constant 0 : i32
  %unit = arith.constant 1 : i32

  %composite = memref.alloc(%limit) : memref<?xi1>
  scf.for %i = %zero to %limit step %one {
    memref.store %false, %composite[%i] : memref<?xi1>
  }
  %count = scf.for %i = %two to %limit step %one iter_args(%found = %none) -> i32 {
    %struck = memref.load %composite[%i] : memref<?xi1>
    %next = scf.if %struck -> i32 {
      scf.yield %found : i32
    } else {
      func.call @strike_multiples(%composite, %i) : (memref<?xi1>, index) -> ()
      %more = arith.addi %found, %unit : i32
      scf.yield %more : i32
    }
    scf.yield %next : i32
  }
  memref.dealloc %composite : memref<?xi1>
  return %count : i32
}

func.func @main() -> i32 {
  %limit = arith.constant 100 : index
  %count = call @count_primes(%limit) : (index) -> i32
  return %count : i32
}
