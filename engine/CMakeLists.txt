plumb_add_part(plumb-engine-objects
  BlockOrder.cpp
  BlockRewrites.cpp
  CastPlacement.cpp
  CastReconciliation.cpp
  CastResolution.cpp
  Commit.cpp
  Conversion.cpp
  DirectEditor.cpp
  Editor.cpp
  Eraser.cpp
  Explanation.cpp
  Folder.cpp
  Graveyard.cpp
  InverseMapping.cpp
  Journal.cpp
  JournalingEditor.cpp
  Legalizer.cpp
  Materializer.cpp
  OpSnapshot.cpp
  Options.cpp
  PatternTable.cpp
  StackExtender.cpp
  StandIns.cpp
  ValueMapping.cpp
  Worklist.cpp
  Workspace.cpp
  api/ConversionPattern.cpp
  api/ConversionPatternRewriter.cpp
  api/ConversionTarget.cpp
  api/EntryPoints.cpp
  api/Pdl.cpp
  api/TypeConverter.cpp)

add_library(plumb-engine SHARED)
target_link_libraries(plumb-engine PRIVATE plumb-engine-objects MLIR LLVM)
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map")
target_link_options(plumb-engine PRIVATE
  "LINKER:--version-script=${exports}" LINKER:-Bsymbolic-functions)
set_target_properties(plumb-engine PROPERTIES LINK_DEPENDS "${exports}")
add_library(plumb::engine ALIAS plumb-engine)
