plumb_add_part(plumb-in-process MLIR InProcess.cpp)
add_dependencies(plumb-in-process plumb-scenario)
set(PLUMB_IN_PROCESS_PARTS plumb-in-process plumb-generated-case plumb-generators
  ${PLUMB_CHECK_PARTS} CACHE INTERNAL "")
if(NOT PLUMB_ASAN_RUNTIME AND NOT PLUMB_FUZZING_ENGINE)
  return()
endif()

if(PLUMB_FUZZING_ENGINE)
  # OSS-Fuzz brings its own sanitizers and instrumentation, in CXXFLAGS.
  separate_arguments(libfuzzer UNIX_COMMAND "${PLUMB_FUZZING_ENGINE}")
else()
  # Only the engine is instrumented, so only it guides them. The sanitizers'
  # runtime is shared, so that a worker can load this engine too.
  set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr
    -fno-sanitize-recover=all)
  set(runtime -fsanitize=address,undefined -shared-libsan "LINKER:-rpath,${PLUMB_ASAN_DIR}")
  # -fsanitize=fuzzer would load libstdc++ ahead of that runtime, which refuses it.
  set(libfuzzer "${PLUMB_ASAN_DIR}/libclang_rt.fuzzer-${CMAKE_SYSTEM_PROCESSOR}.a")
endif()
set(PLUMB_FUZZER_FLAGS "${sanitizers}" CACHE INTERNAL "")
set(PLUMB_FUZZER_RUNTIME "${runtime}" CACHE INTERNAL "")
set(PLUMB_LIBFUZZER "${libfuzzer}" CACHE INTERNAL "")
plumb_add_engine_variant(plumb-engine-sanitized SHARED "${PROJECT_SOURCE_DIR}/engine"
  ${sanitizers} -UNDEBUG -gline-tables-only)
target_link_options(plumb-engine-sanitized PUBLIC ${runtime})

add_custom_target(plumb-guided)
foreach(mode IN ITEMS On Off)
  string(TOLOWER "plumb-fuzz-rollback-${mode}" name)
  plumb_add_part(${name}-entry LLVM Rollback${mode}.cpp)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${name}-entry ${PLUMB_IN_PROCESS_PARTS}
    plumb-engine-sanitized ${libfuzzer})
  add_dependencies(plumb-guided ${name})
endforeach()

# For scripts/coverage.
plumb_add_engine_variant(plumb-engine-coverage SHARED "${PROJECT_SOURCE_DIR}/engine"
  -O0 -fprofile-instr-generate -fcoverage-mapping)
target_link_options(plumb-engine-coverage PRIVATE -fprofile-instr-generate)
set_target_properties(plumb-engine-coverage PROPERTIES EXCLUDE_FROM_ALL ON)
