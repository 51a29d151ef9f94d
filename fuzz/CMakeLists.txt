plumb_add_part(plumb-protocol LLVM Protocol.cpp)

# The parsers, apart so that they can be tested and fuzzed alone.
plumb_add_part(plumb-text LLVM
  Files.cpp
  FlagEdits.cpp
  cases/CaseFile.cpp
  cases/RunLine.cpp
  cases/Shell.cpp
  findings/KnownList.cpp
  history/HistoryFile.cpp
  tool/ActionLog.cpp)

plumb_add_part(plumb-generated-case LLVM sources/GeneratedCase.cpp)

plumb_add_part(plumb-edits MLIR
  mutate/BlockMutations.cpp
  mutate/Mutator.cpp
  mutate/OpMutations.cpp
  mutate/TypeChange.cpp
  mutate/TypeMutations.cpp
  shrink/AttributeEdits.cpp
  shrink/BlockEdits.cpp
  shrink/Edits.cpp
  shrink/OpEdits.cpp
  shrink/Shrinker.cpp
  shrink/ValueEdits.cpp)

# The check of one case, with all that it needs.
plumb_add_part(plumb-case-runner MLIR worker/CaseRunner.cpp)
if(PLUMB_HAS_ENGINE)
  plumb_add_part(plumb-scenario-check MLIR worker/scenarios/With.cpp)
  add_dependencies(plumb-scenario-check plumb-scenario)
  set(scenario_parts plumb-oracle plumb-scenario)
else()
  plumb_add_part(plumb-scenario-check MLIR worker/scenarios/Without.cpp)
endif()
set(PLUMB_CHECK_PARTS plumb-case-runner plumb-comparisons plumb-edits plumb-insight
  plumb-interposers plumb-poisoned-heap plumb-properties plumb-protocol
  plumb-scenario-check plumb-steps ${scenario_parts} ${CMAKE_DL_LIBS} CACHE INTERNAL "")

if(PLUMB_HAS_ENGINE)
  plumb_add_part(plumb-in-process MLIR InProcess.cpp)
  add_dependencies(plumb-in-process plumb-scenario)
  set(PLUMB_IN_PROCESS_PARTS plumb-in-process plumb-generated-case plumb-generators
    ${PLUMB_CHECK_PARTS} CACHE INTERNAL "")
  if(PLUMB_ASAN_RUNTIME OR PLUMB_FUZZING_ENGINE)
    add_subdirectory(guided)
  endif()
endif()

# The worker, which is preloaded into an opt tool.
plumb_add_part(plumb-server MLIR worker/Limits.cpp worker/Server.cpp)
plumb_add_part(plumb-worker MLIR worker/WorkerMain.cpp)
plumb_read_symbols(symbols)
set(exports "${PROJECT_BINARY_DIR}/generated/probe.map")
file(CONFIGURE OUTPUT "${exports}" CONTENT "{ global: @symbols@; malloc; free; local: *; };" @ONLY)
plumb_add_preload(plumb-probe "${exports}" plumb-worker plumb-server ${PLUMB_CHECK_PARTS})
# A sanitizer's runtime may stand in front, and must get the probe's own calls too.
target_link_options(plumb-probe PRIVATE
  LINKER:--export-dynamic-symbol=malloc LINKER:--export-dynamic-symbol=free)

# The worker that runs lowered programs.
plumb_add_part(plumb-executor-objects MLIR executor/Executor.cpp)
plumb_add_preload(plumb-executor executor/exports.map plumb-executor-objects
  plumb-interpreter plumb-same-result plumb-server ${PLUMB_CHECK_PARTS})

# The supervisor, which handles only text.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/BuildFacts.h" CONTENT [[
#define PLUMB_VERSION "@PROJECT_VERSION@"
#define PLUMB_MLIR_OPT "@PLUMB_MLIR_OPT@"
#cmakedefine01 PLUMB_HAS_ENGINE
#define PLUMB_CMAKE "@CMAKE_COMMAND@"
#define PLUMB_ASAN_RUNTIME "@PLUMB_ASAN_RUNTIME@"
#define PLUMB_SANITIZER_RUNTIME "@PLUMB_SANITIZER_RUNTIME@"
]] @ONLY)
plumb_add_part(plumb-supervisor LLVM
  Jobs.cpp
  Reducer.cpp
  Supervisor.cpp
  commands/Check.cpp
  commands/Corpus.cpp
  commands/Explain.cpp
  commands/Fuzz.cpp
  commands/FuzzPasses.cpp
  commands/Migrate.cpp
  commands/Nightly.cpp
  commands/NightlyRun.cpp
  commands/Profile.cpp
  commands/Recheck.cpp
  commands/Reduce.cpp
  commands/Selftest.cpp
  commands/Setup.cpp
  commands/Supervise.cpp
  findings/Fault.cpp
  findings/Presentation.cpp
  findings/Tally.cpp
  history/History.cpp
  history/StateFolder.cpp
  report/Html.cpp
  report/JsonReport.cpp
  report/Pages.cpp
  report/Report.cpp
  sources/GuidedSearch.cpp
  sources/MutationSource.cpp
  sources/ProgramSource.cpp
  sources/ScenarioSource.cpp
  tool/BlackBox.cpp
  tool/Death.cpp
  tool/Process.cpp
  tool/Symbolizer.cpp
  tool/Toolbox.cpp
  tool/Worker.cpp)
set(PLUMB_SUPERVISOR_PARTS plumb-supervisor plumb-comparisons plumb-text
  plumb-generated-case plumb-generators plumb-protocol plumb-steps LLVM CACHE INTERNAL "")
