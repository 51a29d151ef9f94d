# Choices to the text of a scenario or a program. This needs no MLIR.
plumb_add_part(plumb-generators LLVM programs/*.cpp scenarios/*.cpp)

# Edits change IR, and so run inside a tool.
plumb_add_part(plumb-edits MLIR -O1 grow/*.cpp mutate/*.cpp shrink/*.cpp)

plumb_add_part(plumb-scenario-edits MLIR shrink/scenarios/ScenarioEdits.cpp)
plumb_add_part(plumb-expand-pass MLIR expansion/ExpandPass.cpp)
target_link_libraries(plumb-expand-pass PUBLIC plumb-expansion)
add_dependencies(plumb-scenario-edits plumb-scenario)
add_dependencies(plumb-expand-pass plumb-scenario)

set(drills drills/*.cpp)
if(LLVM_VERSION_MAJOR LESS 22)
  set(drills drills/Settings.cpp)
endif()
plumb_add_part(plumb-convert-pass MLIR -O1 ConvertPass.cpp ${drills})
add_dependencies(plumb-convert-pass plumb-scenario)
