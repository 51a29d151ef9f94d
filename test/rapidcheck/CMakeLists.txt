# RapidCheck needs exceptions, and so these share no precompiled header.
find_package(rapidcheck REQUIRED CONFIG)
add_library(plumb-exceptions INTERFACE)
target_compile_options(plumb-exceptions INTERFACE -fexceptions -O0)
function(plumb_add_rapidcheck name)
  add_executable(rapidcheck-${name} ${ARGN})
  target_link_libraries(rapidcheck-${name} PRIVATE rapidcheck GTest::gtest_main MLIR LLVM)
  target_link_libraries(rapidcheck-${name} PRIVATE plumb-settings plumb-exceptions)
  add_test(NAME rapidcheck-${name} COMMAND rapidcheck-${name})
endfunction()

plumb_add_rapidcheck(models EraserModel.cpp JournalModel.cpp ValueMappingModel.cpp)
target_link_libraries(rapidcheck-models PRIVATE plumb-engine-objects)

plumb_add_rapidcheck(scenarios Scenarios.cpp)
target_link_libraries(rapidcheck-scenarios PRIVATE ${PLUMB_IN_PROCESS_PARTS} plumb::engine)
add_test(NAME rapidcheck-sees-a-fault
  COMMAND rapidcheck-scenarios --gtest_filter=*KeepsEveryProperty)
set_tests_properties(rapidcheck-sees-a-fault PROPERTIES
  PASS_REGULAR_EXPRESSION "Falsifiable after.*\\[dataflow\\]"
  ENVIRONMENT "PLUMB_SEEDED_FAULT=pieces-are-reversed;LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/lib;LD_PRELOAD=${PLUMB_SANITIZER_RUNTIME} libplumb-engine-seeded.so")
