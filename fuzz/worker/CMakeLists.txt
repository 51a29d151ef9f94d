# The check of one case, with all that it needs.
plumb_add_part(plumb-case-runner MLIR CaseEditor.cpp CaseRunner.cpp Parser.cpp Picture.cpp
  Retracer.cpp)
if(PLUMB_HAS_ENGINE)
  plumb_add_part(plumb-scenario-check MLIR scenarios/With.cpp)
  add_dependencies(plumb-scenario-check plumb-scenario)
  set(scenario_parts plumb-expand-pass plumb-oracle plumb-scenario plumb-scenario-edits)
else()
  plumb_add_part(plumb-scenario-check MLIR scenarios/Without.cpp)
endif()
set(PLUMB_CHECK_PARTS plumb-case-runner plumb-checkers plumb-edits plumb-findings plumb-hooks
  plumb-memory plumb-probe-objects plumb-protocol plumb-recorder plumb-scenario-check
  plumb-steps ${scenario_parts} ${CMAKE_DL_LIBS} CACHE INTERNAL "")

# The worker, which is preloaded into an opt tool.
plumb_add_part(plumb-server MLIR Limits.cpp Server.cpp)
target_link_libraries(plumb-server PRIVATE plumb-symbols)
plumb_add_part(plumb-worker MLIR PassInputs.cpp Replica.cpp Sandbox.cpp WorkerMain.cpp)
target_link_libraries(plumb-worker PRIVATE plumb-symbols)
plumb_add_preload(plumb-probe "${PLUMB_SYMBOLS_DIR}/plumb-probe.map"
  plumb-worker plumb-server ${PLUMB_CHECK_PARTS})

# The worker that compares results.
plumb_add_part(plumb-executor-objects MLIR executor/Executor.cpp)
plumb_add_preload(plumb-executor executor/exports.map plumb-executor-objects
  plumb-same-result plumb-semantics plumb-server ${PLUMB_CHECK_PARTS})

# What a watched command is started with. It loads no other library, and no sanitizer.
add_library(plumb-watch SHARED shim/Shim.cpp)
target_include_directories(plumb-watch PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(plumb-watch PRIVATE "PLUMB_MLIR_LIBRARY=\"${PLUMB_MLIR_LIBRARY}\"")
target_compile_options(plumb-watch PRIVATE ${PLUMB_WARNINGS} -fno-exceptions -fno-sanitize=all)
target_link_options(plumb-watch PRIVATE -fno-sanitize=all -nodefaultlibs LINKER:-z,initfirst)
target_link_libraries(plumb-watch PRIVATE c)
set_target_properties(plumb-watch PROPERTIES SKIP_BUILD_RPATH ON INSTALL_RPATH "")
