plumb_add_part(plumb-protocol LLVM Protocol.cpp)

plumb_add_part(plumb-generated-case LLVM GeneratedCase.cpp)

# The check of one case, with all that it needs.
plumb_add_part(plumb-case-runner MLIR
  shrink/AttributeEdits.cpp
  shrink/BlockEdits.cpp
  shrink/Edits.cpp
  shrink/OpEdits.cpp
  shrink/Shrinker.cpp
  shrink/ValueEdits.cpp
  worker/CaseRunner.cpp)
add_dependencies(plumb-case-runner plumb-scenario)
set(PLUMB_CHECK_PARTS plumb-case-runner plumb-comparisons plumb-interposers
  plumb-oracle plumb-poisoned-heap plumb-properties plumb-scenario plumb-steps
  ${CMAKE_DL_LIBS} CACHE INTERNAL "")

plumb_add_part(plumb-in-process MLIR InProcess.cpp)
add_dependencies(plumb-in-process plumb-scenario)
set(PLUMB_IN_PROCESS_PARTS plumb-in-process plumb-generated-case plumb-generators
  ${PLUMB_CHECK_PARTS} CACHE INTERNAL "")
if(PLUMB_ASAN_RUNTIME)
  add_subdirectory(guided)
endif()

# The worker, which is preloaded into an opt tool.
plumb_add_part(plumb-server MLIR worker/Limits.cpp worker/Server.cpp)
add_dependencies(plumb-server plumb-scenario)
plumb_add_part(plumb-worker MLIR worker/WorkerMain.cpp)
plumb_add_preload(plumb-probe worker/exports.map
  plumb-worker plumb-server plumb-protocol ${PLUMB_CHECK_PARTS})
# A sanitizer's runtime may stand in front, and must get the probe's own calls too.
target_link_options(plumb-probe PRIVATE
  LINKER:--export-dynamic-symbol=malloc LINKER:--export-dynamic-symbol=free)

# The supervisor, which handles only text.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/BuildFacts.h" CONTENT [[
#define PLUMB_VERSION "@PROJECT_VERSION@"
#define PLUMB_MLIR_OPT "@PLUMB_MLIR_OPT@"
#define PLUMB_CMAKE "@CMAKE_COMMAND@"
#define PLUMB_ASAN_RUNTIME "@PLUMB_ASAN_RUNTIME@"
#define PLUMB_SANITIZER_RUNTIME "@PLUMB_SANITIZER_RUNTIME@"
]] @ONLY)
plumb_add_part(plumb-flag-edits LLVM FlagEdits.cpp)
plumb_add_part(plumb-supervisor LLVM
  CaseFile.cpp
  Death.cpp
  Fault.cpp
  GuidedSearch.cpp
  Jobs.cpp
  KnownList.cpp
  Reducer.cpp
  Report.cpp
  RunLine.cpp
  ScenarioSource.cpp
  Supervisor.cpp
  Tally.cpp
  Toolbox.cpp
  Worker.cpp
  commands/Commands.cpp
  commands/Reduce.cpp
  commands/Selftest.cpp
  commands/Setup.cpp)
set(PLUMB_SUPERVISOR_PARTS plumb-supervisor plumb-comparisons plumb-flag-edits
  plumb-generated-case plumb-generators plumb-protocol plumb-steps LLVM CACHE INTERNAL "")
