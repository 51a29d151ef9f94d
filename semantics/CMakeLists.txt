# Debian's libLLVM.so loads Z3 already, so that one it has to be.
find_path(PLUMB_Z3_INCLUDE_DIR z3.h REQUIRED)
find_library(PLUMB_Z3 z3 REQUIRED)
plumb_add_part(plumb-semantics MLIR
  machine/Aliasing.cpp
  machine/Boundary.cpp
  machine/Conflicts.cpp
  machine/CycleWatch.cpp
  machine/Flags.cpp
  machine/Machine.cpp
  machine/Meaning.cpp
  machine/Memory.cpp
  machine/MemoryAddresses.cpp
  machine/MemoryEscapes.cpp
  machine/Parameters.cpp
  machine/Program.cpp
  machine/RunState.cpp
  machine/View.cpp
  ops/Affine.cpp
  ops/Calls.cpp
  ops/Control.cpp
  ops/Floats.cpp
  ops/Globals.cpp
  ops/Integers.cpp
  ops/Latitude.cpp
  ops/LlvmMemory.cpp
  ops/LlvmPointers.cpp
  ops/Meanings.cpp
  ops/MemRef.cpp
  ops/MemRefViews.cpp
  ops/Parallel.cpp
  ops/Values.cpp
  ops/Vector.cpp
  ops/VectorMemory.cpp
  ops/VectorReductions.cpp
  refinement/Caller.cpp
  refinement/Differences.cpp
  refinement/EventComparison.cpp
  refinement/LaneRefinement.cpp
  refinement/Prover.cpp
  refinement/Refinement.cpp
  refinement/Spelling.cpp
  refinement/Tester.cpp
  refinement/Versions.cpp
  values/Cells.cpp
  values/Lane.cpp
  values/Layout.cpp
  values/Solver.cpp
  values/Term.cpp
  world/Inputs.cpp
  world/Narrowing.cpp
  world/Path.cpp
  world/World.cpp)
target_include_directories(plumb-semantics SYSTEM PUBLIC "${PLUMB_Z3_INCLUDE_DIR}")
target_link_libraries(plumb-semantics PUBLIC "${PLUMB_Z3}")
