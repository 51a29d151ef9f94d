# plumb_add_harness(TARGET [FUZZ LIBRARY...] [PASS_FLAGS FLAGS])
#
# Links the harness into a tool that holds MLIR's static libraries. The harness
# is compiled with that tool's flags and against its MLIR, so this file needs nothing
# else of mlir-plumb's build.
#
# FUZZ also builds TARGET-fuzzer, for libFuzzer, with the tool's own sources and those
# of the LIBRARY targets instrumented. It runs FLAGS unless it is given others.

cmake_policy(VERSION 3.25)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH plumb_root)
set(PLUMB_HARNESS_ROOT "${plumb_root}" CACHE INTERNAL "")

# plumb_name_hooks(NAME OBJECTS FOLDER): runs name-hooks.sh on that object library. What
# links the target NAME finds PlumbSymbols.h.
function(plumb_name_hooks name objects folder)
  set(script "${PLUMB_HARNESS_ROOT}/cmake/name-hooks.sh")
  set(outputs "${folder}/PlumbSymbols.h" "${folder}/plumb-wrap.rsp" "${folder}/plumb-probe.map")
  target_compile_options(${objects} PRIVATE -fno-lto)
  add_custom_command(OUTPUT ${outputs}
    COMMAND "${CMAKE_COMMAND}" -E env "NM=${CMAKE_NM}" sh "${script}"
      "$<TARGET_OBJECTS:${objects}>" "${folder}"
    DEPENDS "${script}" ${objects} "$<TARGET_OBJECTS:${objects}>" VERBATIM)
  add_custom_target(${name}-files DEPENDS ${outputs})
  add_library(${name} INTERFACE)
  target_include_directories(${name} INTERFACE "${folder}")
  add_dependencies(${name} ${name}-files)
endfunction()

# plumb_wrap_hooks(TOOL FOLDER): links it with the flags that were written into that folder.
function(plumb_wrap_hooks tool symbols)
  # Only lld also wraps the calls within the object that defines a symbol.
  find_program(PLUMB_LLD ld.lld HINTS "${LLVM_TOOLS_BINARY_DIR}" REQUIRED)
  cmake_path(GET PLUMB_LLD PARENT_PATH lld_folder)
  target_link_options(${tool} PRIVATE "-B${lld_folder}" -fuse-ld=lld "@${symbols}/plumb-wrap.rsp")
endfunction()

# plumb_compile_like(NAME MODEL SOURCES...): objects that are compiled as MODEL's are.
function(plumb_compile_like name model)
  add_library(${name} OBJECT ${ARGN})
  foreach(property COMPILE_FLAGS CXX_VISIBILITY_PRESET POSITION_INDEPENDENT_CODE)
    get_target_property(value ${model} ${property})
    if(value)
      set_target_properties(${name} PROPERTIES ${property} "${value}")
    endif()
  endforeach()
  target_include_directories(${name} SYSTEM PRIVATE
    $<TARGET_PROPERTY:${model},INCLUDE_DIRECTORIES>)
  target_compile_definitions(${name} PRIVATE $<TARGET_PROPERTY:${model},COMPILE_DEFINITIONS>)
  target_compile_options(${name} PRIVATE $<TARGET_PROPERTY:${model},COMPILE_OPTIONS> -w)
endfunction()

function(plumb_compile_harness name model)
  plumb_compile_like(${name} ${model} ${ARGN})
  target_include_directories(${name} BEFORE PRIVATE "${PLUMB_HARNESS_ROOT}")
  target_compile_definitions(${name} PRIVATE PLUMB_LINKED)
  target_compile_options(${name} PRIVATE -std=c++20 -O1 -g0)
endfunction()

# The instrumented objects go before the libraries in the link, and so take their place.
function(plumb_add_instrumented fuzzer library)
  set(model ${library})
  # MLIR's add_mlir_library keeps the sources apart.
  if(TARGET obj.${library})
    set(model obj.${library})
  endif()
  get_target_property(sources ${model} SOURCES)
  get_target_property(folder ${model} SOURCE_DIR)
  list(FILTER sources INCLUDE REGEX "\\.(cpp|cc|cxx)$")
  list(TRANSFORM sources PREPEND "${folder}/" REGEX "^[^/]")
  if(sources)
    set(copy ${fuzzer}-${library})
    plumb_compile_like(${copy} ${model} ${sources})
    set_target_properties(${copy} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_compile_options(${copy} PRIVATE -fsanitize=fuzzer-no-link)
    # For the files that it generates.
    add_dependencies(${copy} ${library})
    target_sources(${fuzzer} PRIVATE $<TARGET_OBJECTS:${copy}>)
  endif()
endfunction()

function(plumb_add_fuzzer tool harness flags)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    message(STATUS "${tool}-fuzzer needs Clang, and is left out")
    return()
  endif()
  set(fuzzer ${tool}-fuzzer)
  plumb_compile_harness(${fuzzer}-main ${tool} "${PLUMB_HARNESS_ROOT}/fuzz/libfuzzer/ToolFuzzer.cpp")
  target_compile_definitions(${fuzzer}-main PRIVATE "PLUMB_PASS_FLAGS=\"${flags}\"")
  add_executable(${fuzzer} $<TARGET_OBJECTS:${harness}> $<TARGET_OBJECTS:${fuzzer}-main>)
  foreach(library ${tool} ${ARGN})
    plumb_add_instrumented(${fuzzer} ${library})
  endforeach()
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}"
    -print-file-name=libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
    OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT EXISTS "${runtime}")
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libclang_rt.fuzzer_no_main.a
      OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  endif()
  get_target_property(libraries ${tool} LINK_LIBRARIES)
  target_link_libraries(${fuzzer} PRIVATE ${libraries} "${runtime}")
  target_link_options(${fuzzer} PRIVATE $<TARGET_PROPERTY:${tool},LINK_OPTIONS> LINKER:--wrap=main)
endfunction()

function(plumb_add_harness tool)
  cmake_parse_arguments(PARSE_ARGV 1 given "" PASS_FLAGS FUZZ)
  file(STRINGS "${PLUMB_HARNESS_ROOT}/cmake/harness-sources.txt" patterns)
  list(TRANSFORM patterns PREPEND "${PLUMB_HARNESS_ROOT}/")
  file(GLOB sources ${patterns})
  set(harness ${tool}-harness)
  plumb_compile_harness(${harness} ${tool} ${sources})
  set_target_properties(${harness} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 24 EXPORT_COMPILE_COMMANDS OFF)
  target_sources(${tool} PRIVATE $<TARGET_OBJECTS:${harness}>)

  set(symbols "${CMAKE_CURRENT_BINARY_DIR}/${tool}-symbols")
  plumb_compile_harness(${tool}-hooked ${tool}
    "${PLUMB_HARNESS_ROOT}/probe/hooks/names/HookedFunctions.cpp")
  set_target_properties(${tool}-hooked PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  plumb_name_hooks(${tool}-symbols ${tool}-hooked "${symbols}")
  target_link_libraries(${harness} PRIVATE ${tool}-symbols)

  plumb_wrap_hooks(${tool} "${symbols}")
  # Either signature of target_link_libraries would rule out the other.
  set_property(TARGET ${tool} APPEND PROPERTY LINK_LIBRARIES
    MLIROptLib MLIRTransformUtils MLIRFunctionInterfaces MLIRControlFlowInterfaces
    MLIRLoopLikeInterface MLIRSideEffectInterfaces ${CMAKE_DL_LIBS})

  if(given_FUZZ OR FUZZ IN_LIST given_KEYWORDS_MISSING_VALUES)
    plumb_add_fuzzer(${tool} ${harness} "${given_PASS_FLAGS}" ${given_FUZZ})
  endif()
endfunction()
