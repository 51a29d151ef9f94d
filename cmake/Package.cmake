# The CMake package, `cmake --install` and the .deb.

include(CMakePackageConfigHelpers)
write_basic_package_version_file(PlumbConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
function(plumb_write_config file to_prefix harness_root public_headers)
  configure_file(cmake/PlumbConfig.cmake.in ${file} @ONLY)
endfunction()
plumb_write_config(PlumbConfig.cmake .
  "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/expansion/include;${PROJECT_SOURCE_DIR}/semantics/include")
# A project that fetches this one installs its own files, and not ours.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
plumb_write_config(installed/PlumbConfig.cmake ../../..
  [[${plumb_prefix}/share/mlir-plumb/harness]] [[${plumb_prefix}/include]])
install(FILES "${PROJECT_BINARY_DIR}/installed/PlumbConfig.cmake"
  "${PROJECT_BINARY_DIR}/PlumbConfigVersion.cmake" DESTINATION lib/cmake/Plumb)

# The program looks for its parts in ../lib and ../share, whatever the system.
set(folders RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(TARGETS mlir-plumb plumb-expansion ${PLUMB_WORKERS} ${folders})
install(DIRECTORY corpus examples python DESTINATION share/mlir-plumb PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/mlir-plumb)
install(FILES README.md LICENSE DESTINATION share/doc/mlir-plumb)
install(DIRECTORY expansion/include/plumb semantics/include/plumb DESTINATION include)
if(PLUMB_HAS_ENGINE)
  install(TARGETS plumb-engine ${folders})
endif()
# scripts/run builds none of these.
foreach(target plumb-bench plumb-engine-archive plumb-engine-mutants plumb-engine-sanitized
    plumb-engine-seeded plumb-fuzz-rollback-off plumb-fuzz-rollback-on plumb-timer scn-plugin)
  if(TARGET ${target})
    install(TARGETS ${target} RUNTIME DESTINATION bin OPTIONAL
      LIBRARY DESTINATION lib OPTIONAL ARCHIVE DESTINATION lib OPTIONAL)
  endif()
endforeach()
install(FILES "${PROJECT_BINARY_DIR}/lib/plumb-mutants.txt"
  "${PROJECT_BINARY_DIR}/lib/plumb-seeded-faults.txt" DESTINATION lib OPTIONAL)

# What plumb_add_harness compiles into a team's tool.
install(DIRECTORY bazel cmake compat fuzz generators probe properties scenario semantics
  DESTINATION share/mlir-plumb/harness PATTERN CMakeLists.txt EXCLUDE)
install(FILES BUILD.bazel MODULE.bazel WORKSPACE.bazel DESTINATION share/mlir-plumb/harness)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME mlir-plumb)
set(CPACK_PACKAGE_CONTACT "The mlir-plumb project" CACHE STRING "Who maintains the .deb")
set(CPACK_PACKAGE_DESCRIPTION
  "A fuzzing and verification harness for MLIR's dialect conversion,\nand a drop-in conversion engine.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps finds libLLVM through a link of the -dev package's, and leaves it out.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "graphviz, libllvm${LLVM_VERSION_MAJOR}, mlir-${LLVM_VERSION_MAJOR}-tools")
# The sanitized engine and the fuzzers load its runtime, which declares no dependency itself.
if(TARGET plumb-engine-sanitized)
  string(REGEX MATCH "^[0-9]+" clang_major "${CMAKE_CXX_COMPILER_VERSION}")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libclang-rt-${clang_major}-dev")
endif()
include(CPack)
