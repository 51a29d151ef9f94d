// RUN: wires-opt %s --simplify-wires

wire.circuit @slices !wire.ports<in a : i8, in b : i4, out r : i2> {
^bb0(%a: i8, %b: i4):
  // In a graph region, a use may stand before its definition.
  %r = wire.slice %j {lowest = 6 : i32} : (i12) -> i2
  %j = wire.join %a, %b : (i8, i4) -> i12
  wire.out %r : i2
}

wire.circuit @scrambled !wire.ports<in a : i8, in b : i8, out r : i8, out s : i8> {
^bb0(%a: i8, %b: i8):
  %c = wire.const 5 : i8
  %s = wire.scramble %b : i8
  %x = wire.xor %a, %c : i8
  %y = wire.xor %x, %c : i8
  %sum = wire.add %y, %c : i8
  %r = wire.xor %sum, %c : i8
  wire.out %r, %s : i8, i8
}

wire.circuit @registers !wire.ports<in a : i8, out r : i8> {
^bb0(%a: i8):
  %zero = wire.const 0 : i8
  %one = wire.const 1 : i8
  %never = wire.delay %zero : i8
  %late = wire.delay %one : i8
  %count = wire.delay %next : i8
  %next = wire.add %count, %late : i8
  %r = wire.add %count, %never : i8
  wire.out %r : i8
}

wire.circuit @summands !wire.ports<in a : i8, in b : i8, in c : i8, out r : i8> {
^bb0(%a: i8, %b: i8, %c: i8):
  %s, %t = wire.compress %a, %b, %c : (i8, i8, i8) -> (i8, i8)
  %r = wire.add %s, %t : i8
  wire.out %r : i8
}
