# Tests of the public conversion API. They run on the stock driver too, which
# shows that they describe it, and on the engine linked in each of three ways.
plumb_add_part(plumb-driver-objects MLIR -O0 *Test.cpp)
target_link_libraries(plumb-driver-objects PUBLIC GTest::gtest_main)

function(plumb_add_driver_test name driver program)
  add_test(NAME driver-${name} COMMAND ${program})
  set_tests_properties(driver-${name} PROPERTIES
    ENVIRONMENT "PLUMB_TEST_DRIVER=${driver};${ARGN}")
endfunction()

add_executable(driver-tests)
target_link_libraries(driver-tests PRIVATE plumb-driver-objects MLIR LLVM)
plumb_add_driver_test(stock stock driver-tests)
plumb_add_driver_test(preloaded plumb driver-tests
  "LD_PRELOAD=${PLUMB_SANITIZER_RUNTIME} libplumb-engine.so"
  "LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/lib")

add_executable(driver-tests-ahead)
target_link_libraries(driver-tests-ahead PRIVATE
  plumb-driver-objects MLIR LLVM plumb::engine)
plumb_add_driver_test(linked-ahead plumb driver-tests-ahead)

add_executable(driver-tests-static)
target_link_libraries(driver-tests-static PRIVATE plumb-driver-objects
  plumb::engine-static MLIRTransformUtils MLIRParser MLIRPDLDialect)
plumb_add_driver_test(static plumb driver-tests-static)

# ThreadSanitizer needs an engine of its own, and goes with no other sanitizer.
if(NOT PLUMB_SANITIZE)
  plumb_add_engine_variant(plumb-engine-tsan OBJECT "${PROJECT_SOURCE_DIR}/engine")
  target_link_libraries(plumb-engine-tsan PUBLIC plumb-settings)
  target_compile_options(plumb-engine-tsan PUBLIC -O1 -fsanitize=thread)
  target_link_options(plumb-engine-tsan PUBLIC -fsanitize=thread)
  add_executable(thread-test Threads.cpp)
  target_link_libraries(thread-test PRIVATE plumb-engine-tsan MLIR LLVM Threads::Threads)
  # ThreadSanitizer cannot cope with the address randomisation of some kernels.
  add_test(NAME threads COMMAND setarch -R $<TARGET_FILE:thread-test>)
  add_test(NAME threads-race-is-seen
    COMMAND setarch -R $<TARGET_FILE:thread-test> --without-locks)
  set_tests_properties(threads-race-is-seen PROPERTIES
    PASS_REGULAR_EXPRESSION "ThreadSanitizer: data race"
    ENVIRONMENT TSAN_OPTIONS=halt_on_error=1:symbolize=0)
endif()
