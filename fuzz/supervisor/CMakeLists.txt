# The supervisor handles only text, and links no MLIR.
if(PLUMB_MLIR_OPT)
  set(mlir_opt "${PLUMB_MLIR_OPT}")
endif()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/BuildFacts.h" CONTENT [[
#define PLUMB_VERSION "@PROJECT_VERSION@"
#define PLUMB_MLIR_OPT "@mlir_opt@"
#cmakedefine01 PLUMB_PRELOADS
#cmakedefine01 PLUMB_HAS_ENGINE
#define PLUMB_CMAKE "@CMAKE_COMMAND@"
#define PLUMB_ASAN_RUNTIME "@PLUMB_ASAN_RUNTIME@"
#define PLUMB_SANITIZER_RUNTIME "@PLUMB_SANITIZER_RUNTIME@"
]] @ONLY)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page.css report/page.js)
file(READ report/page.css page_style)
file(READ report/page.js page_script)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/PageAssets.h" CONTENT [[
inline constexpr const char *pageStyle = R"asset(@page_style@)asset";
inline constexpr const char *pageScript = R"asset(@page_script@)asset";
]] @ONLY)

# The parsers, apart so that they can be tested and fuzzed alone.
plumb_add_part(plumb-text LLVM
  cases/CaseFile.cpp
  cases/CaseQueue.cpp
  cases/Features.cpp
  cases/FileSearch.cpp
  cases/FlagEdits.cpp
  cases/RunLine.cpp
  cases/Shell.cpp
  cases/TestFlags.cpp
  faults/KnownList.cpp
  faults/Triage.cpp
  history/HistoryFile.cpp
  sources/Turns.cpp
  sources/Vocabulary.cpp
  system/Files.cpp
  system/Terminal.cpp
  tool/ActionLog.cpp)

plumb_add_part(plumb-supervisor LLVM
  commands/BugReport.cpp
  commands/Check.cpp
  commands/Compare.cpp
  commands/Corpus.cpp
  commands/Explain.cpp
  commands/Fuzz.cpp
  commands/FuzzPasses.cpp
  commands/Migrate.cpp
  commands/Nightly.cpp
  commands/NightlyRun.cpp
  commands/OutputFolder.cpp
  commands/Profile.cpp
  commands/Recheck.cpp
  commands/Requirements.cpp
  commands/Reduce.cpp
  commands/Mechanical.cpp
  commands/Selftest.cpp
  commands/Setup.cpp
  commands/Supervise.cpp
  commands/Watch.cpp
  faults/BugReport.cpp
  faults/FaultId.cpp
  faults/Presentation.cpp
  faults/RunnerExample.cpp
  faults/Upstream.cpp
  history/History.cpp
  history/StateFolder.cpp
  report/Html.cpp
  report/HtmlFindings.cpp
  report/JsonReport.cpp
  report/Pages.cpp
  report/Report.cpp
  run/Reducer.cpp
  run/Reproducers.cpp
  run/Supervisor.cpp
  run/Tally.cpp
  sources/CommandSource.cpp
  sources/GuidedSearch.cpp
  sources/MutationSource.cpp
  sources/ProgramSource.cpp
  sources/ScenarioSource.cpp
  system/Clock.cpp
  system/Jobs.cpp
  system/Process.cpp
  system/Scratch.cpp
  tool/Approximations.cpp
  tool/BlackBox.cpp
  tool/Confinement.cpp
  tool/Installation.cpp
  tool/LiveCases.cpp
  tool/Outcome.cpp
  tool/PlainRun.cpp
  tool/Postmortem.cpp
  tool/ResultChecker.cpp
  tool/ResultOrigin.cpp
  tool/Retrace.cpp
  tool/Symbolizer.cpp
  tool/Tool.cpp
  tool/Worker.cpp
  tool/WorkerProcess.cpp)
set(PLUMB_SUPERVISOR_PARTS plumb-supervisor plumb-findings plumb-text
  plumb-generated-case plumb-generators plumb-protocol plumb-steps LLVM CACHE INTERNAL "")
