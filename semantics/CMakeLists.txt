# Debian's libLLVM.so loads Z3 already, so that one it has to be.
find_path(PLUMB_Z3_INCLUDE_DIR z3.h REQUIRED)
find_library(PLUMB_Z3 z3 REQUIRED)
plumb_add_part(plumb-semantics MLIR
  machine/Buffer.cpp
  machine/Flags.cpp
  machine/Machine.cpp
  machine/Program.cpp
  machine/View.cpp
  ops/Affine.cpp
  ops/Control.cpp
  ops/Floats.cpp
  ops/Integers.cpp
  ops/Llvm.cpp
  ops/Meanings.cpp
  ops/MemRef.cpp
  ops/Values.cpp
  ops/Vector.cpp
  ops/VectorMemory.cpp
  ops/VectorReductions.cpp
  refinement/Differences.cpp
  refinement/Inputs.cpp
  refinement/Refinement.cpp
  refinement/Run.cpp
  values/Layout.cpp
  values/Solver.cpp
  values/Term.cpp)
target_include_directories(plumb-semantics SYSTEM PUBLIC "${PLUMB_Z3_INCLUDE_DIR}")
target_link_libraries(plumb-semantics PUBLIC "${PLUMB_Z3}")
