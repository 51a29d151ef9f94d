# The check of one case, with all that it needs.
plumb_add_part(plumb-case-runner MLIR CaseEditor.cpp CaseRunner.cpp Folder.cpp Parser.cpp Picture.cpp
  Retracer.cpp Slicer.cpp Triggers.cpp)
plumb_add_part(plumb-scenario-check MLIR scenarios/With.cpp)
add_dependencies(plumb-scenario-check plumb-scenario)
set(PLUMB_CHECK_PARTS plumb-case-runner plumb-checkers plumb-edits plumb-findings plumb-hooks
  plumb-memory plumb-probe-objects plumb-protocol plumb-recorder plumb-scenario-check
  plumb-steps plumb-convert-pass plumb-expand-pass plumb-oracle plumb-scenario
  plumb-scenario-edits ${CMAKE_DL_LIBS} CACHE INTERNAL "")

# The worker, which is preloaded into an opt tool or linked with one.
plumb_add_part(plumb-server MLIR Limits.cpp Server.cpp)
target_link_libraries(plumb-server PRIVATE plumb-symbols)
plumb_add_part(plumb-replica MLIR PassInputs.cpp PrivateFiles.cpp
  Replica.cpp Sandbox.cpp)
target_link_libraries(plumb-replica PRIVATE plumb-symbols)
plumb_add_part(plumb-worker MLIR WorkerMain.cpp)
set(probe_parts plumb-worker plumb-replica plumb-server ${PLUMB_CHECK_PARTS})

# The worker that compares results.
if(PLUMB_MLIR_OPT)
  plumb_add_part(plumb-executor-objects MLIR executor/Consultant.cpp executor/Executor.cpp
    executor/Interpreter.cpp executor/OutsideFolders.cpp executor/SingleOps.cpp)
  target_link_libraries(plumb-executor-objects PRIVATE plumb-semantics)
  plumb_add_part(plumb-executor-reading MLIR executor/ForeignText.cpp executor/Reader.cpp)
  set(executor_parts plumb-executor-objects plumb-executor-reading plumb-same-result
    plumb-semantics plumb-server ${PLUMB_CHECK_PARTS})
endif()

if(PLUMB_PRELOADS)
  plumb_add_part(plumb-restart MLIR restart/Restart.cpp)
  target_link_libraries(plumb-restart PRIVATE plumb-symbols)
  plumb_add_preload(plumb-probe "${PLUMB_SYMBOLS_DIR}/plumb-probe.map" plumb-restart ${probe_parts})
endif()
if(PLUMB_PRELOADS AND PLUMB_MLIR_OPT)
  plumb_add_preload(plumb-executor executor/exports.map ${executor_parts})
  set(PLUMB_WORKERS plumb-probe plumb-executor plumb-watch CACHE INTERNAL "")
else()
  # MLIR's own mlir-opt is missing, or cannot be entered. Ours takes its place.
  plumb_add_part(plumb-opt-main MLIR opt/OptMain.cpp)
  target_compile_definitions(plumb-opt-main PRIVATE PLUMB_WHOLE_MLIR=$<BOOL:${PLUMB_MLIR_OPT}>)
  function(plumb_add_opt name)
    add_executable(${name})
    target_link_libraries(${name} PRIVATE plumb-opt-main ${ARGN} MLIR LLVM)
    if(ARGN)
      plumb_wrap_hooks(${name} "${PLUMB_SYMBOLS_DIR}")
    endif()
  endfunction()
  if(PLUMB_PRELOADS)
    plumb_add_opt(plumb-opt)
    set(workers plumb-probe)
  else()
    plumb_add_opt(plumb-opt ${probe_parts})
    if(PLUMB_MLIR_OPT)
      plumb_add_opt(plumb-executor ${executor_parts} plumb-replica)
      set(workers plumb-executor)
    endif()
  endif()
  set(PLUMB_WORKERS plumb-opt plumb-watch ${workers} CACHE INTERNAL "")
endif()

# What a watched command is started with. It loads no other library, and no sanitizer.
add_library(plumb-watch SHARED shim/Shim.cpp)
set_target_properties(plumb-watch PROPERTIES COMPILE_OPTIONS "" SKIP_BUILD_RPATH ON INSTALL_RPATH "")
target_include_directories(plumb-watch PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(plumb-watch PRIVATE "PLUMB_MLIR_LIBRARY=\"${PLUMB_MLIR_LIBRARY}\"")
target_compile_options(plumb-watch PRIVATE ${PLUMB_WARNINGS} -fno-builtin -fno-exceptions
  -fno-sanitize=all)
target_link_options(plumb-watch PRIVATE -fno-sanitize=all -nodefaultlibs LINKER:-z,initfirst
  LINKER:--no-undefined)
target_link_libraries(plumb-watch PRIVATE c)
