// RUN: wires-opt %s --simplify-wires
// Each op stands once and alone, no two have one type, and there is no constant.

wire.circuit @add !wire.ports<in a : i8, in b : i8, out r : i8> {
^bb0(%a: i8, %b: i8):
  %r = wire.add %a, %b : i8
  wire.out %r : i8
}

wire.circuit @xor !wire.ports<in a : i16, in b : i16, out r : i16> {
^bb0(%a: i16, %b: i16):
  %r = wire.xor %a, %b : i16
  wire.out %r : i16
}

wire.circuit @join !wire.ports<in a : i4, in b : i1, out r : i5> {
^bb0(%a: i4, %b: i1):
  %r = wire.join %a, %b : (i4, i1) -> i5
  wire.out %r : i5
}

wire.circuit @slice !wire.ports<in a : i32, out r : i2> {
^bb0(%a: i32):
  %r = wire.slice %a {lowest = 1 : i32} : (i32) -> i2
  wire.out %r : i2
}
