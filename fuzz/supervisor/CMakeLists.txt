# The supervisor handles only text, and links no MLIR.
if(PLUMB_MLIR_OPT)
  set(mlir_opt "${PLUMB_MLIR_OPT}")
endif()
set(facts "${PROJECT_BINARY_DIR}/generated/BuildFacts.cpp")
file(CONFIGURE OUTPUT "${facts}" CONTENT [[
#include "fuzz/supervisor/system/BuildFacts.h"
constinit const plumb::BuildFacts plumb::buildFacts{"@PROJECT_VERSION@", "@CMAKE_COMMAND@",
  "@mlir_opt@", "@PLUMB_ASAN_RUNTIME@", "@PLUMB_SANITIZER_RUNTIME@",
  @PLUMB_PRELOADS@ != 0, @PLUMB_HAS_ENGINE@ != 0};
]] @ONLY)
plumb_add_part(plumb-build-facts LLVM -O0 "${facts}")
set_target_properties(plumb-build-facts PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page.css report/page.js)
file(READ report/page.css page_style)
file(READ report/page.js page_script)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/PageAssets.h" CONTENT [[
inline constexpr const char *pageStyle = R"asset(@page_style@)asset";
inline constexpr const char *pageScript = R"asset(@page_script@)asset";
]] @ONLY)

# The parsers, apart so that they can be tested and fuzzed alone.
plumb_add_part(plumb-text LLVM -O1 cases/*.cpp dumps/*.cpp
  faults/FaultId.cpp faults/KnownList.cpp
  faults/Migrations.cpp faults/Triage.cpp history/HistoryFile.cpp sources/Turns.cpp
  sources/Vocabulary.cpp system/Files.cpp system/Terminal.cpp tool/ActionLog.cpp)
# The first two run for each case, and the others once.
plumb_add_part(plumb-backends LLVM -O1 system/*.cpp tool/*.cpp)
plumb_add_part(plumb-supervisor LLVM -O1 run/*.cpp sources/*.cpp)
plumb_add_part(plumb-reports LLVM -O0 faults/*.cpp history/*.cpp report/*.cpp)
plumb_add_part(plumb-commands LLVM -O0 commands/*.cpp)
# Of each inline function the linker takes the first copy, so the optimized parts come first.
set(PLUMB_SUPERVISOR_PARTS plumb-generated-case plumb-generators plumb-protocol plumb-steps
  plumb-findings plumb-backends plumb-supervisor plumb-text
  plumb-build-facts plumb-commands plumb-reports LLVM CACHE INTERNAL "")
