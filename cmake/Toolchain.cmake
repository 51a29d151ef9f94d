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
# With these two, ccache finds an object again that another build folder has compiled.
foreach(list MLIR_INCLUDE_DIRS LLVM_INCLUDE_DIRS)
  foreach(folder IN LISTS ${list})
    file(REAL_PATH "${folder}" folder)
    list(APPEND real_${list} "${folder}")
  endforeach()
  set(${list} ${real_${list}})
endforeach()
if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_LAUNCHER STREQUAL "ccache")
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_BINARY_DIR}"
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ccache)
endif()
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

file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/pch.cpp" CONTENT "")

# plumb_compile_as_one(TARGET MLIR|LLVM [LEVEL]): MLIR's templates take most of a file's time,
# and one unit instantiates them once. LEVEL, such as -O1, holds unless PLUMB_OPTIMIZE is off.
function(plumb_compile_as_one name base)
  set(level ${ARGN})
  if(NOT PLUMB_OPTIMIZE OR CMAKE_BUILD_TYPE STREQUAL Debug)
    set(level -O0)
  endif()
  # A precompiled header serves one level only.
  set(header plumb-pch-${base}${level})
  if(NOT TARGET ${header})
    add_library(${header} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/generated/pch.cpp")
    target_link_libraries(${header} PRIVATE plumb-settings)
    target_compile_options(${header} PRIVATE ${level})
    set(MLIR <mlir/IR/BuiltinOps.h> <mlir/Transforms/DialectConversion.h>)
    set(LLVM <random>)
    target_precompile_headers(${header} PRIVATE
      <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h> ${${base}})
  endif()
  target_compile_options(${name} PRIVATE ${level})
  target_precompile_headers(${name} REUSE_FROM ${header})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# plumb_add_part(NAME MLIR|LLVM [LEVEL] GLOBS...): objects that build on that library. A file
# belongs to the first part that names it.
function(plumb_add_part name base)
  set(level ${ARGN})
  set(globs ${ARGN})
  list(FILTER level INCLUDE REGEX ^-O)
  list(FILTER globs EXCLUDE REGEX ^-O)
  file(GLOB sources CONFIGURE_DEPENDS ${globs})
  get_directory_property(taken PLUMB_SOURCES)
  list(REMOVE_ITEM sources ${taken} "")
  set_property(DIRECTORY APPEND PROPERTY PLUMB_SOURCES ${sources})
  add_library(${name} OBJECT ${sources})
  target_link_libraries(${name} PUBLIC plumb-settings)
  plumb_compile_as_one(${name} ${base} ${level})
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

# plumb_generate_dialect(VARIABLE FILE FOLDER [TYPES]): runs TableGen on FILE, and lists what
# that writes into generated/FOLDER.
function(plumb_generate_dialect variable source folder)
  set(folder "${PROJECT_BINARY_DIR}/generated/${folder}")
  file(MAKE_DIRECTORY "${folder}")
  set(files Dialect.h.inc Dialect.cpp.inc Ops.h.inc Ops.cpp.inc)
  set(backends dialect-decls dialect-defs op-decls op-defs)
  if(TYPES IN_LIST ARGN)
    list(APPEND files Types.h.inc Types.cpp.inc)
    list(APPEND backends typedef-decls typedef-defs)
  endif()
  list(TRANSFORM files PREPEND "${folder}/")
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  foreach(file backend IN ZIP_LISTS files backends)
    add_custom_command(OUTPUT "${file}"
      COMMAND mlir-tblgen -gen-${backend} ${includes}
        "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o "${file}"
      DEPENDS ${source} VERBATIM)
  endforeach()
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# plumb_add_plugin(NAME SOURCES...): NAME.so, for mlir-opt's --load-pass-plugin.
function(plumb_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE plumb-settings MLIR LLVM)
  plumb_compile_as_one(${name} MLIR -O1)
  set_target_properties(${name} PROPERTIES PREFIX "")
endfunction()
