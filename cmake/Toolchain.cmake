# Finds MLIR, and sets up what every target shares.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# A user's MLIR_DIR wins over the llvm-config on the PATH.
find_program(PLUMB_LLVM_CONFIG llvm-config-22)
if(PLUMB_LLVM_CONFIG)
  execute_process(COMMAND "${PLUMB_LLVM_CONFIG}" --prefix
    OUTPUT_VARIABLE llvm_prefix OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
find_package(MLIR REQUIRED CONFIG HINTS "${llvm_prefix}")
if(LLVM_VERSION_MAJOR LESS 21)
  message(FATAL_ERROR
    "mlir-plumb needs MLIR 21 or later, but ${MLIR_DIR} holds MLIR ${LLVM_VERSION}")
endif()
include(cmake/FindLibraries.cmake)
# The engine implements one version of MLIR's header. With static libraries, it can only
# be linked into a tool.
string(COMPARE EQUAL "${LLVM_VERSION_MAJOR}" 22 PLUMB_ENGINE_FITS)
math(EXPR PLUMB_HAS_ENGINE "${PLUMB_ENGINE_FITS} & ${PLUMB_PRELOADS}")

# TraitIds.h says why it matters whether GCC built MLIR. A precompiled header holds it already.
execute_process(COMMAND grep -qF "[with DesiredTypeName" "${PLUMB_MLIR_FILE}" RESULT_VARIABLE not_by_gcc)
if((not_by_gcc AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU") OR
   (NOT not_by_gcc AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang"))
  include_directories(SYSTEM ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
  set(has_no_pch "$<NOT:$<BOOL:$<TARGET_PROPERTY:PRECOMPILE_HEADERS_REUSE_FROM>>>")
  add_compile_options("$<${has_no_pch}:-include${CMAKE_CURRENT_LIST_DIR}/TraitIds.h>")
endif()

# MLIR's own targets carry no include folders.
add_library(plumb-settings INTERFACE)
target_include_directories(plumb-settings INTERFACE "${PROJECT_SOURCE_DIR}")
target_include_directories(plumb-settings SYSTEM INTERFACE
  ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS} "${PROJECT_BINARY_DIR}/generated")
if(NOT PLUMB_PRELOADS)
  target_compile_definitions(plumb-settings INTERFACE PLUMB_LINKED)
endif()
set(PLUMB_WARNINGS -Wall -Wextra $<$<BOOL:${PLUMB_WERROR}>:-Werror>)
target_compile_options(plumb-settings INTERFACE
  ${PLUMB_WARNINGS} -fno-exceptions -fno-semantic-interposition
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
  $<$<BOOL:${LLVM_ENABLE_ASSERTIONS}>:-UNDEBUG>
  # libstdc++ 12 calls its own deprecated functions, and Clang reports that.
  -U__DEPRECATED
  # Without this, ccache cannot reuse a precompiled header.
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
# The sanitizers' runtime is shared, so that it can be preloaded into mlir-opt.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}"
    -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE PLUMB_ASAN_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT EXISTS "${PLUMB_ASAN_RUNTIME}")
    set(PLUMB_ASAN_RUNTIME "")
  endif()
  cmake_path(GET PLUMB_ASAN_RUNTIME PARENT_PATH PLUMB_ASAN_DIR)
endif()
if(PLUMB_SANITIZE)
  set(PLUMB_SANITIZER_RUNTIME "${PLUMB_ASAN_RUNTIME}")
  target_compile_options(plumb-settings INTERFACE -fsanitize=${PLUMB_SANITIZE}
    -fno-sanitize=vptr -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(plumb-settings INTERFACE -fsanitize=${PLUMB_SANITIZE}
    -shared-libsan "LINKER:-rpath,${PLUMB_ASAN_DIR}")
endif()

# Two precompiled headers: one for code that uses MLIR, and one for the rest.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/pch.cpp" CONTENT "")
foreach(base MLIR LLVM)
  add_library(plumb-pch-${base} OBJECT "${PROJECT_BINARY_DIR}/generated/pch.cpp")
  target_link_libraries(plumb-pch-${base} PRIVATE plumb-settings)
  target_precompile_headers(plumb-pch-${base} PRIVATE
    <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>)
endforeach()
target_precompile_headers(plumb-pch-MLIR PRIVATE
  <mlir/IR/BuiltinOps.h> <mlir/Transforms/DialectConversion.h>)
target_precompile_headers(plumb-pch-LLVM PRIVATE <random>)

# plumb_add_part(NAME MLIR|LLVM SOURCES...): objects that build on that library.
function(plumb_add_part name base)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PUBLIC plumb-settings)
  target_precompile_headers(${name} REUSE_FROM plumb-pch-${base})
endfunction()

# plumb_add_preload(NAME EXPORTS PARTS...): a library that stands in front of
# MLIR, and exports only what the version script EXPORTS lists. Its own calls to those go the
# way of anyone's, or else the canary would prove nothing.
function(plumb_add_preload name exports)
  cmake_path(ABSOLUTE_PATH exports)
  add_library(${name} SHARED)
  target_link_libraries(${name} PRIVATE ${ARGN} MLIR LLVM)
  target_link_options(${name} PRIVATE "LINKER:--version-script=${exports}"
    LINKER:--no-undefined)
  set_target_properties(${name} PROPERTIES LINK_DEPENDS "${exports}")
endfunction()

# plumb_add_plugin(NAME SOURCES...): NAME.so, for mlir-opt's --load-pass-plugin.
function(plumb_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE plumb-settings MLIR LLVM)
  target_precompile_headers(${name} REUSE_FROM plumb-pch-MLIR)
  set_target_properties(${name} PROPERTIES PREFIX "")
endfunction()
