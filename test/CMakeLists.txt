find_program(PLUMB_LIT lit REQUIRED HINTS "${LLVM_TOOLS_BINARY_DIR}")
function(plumb_add_lit_suite suite)
  cmake_path(GET suite FILENAME name)
  set(suite_dir "${CMAKE_CURRENT_BINARY_DIR}/suites/${name}")
  configure_file(lit.site.cfg.in "${suite_dir}/lit.site.cfg" @ONLY)
  add_test(NAME ${name} COMMAND "${PLUMB_LIT}" --succinct --verbose "${suite_dir}")
endfunction()

# The tests that run on any MLIR, however it is linked.
plumb_add_lit_suite(test/any-build)
if(NOT PLUMB_PRELOADS)
  return()
endif()

# What a team does with its own tool. This runs on any release of MLIR.
plumb_add_lit_suite(test/team)
plumb_add_plugin(faulty-passes support/FaultyPasses.cpp)

# pair-opt-static as another build system may link it, with one of the flags forgotten.
add_custom_command(OUTPUT unhooked/plumb-wrap.rsp
  COMMAND "${CMAKE_COMMAND}" -E make_directory unhooked
  COMMAND sed "/ConversionPatternRewriter7eraseOp/d" "${PLUMB_SYMBOLS_DIR}/plumb-wrap.rsp"
    > unhooked/plumb-wrap.rsp
  DEPENDS plumb-symbols-files "${PLUMB_SYMBOLS_DIR}/plumb-wrap.rsp" VERBATIM)
get_target_property(libraries pair-opt-static LINK_LIBRARIES)
add_executable(pair-opt-unhooked $<TARGET_OBJECTS:pair-opt-static-harness>)
add_custom_target(unhooked-flags DEPENDS unhooked/plumb-wrap.rsp)
add_dependencies(pair-opt-unhooked unhooked-flags)
target_link_libraries(pair-opt-unhooked PRIVATE ${libraries})
plumb_wrap_hooks(pair-opt-unhooked "${CMAKE_CURRENT_BINARY_DIR}/unhooked")

# examples/pair's compiler, with the harness that is built already.
add_executable(pair-compiler-static ../examples/pair/PairCompiler.cpp
  $<TARGET_OBJECTS:pair-opt-static-harness>)
list(REMOVE_ITEM libraries pair-main)
target_link_libraries(pair-compiler-static PRIVATE pair-dialect ${libraries})
plumb_wrap_hooks(pair-compiler-static "${PLUMB_SYMBOLS_DIR}")
add_dependencies(pair-compiler-static plumb-symbols)
set_target_properties(pair-compiler-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

if(NOT PLUMB_HAS_ENGINE)
  return()
endif()

find_package(GTest REQUIRED)
find_package(Threads REQUIRED)
add_subdirectory(driver)
add_subdirectory(rapidcheck)

# Tests of single parts.
plumb_add_part(plumb-unit-objects MLIR -O0 unit/*.cpp)
target_link_libraries(plumb-unit-objects PRIVATE plumb-expansion GTest::gtest)
add_dependencies(plumb-unit-objects plumb-scenario)
add_executable(unit-tests)
target_link_libraries(unit-tests PRIVATE plumb-convert-pass
  plumb-unit-objects plumb-engine-objects
  plumb-checkers plumb-edits plumb-expansion plumb-findings plumb-generators plumb-oracle
  plumb-protocol plumb-recorder plumb-scenario plumb-steps plumb-text
  MLIR LLVM GTest::gtest_main)
add_test(NAME unit COMMAND unit-tests)

# What ops mean, and what counts as proved.
plumb_add_part(plumb-semantics-test-objects MLIR -O0 semantics/*.cpp)
target_compile_definitions(plumb-semantics-test-objects PRIVATE
  "PLUMB_PAIRS=\"${CMAKE_CURRENT_SOURCE_DIR}/semantics/pairs\""
  "PLUMB_RUNNER_UTILS=\"${LLVM_LIBRARY_DIR}/libmlir_c_runner_utils.so\"")
target_link_libraries(plumb-semantics-test-objects PRIVATE plumb-semantics GTest::gtest)
add_executable(semantics-tests)
target_link_libraries(semantics-tests PRIVATE plumb-semantics-test-objects plumb-checkers
  plumb-executor-reading plumb-findings plumb-generators plumb-same-result plumb-semantics plumb-steps
  MLIRExecutionEngineShared MLIR LLVM GTest::gtest_main)
add_test(NAME semantics COMMAND semantics-tests)

# Tests of the commands, the corpus and the examples.
plumb_add_plugin(faulty-rewrites support/FaultyRewrites.cpp)
add_subdirectory(support/wires)
add_library(other-mlir SHARED "${PROJECT_BINARY_DIR}/generated/pch.cpp")
set_target_properties(other-mlir PROPERTIES OUTPUT_NAME MLIR SUFFIX .so.21.1
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/other")
foreach(suite test/lit test/flang test/outside corpus examples)
  plumb_add_lit_suite(${suite})
endforeach()
