plumb_add_part(plumb-engine-objects MLIR
  api/ConversionPattern.cpp
  api/ConversionPatternRewriter.cpp
  api/ConversionTarget.cpp
  api/EntryPoints.cpp
  api/PatternHelpers.cpp
  api/Pdl.cpp
  api/TypeConverter.cpp
  casts/CastPlacement.cpp
  casts/CastReconciliation.cpp
  casts/Explanation.cpp
  casts/Materializer.cpp
  erase/BlockOrder.cpp
  erase/Eraser.cpp
  erase/Graveyard.cpp
  legalize/Conversion.cpp
  legalize/Folder.cpp
  legalize/Legalizer.cpp
  legalize/PatternTable.cpp
  legalize/Worklist.cpp
  mapping/InverseMapping.cpp
  mapping/ValueMapping.cpp
  rewrite/BlockRewrites.cpp
  rewrite/CastResolution.cpp
  rewrite/ClonedRegions.cpp
  rewrite/Commit.cpp
  rewrite/ConvertedTypes.cpp
  rewrite/DirectEditor.cpp
  rewrite/Editor.cpp
  rewrite/FinalValues.cpp
  rewrite/Journal.cpp
  rewrite/JournalingEditor.cpp
  rewrite/OpSnapshot.cpp
  rewrite/Workspace.cpp
  support/LargeArrays.cpp
  support/Options.cpp
  support/StackExtender.cpp)

# For a tool that links MLIR's static libraries. Objects, unlike an archive,
# define their symbols before the linker looks at MLIR's, whatever the order.
add_library(plumb-engine-static INTERFACE)
target_sources(plumb-engine-static INTERFACE $<TARGET_OBJECTS:plumb-engine-objects>)
target_link_libraries(plumb-engine-static INTERFACE MLIRFunctionInterfaces MLIRRewrite)
add_dependencies(plumb-engine-static plumb-engine-objects)
add_library(plumb::engine-static ALIAS plumb-engine-static)
# They are installed as an archive, which is then linked whole.
add_library(plumb-engine-archive STATIC $<TARGET_OBJECTS:plumb-engine-objects>)

if(NOT PLUMB_PRELOADS)
  return()
endif()

# plumb_build_like_the_engine(NAME FLAGS...): in few units, and with its exports.
# Unless FLAGS say so, it is little optimized.
function(plumb_build_like_the_engine name)
  set_target_properties(${name} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 18 EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${name} PRIVATE plumb-settings PUBLIC MLIR LLVM)
  target_compile_options(${name} PRIVATE -O1 ${ARGN})
  # What stands in front of the rewriter must get its virtual calls too.
  target_link_options(${name} PRIVATE LINKER:-Bsymbolic-functions
    "LINKER:--export-dynamic-symbol=_ZN4mlir25ConversionPatternRewriter*"
    "LINKER:--export-dynamic-symbol=_ZNK4mlir17ConversionPattern15*"
    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/engine/api/exports.map")
endfunction()

# plumb_add_engine_variant(NAME SHARED|OBJECT FOLDER FLAGS...): the engine from
# the sources in FOLDER.
function(plumb_add_engine_variant name kind folder)
  get_target_property(sources plumb-engine-objects SOURCES)
  list(TRANSFORM sources PREPEND "${folder}/")
  add_library(${name} ${kind} ${sources})
  plumb_build_like_the_engine(${name} ${ARGN})
endfunction()

# The time goes to many small functions, so inlining across files gains a tenth.
plumb_add_engine_variant(plumb-engine SHARED "${CMAKE_CURRENT_SOURCE_DIR}" -O3 -fno-plt)
set_target_properties(plumb-engine PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
plumb_add_part(plumb-engine-load-check LLVM api/LoadCheck.cpp)
target_link_libraries(plumb-engine PRIVATE plumb-engine-load-check ${CMAKE_DL_LIBS})
target_link_options(plumb-engine PRIVATE LINKER:--no-undefined)
# A tool may reach the engine only through libMLIR.so. The linker must keep it
# even so, and ahead of that library.
target_link_options(plumb-engine INTERFACE
  "LINKER:--push-state,--no-as-needed,$<TARGET_FILE:plumb-engine>,--pop-state")
add_library(plumb::engine ALIAS plumb-engine)
