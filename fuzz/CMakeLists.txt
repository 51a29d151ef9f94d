plumb_add_part(plumb-protocol LLVM Protocol.cpp)

# The worker, which is preloaded into an opt tool.
plumb_add_part(plumb-worker MLIR
  worker/CaseRunner.cpp
  worker/Limits.cpp
  worker/WorkerMain.cpp)
add_dependencies(plumb-worker plumb-scenario)
plumb_add_preload(plumb-probe worker/exports.map
  plumb-worker plumb-protocol plumb-interposers plumb-properties plumb-scenario
  plumb-steps ${CMAKE_DL_LIBS})

# The supervisor, which handles only text.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/BuildFacts.h" CONTENT [[
#define PLUMB_VERSION "@PROJECT_VERSION@"
#define PLUMB_MLIR_OPT "@PLUMB_MLIR_OPT@"
#define PLUMB_SANITIZER_RUNTIME "@PLUMB_SANITIZER_RUNTIME@"
]] @ONLY)
plumb_add_part(plumb-supervisor LLVM
  CaseFile.cpp
  Commands.cpp
  Death.cpp
  Fault.cpp
  KnownList.cpp
  Report.cpp
  RunLine.cpp
  ScenarioSource.cpp
  Supervisor.cpp
  Toolbox.cpp
  Worker.cpp)
