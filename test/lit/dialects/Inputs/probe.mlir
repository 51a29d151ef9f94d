wire.circuit @probed !wire.ports<> {
  wire.probe clock
  wire.out
}
