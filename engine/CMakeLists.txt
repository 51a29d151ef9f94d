plumb_add_part(plumb-engine-load-check LLVM api/LoadCheck.cpp)
# The time goes to many small functions, so inlining across files gains a tenth.
plumb_add_part(plumb-engine-objects MLIR -O3 */*.cpp)
target_compile_options(plumb-engine-objects PRIVATE -fno-plt)

# For a tool that links MLIR's static libraries. Objects, unlike an archive,
# define their symbols before the linker looks at MLIR's, whatever the order.
add_library(plumb-engine-static INTERFACE)
target_sources(plumb-engine-static INTERFACE $<TARGET_OBJECTS:plumb-engine-objects>)
target_link_libraries(plumb-engine-static INTERFACE MLIRFunctionInterfaces MLIRRewrite)
add_dependencies(plumb-engine-static plumb-engine-objects)
add_library(plumb::engine-static ALIAS plumb-engine-static)
# The objects are installed as an archive, which is then linked whole.
add_library(plumb-engine-archive STATIC $<TARGET_OBJECTS:plumb-engine-objects>)

if(NOT PLUMB_PRELOADS)
  return()
endif()

# plumb_link_like_the_engine(NAME): with its exports.
function(plumb_link_like_the_engine name)
  target_link_libraries(${name} PRIVATE plumb-settings PUBLIC MLIR LLVM)
  # What stands in front of the rewriter must get its virtual calls too.
  target_link_options(${name} PRIVATE LINKER:-Bsymbolic-functions
    "LINKER:--export-dynamic-symbol=_ZN4mlir25ConversionPatternRewriter*"
    "LINKER:--export-dynamic-symbol=_ZNK4mlir17ConversionPattern15*"
    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/engine/api/exports.map")
endfunction()

# plumb_add_engine_variant(NAME SHARED|OBJECT FOLDER FLAGS...): the engine from
# the sources in FOLDER, little optimized unless FLAGS say otherwise.
function(plumb_add_engine_variant name kind folder)
  get_target_property(sources plumb-engine-objects SOURCES)
  string(REPLACE "${PROJECT_SOURCE_DIR}/engine/" "${folder}/" sources "${sources}")
  add_library(${name} ${kind} ${sources})
  set_target_properties(${name} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
  target_compile_options(${name} PRIVATE -O1 ${ARGN})
  plumb_link_like_the_engine(${name})
endfunction()

add_library(plumb-engine SHARED)
plumb_link_like_the_engine(plumb-engine)
target_link_libraries(plumb-engine PRIVATE
  plumb-engine-objects plumb-engine-load-check ${CMAKE_DL_LIBS})
target_link_options(plumb-engine PRIVATE LINKER:--no-undefined)
# A tool may reach the engine only through libMLIR.so. The linker must keep it
# even so, and ahead of that library.
target_link_options(plumb-engine INTERFACE
  "LINKER:--push-state,--no-as-needed,$<TARGET_FILE:plumb-engine>,--pop-state")
add_library(plumb::engine ALIAS plumb-engine)
