# plumb_add_harness(TARGET): links the harness into an opt tool that holds MLIR's
# static libraries. The harness is compiled with that tool's flags and against its
# MLIR, so this file needs nothing else of mlir-plumb's build.

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH plumb_root)
set(PLUMB_HARNESS_ROOT "${plumb_root}" CACHE INTERNAL "")

# plumb_read_symbols(VARIABLE): the symbols that the probe stands in front of.
function(plumb_read_symbols variable)
  set(header "${PLUMB_HARNESS_ROOT}/properties/interpose/Symbols.h")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
  file(STRINGS "${header}" symbols REGEX "^#define")
  list(TRANSFORM symbols REPLACE "^.*\"(.*)\"$" "\\1")
  set(${variable} ${symbols} PARENT_SCOPE)
endfunction()

function(plumb_add_harness target)
  set(list "${PLUMB_HARNESS_ROOT}/cmake/harness-sources.txt")
  file(STRINGS "${list}" patterns)
  list(TRANSFORM patterns PREPEND "${PLUMB_HARNESS_ROOT}/")
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(harness ${target}-plumb-harness)
  add_library(${harness} OBJECT ${sources})
  set_target_properties(${harness} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 24 EXPORT_COMPILE_COMMANDS OFF)
  foreach(property COMPILE_FLAGS CXX_VISIBILITY_PRESET POSITION_INDEPENDENT_CODE)
    get_target_property(value ${target} ${property})
    if(value)
      set_target_properties(${harness} PROPERTIES ${property} "${value}")
    endif()
  endforeach()
  target_include_directories(${harness} PRIVATE "${PLUMB_HARNESS_ROOT}")
  target_include_directories(${harness} SYSTEM PRIVATE
    $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
  target_compile_definitions(${harness} PRIVATE PLUMB_LINKED
    $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
  target_compile_options(${harness} PRIVATE
    $<TARGET_PROPERTY:${target},COMPILE_OPTIONS> -std=c++20 -O1 -g0 -w)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${harness}>)

  # Only lld also wraps the calls within the object that defines a symbol.
  find_program(PLUMB_LLD ld.lld HINTS "${LLVM_TOOLS_BINARY_DIR}" REQUIRED)
  cmake_path(GET PLUMB_LLD PARENT_PATH lld_folder)
  plumb_read_symbols(flags)
  list(TRANSFORM flags PREPEND "LINKER:--wrap=")
  target_link_options(${target} PRIVATE "-B${lld_folder}" -fuse-ld=lld ${flags})
  # Either signature of target_link_libraries would rule out the other.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES
    MLIROptLib MLIRTransformUtils MLIRFunctionInterfaces MLIRControlFlowInterfaces
    MLIRLoopLikeInterface MLIRSideEffectInterfaces ${CMAKE_DL_LIBS})
endfunction()
