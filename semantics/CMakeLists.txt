# Debian's libLLVM.so loads Z3 already, so that one it has to be.
find_path(PLUMB_Z3_INCLUDE_DIR z3.h REQUIRED)
find_library(PLUMB_Z3 z3 REQUIRED)
find_library(PLUMB_MPFR mpfr REQUIRED)
plumb_add_part(plumb-semantics MLIR */*.cpp)
# Dialects have ops of the same names, so each family of files is a unit of its own.
set_target_properties(plumb-semantics PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(family "*/" foreign/ machine/ ops/ ops/Affine ops/Linalg ops/Llvm ops/MemRef ops/Spirv ops/Tensor ops/Tosa
        ops/Vector)
  file(GLOB files "${family}*.cpp")
  string(MAKE_C_IDENTIFIER "${family}" group)
  set_source_files_properties(${files} PROPERTIES UNITY_GROUP ${group})
endforeach()
target_include_directories(plumb-semantics SYSTEM PUBLIC "${PLUMB_Z3_INCLUDE_DIR}")

target_link_libraries(plumb-semantics PUBLIC plumb::semantics "${PLUMB_Z3}" "${PLUMB_MPFR}")
