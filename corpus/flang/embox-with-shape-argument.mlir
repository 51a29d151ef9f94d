// RUN: fir-opt %s --cg-rewrite
// REQUIRES: flang
// PLUMB-FORMAT: 1
// PLUMB-EXPECT: plumb=crash,memory stock=crash,memory
//
// Pass: cg-rewrite
// Pattern: EmboxConversion
// Cause: The op that defines the shape is inspected, and a block argument has none.
// Same-as: by-value-argument-from-argument
func.func @f(%a: !fir.ref<!fir.array<?xf32>>, %shape: !fir.shape<1>) -> !fir.box<!fir.array<?xf32>> {
  %b = fir.embox %a(%shape) : (!fir.ref<!fir.array<?xf32>>, !fir.shape<1>) -> !fir.box<!fir.array<?xf32>>
  return %b : !fir.box<!fir.array<?xf32>>
}
