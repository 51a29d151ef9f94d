plumb_add_part(plumb-main LLVM -O0 *.cpp)
add_executable(mlir-plumb)
target_link_libraries(mlir-plumb PRIVATE ${PLUMB_SUPERVISOR_PARTS} plumb-main)
add_executable(plumb::mlir-plumb ALIAS mlir-plumb)
add_dependencies(mlir-plumb ${PLUMB_WORKERS})
if(PLUMB_HAS_ENGINE)
  add_dependencies(mlir-plumb plumb-engine)
endif()
if(PLUMB_PRELOADS)
  plumb_add_plugin(scn-plugin scn-plugin/Plugin.cpp)
  target_link_libraries(scn-plugin PRIVATE
    plumb-convert-pass plumb-expand-pass plumb-scenario plumb-steps)
  add_dependencies(scn-plugin plumb-scenario)
endif()

# The program finds its data relative to itself.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/mlir-plumb")
foreach(folder corpus python)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}"
    "${PROJECT_BINARY_DIR}/share/mlir-plumb/${folder}" SYMBOLIC)
endforeach()
