# Choices to the text of a scenario or a program. This needs no MLIR.
plumb_add_part(plumb-generators LLVM
  ControlFlow.cpp
  Generator.cpp
  GraphRegion.cpp
  Planner.cpp
  Sketch.cpp
  TuplePrograms.cpp
  programs/Programs.cpp
  programs/Statements.cpp
  programs/Writer.cpp)
plumb_add_part(plumb-steps LLVM scenario/Step.cpp)

if(NOT PLUMB_HAS_ENGINE)
  return()
endif()

# The dialect of scenarios, and the pass that runs their plans.
set(generated_dir "${PROJECT_BINARY_DIR}/generated/scenario")
file(MAKE_DIRECTORY "${generated_dir}")
set(generated_files Dialect.h.inc Dialect.cpp.inc Ops.h.inc Ops.cpp.inc)
set(backends dialect-decls dialect-defs op-decls op-defs)
foreach(file backend IN ZIP_LISTS generated_files backends)
  add_custom_command(OUTPUT "${generated_dir}/${file}"
    COMMAND mlir-tblgen -gen-${backend} -I "${MLIR_INCLUDE_DIRS}"
      "${CMAKE_CURRENT_SOURCE_DIR}/scenario/Ops.td" -o "${generated_dir}/${file}"
    DEPENDS scenario/Ops.td VERBATIM)
endforeach()
list(TRANSFORM generated_files PREPEND "${generated_dir}/")
plumb_add_part(plumb-scenario MLIR
  ${generated_files}
  scenario/ConvertPass.cpp
  scenario/Dialect.cpp
  scenario/EraseCopy.cpp
  scenario/ExpandPass.cpp
  scenario/Misuse.cpp
  scenario/Patterns.cpp
  scenario/PdlPatterns.cpp
  scenario/Plan.cpp
  scenario/Rewrites.cpp)
target_link_libraries(plumb-scenario PUBLIC plumb-expansion)

plumb_add_plugin(scn-plugin scenario/Plugin.cpp)
target_link_libraries(scn-plugin PRIVATE plumb-scenario plumb-steps)
add_dependencies(scn-plugin plumb-scenario)
