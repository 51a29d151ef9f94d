# This needs no MLIR, so that the generators can write steps too.
plumb_add_part(plumb-steps LLVM steps/Step.cpp)

set(generated_dir "${PROJECT_BINARY_DIR}/generated/scenario")
file(MAKE_DIRECTORY "${generated_dir}")
set(generated_files Dialect.h.inc Dialect.cpp.inc Ops.h.inc Ops.cpp.inc)
set(backends dialect-decls dialect-defs op-decls op-defs)
list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
foreach(file backend IN ZIP_LISTS generated_files backends)
  add_custom_command(OUTPUT "${generated_dir}/${file}"
    COMMAND mlir-tblgen -gen-${backend} ${includes}
      "${CMAKE_CURRENT_SOURCE_DIR}/Ops.td" -o "${generated_dir}/${file}"
    DEPENDS Ops.td VERBATIM)
endforeach()
list(TRANSFORM generated_files PREPEND "${generated_dir}/")
plumb_add_part(plumb-scenario MLIR *.cpp)
target_sources(plumb-scenario PRIVATE ${generated_files})
