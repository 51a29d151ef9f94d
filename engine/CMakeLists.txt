plumb_add_part(plumb-engine-objects MLIR
  BlockOrder.cpp
  BlockRewrites.cpp
  CastPlacement.cpp
  CastReconciliation.cpp
  CastResolution.cpp
  ClonedRegions.cpp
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

plumb_add_preload(plumb-engine api/exports.map plumb-engine-objects)
add_library(plumb::engine ALIAS plumb-engine)
