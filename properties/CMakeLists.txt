plumb_add_part(plumb-properties MLIR
  ConversionWatch.cpp
  DanglingUse.cpp
  Digest.cpp
  Dominance.cpp
  EraseOrder.cpp
  Legality.cpp
  Listener.cpp
  Probe.cpp
  ProbeErasures.cpp
  Recorder.cpp
  Rollback.cpp
  Snapshot.cpp
  Stack.cpp
  ThroughCasts.cpp
  Validity.cpp
  patterns/Authors.cpp
  patterns/Contract.cpp
  patterns/Inventory.cpp
  patterns/LiveErasures.cpp
  patterns/PatternWatch.cpp
  patterns/Proxies.cpp)
# These compare outputs as text, and so the supervisor can run them too.
plumb_add_part(plumb-comparisons LLVM Agreement.cpp)

plumb_add_part(plumb-poisoned-heap LLVM PoisonedHeap.cpp)

# Apart, since linking it takes over some of MLIR's symbols.
plumb_add_part(plumb-interposers MLIR interpose/Drivers.cpp interpose/Rewriter.cpp)
