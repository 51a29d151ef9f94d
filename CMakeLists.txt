cmake_minimum_required(VERSION 3.25)
# LLVM's CMake package needs C.
project(Plumb VERSION 0.1.0 LANGUAGES C CXX)

option(PLUMB_WERROR "Treat warnings as errors" OFF)
option(PLUMB_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
set(PLUMB_SANITIZE "" CACHE STRING "What to pass to -fsanitize=, if anything")

include(cmake/Toolchain.cmake)

add_subdirectory(engine)
add_subdirectory(expansion)
add_subdirectory(generators)
add_subdirectory(properties)
add_subdirectory(oracle)
add_subdirectory(fuzz)
add_subdirectory(selftest)
add_subdirectory(tools)
add_subdirectory(examples)
if(PLUMB_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
