plumb_add_part(plumb-recorder MLIR Recorder.cpp)
plumb_add_part(plumb-probe-objects MLIR
  ChangeLog.cpp
  ConversionWatch.cpp
  ErasureWatch.cpp
  Ledger.cpp
  PassWatch.cpp
  PatternWatch.cpp
  Probe.cpp
  ProbeState.cpp
  Proxies.cpp
  RewriteWatch.cpp
  UndoWatch.cpp
  hooks/Canary.cpp
  memory/Veil.cpp
  observers/Checkpoints.cpp
  observers/CoverageMeter.cpp
  observers/Cutter.cpp
  observers/Explainer.cpp
  observers/LineExplainer.cpp
  observers/OriginFinder.cpp
  observers/Profiler.cpp
  observers/StepInspector.cpp
  steps/StepNames.cpp)
plumb_add_part(plumb-memory LLVM memory/PoisonedHeap.cpp memory/Stack.cpp)

plumb_add_part(plumb-hooked-functions MLIR hooks/names/HookedFunctions.cpp)
set(PLUMB_SYMBOLS_DIR "${PROJECT_BINARY_DIR}/generated/symbols" CACHE INTERNAL "")
plumb_name_hooks(plumb-symbols plumb-hooked-functions "${PLUMB_SYMBOLS_DIR}")

# Apart, since linking it takes over some of MLIR's symbols.
plumb_add_part(plumb-hooks MLIR hooks/Drivers.cpp hooks/Lifetimes.cpp hooks/Rewriter.cpp
  hooks/Storage.cpp)
target_link_libraries(plumb-hooks PRIVATE plumb-symbols)
