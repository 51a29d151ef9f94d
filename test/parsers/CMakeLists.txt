# The parsers are few and small, so they are compiled once more, instrumented.
add_executable(plumb-fuzz-parsers Parsers.cpp)
get_target_property(parsers plumb-text SOURCES)
add_library(plumb-parsers OBJECT ${parsers} "${PROJECT_SOURCE_DIR}/scenario/steps/Step.cpp")
set_target_properties(plumb-parsers PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(plumb-parsers PUBLIC plumb-settings)
target_compile_options(plumb-parsers PUBLIC ${PLUMB_FUZZER_FLAGS} -O1 -UNDEBUG -gline-tables-only)
target_link_options(plumb-parsers PUBLIC ${PLUMB_FUZZER_RUNTIME})
target_link_libraries(plumb-fuzz-parsers PRIVATE plumb-parsers plumb-findings LLVM ${PLUMB_LIBFUZZER})
