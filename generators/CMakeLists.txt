# Choices to the text of a scenario or a program. This needs no MLIR.
plumb_add_part(plumb-generators LLVM
  programs/Containers.cpp
  programs/Programs.cpp
  programs/Scalars.cpp
  programs/Writer.cpp
  scenarios/ControlFlow.cpp
  scenarios/Drills.cpp
  scenarios/Generator.cpp
  scenarios/GraphRegion.cpp
  scenarios/Planner.cpp
  scenarios/Sketch.cpp
  scenarios/TuplePrograms.cpp)

# These change IR, and so run inside a tool.
plumb_add_part(plumb-edits MLIR
  mutate/BlockMutations.cpp
  mutate/ConstantMutations.cpp
  mutate/Mutator.cpp
  mutate/OpMutations.cpp
  mutate/TypeChange.cpp
  mutate/TypeMutations.cpp
  shrink/AttributeEdits.cpp
  shrink/BlockEdits.cpp
  shrink/Edits.cpp
  shrink/OpEdits.cpp
  shrink/Shrinker.cpp
  shrink/ValueEdits.cpp)

plumb_add_part(plumb-scenario-edits MLIR shrink/scenarios/ScenarioEdits.cpp)
plumb_add_part(plumb-expand-pass MLIR expansion/ExpandPass.cpp)
target_link_libraries(plumb-expand-pass PUBLIC plumb-expansion)
add_dependencies(plumb-scenario-edits plumb-scenario)
add_dependencies(plumb-expand-pass plumb-scenario)

plumb_add_part(plumb-convert-pass MLIR ConvertPass.cpp drills/Settings.cpp)
add_dependencies(plumb-convert-pass plumb-scenario)
if(LLVM_VERSION_MAJOR GREATER_EQUAL 22)
  target_sources(plumb-convert-pass PRIVATE
    drills/AnalysisDrill.cpp
    drills/AnnouncedIR.cpp
    drills/CloneDrill.cpp
    drills/ConverterDrill.cpp
    drills/CursorDrill.cpp
    drills/DominanceDrill.cpp
    drills/Drill.cpp
    drills/EditScript.cpp
    drills/EditsDrill.cpp
    drills/ErasureDrill.cpp
    drills/Errand.cpp
    drills/FoldDrill.cpp
    drills/FunctionDrill.cpp
    drills/HandoverDrill.cpp
    drills/HelpersDrill.cpp
    drills/MisuseDrill.cpp
    drills/OrderDrill.cpp
    drills/OrderModel.cpp
    drills/PdlDrill.cpp
    drills/PlacementDrill.cpp
    drills/ReachDrill.cpp
    drills/ReconcileDrill.cpp
    drills/RedundantDrill.cpp
    drills/ReportsDrill.cpp
    drills/RewriteDrills.cpp
    drills/Run.cpp
    drills/TargetDrill.cpp
    drills/Trial.cpp
    drills/UndoDrill.cpp
    drills/ValuesDrill.cpp)
endif()
