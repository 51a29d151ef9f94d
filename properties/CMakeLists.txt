plumb_add_part(plumb-properties MLIR
  DanglingUse.cpp
  Dominance.cpp
  EraseOrder.cpp
  Probe.cpp
  Recorder.cpp
  Validity.cpp)

# Apart, since linking it takes over some of MLIR's symbols.
plumb_add_part(plumb-interposers MLIR Interposers.cpp)
