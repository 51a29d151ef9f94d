# A team's own dialect, lowering and opt tool. This folder builds by itself too:
#   cmake -S . -B build -DMLIR_DIR=... -DPlumb_DIR=.../mlir-plumb/build
cmake_minimum_required(VERSION 3.25)
project(Pair LANGUAGES C CXX)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_STANDARD 17)
  find_package(MLIR REQUIRED CONFIG)
  find_package(Plumb REQUIRED CONFIG)
endif()

set(generated Dialect.h.inc Dialect.cpp.inc Types.h.inc Types.cpp.inc Ops.h.inc Ops.cpp.inc
  Patterns.inc)
set(backends dialect-decls dialect-defs typedef-decls typedef-defs op-decls op-defs rewriters)
list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
foreach(file backend IN ZIP_LISTS generated backends)
  add_custom_command(OUTPUT ${file}
    COMMAND mlir-tblgen -gen-${backend} ${includes}
      "${CMAKE_CURRENT_SOURCE_DIR}/Pair.td" -o ${file}
    DEPENDS Pair.td VERBATIM)
endforeach()

add_library(pair-dialect STATIC ${generated} Bugs.cpp Lowering.cpp Pair.cpp
  RewriteBugs.cpp Simplification.cpp)
set_target_properties(pair-dialect PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(pair-dialect SYSTEM PUBLIC
  ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS} "${CMAKE_CURRENT_BINARY_DIR}")
# With line tables, a finding also points into the pattern's source.
target_compile_options(pair-dialect PUBLIC
  -fno-exceptions -fno-rtti -UNDEBUG -fvisibility=hidden -O1 -g1 -U__DEPRECATED)
add_library(pair-main OBJECT PairOpt.cpp)
target_link_libraries(pair-main PUBLIC pair-dialect)

# What the ops compute. It needs one header, and no library.
add_library(pair-semantics MODULE PairSemantics.cpp)
target_link_libraries(pair-semantics PRIVATE plumb::semantics)
set_target_properties(pair-semantics PROPERTIES PREFIX "")

# With libMLIR.so, mlir-plumb needs no help to get inside.
if(TARGET MLIR AND (PROJECT_IS_TOP_LEVEL OR PLUMB_PRELOADS))
  add_executable(pair-opt)
  target_link_libraries(pair-opt PRIVATE pair-main MLIR LLVM)

  add_executable(pair-opt-own-flags PairOptOwnFlags.cpp)
  target_link_libraries(pair-opt-own-flags PRIVATE pair-dialect MLIR LLVM)

  add_executable(pair-compiler PairCompiler.cpp)
  target_link_libraries(pair-compiler PRIVATE pair-dialect MLIR LLVM)

  add_library(pair-plugin MODULE Plugin.cpp)
  target_link_libraries(pair-plugin PRIVATE pair-dialect MLIR LLVM)
endif()

# With MLIR's static libraries, it takes one line. Without it, the tool is a black box.
foreach(tool pair-opt-static pair-opt-closed)
  add_executable(${tool})
  target_link_libraries(${tool} PRIVATE pair-main
    MLIRArithDialect MLIRFuncTransforms MLIROptLib MLIRPDLDialect MLIRTransformUtils)
endforeach()
plumb_add_harness(pair-opt-static FUZZ pair-dialect PASS_FLAGS --lower-pair)

# plumb_add_harness also lets `watch` into a tool that never calls MlirOptMain.
if(PROJECT_IS_TOP_LEVEL)
  add_executable(pair-compiler-static PairCompiler.cpp)
  target_link_libraries(pair-compiler-static PRIVATE pair-dialect
    MLIRArithDialect MLIRFuncTransforms MLIRParser MLIRPDLDialect MLIRTransformUtils)
  plumb_add_harness(pair-compiler-static)
endif()
