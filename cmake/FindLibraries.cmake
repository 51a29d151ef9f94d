# Makes MLIR and LLVM the names of their libraries, in whichever form they were built.
#
# PLUMB_PRELOADS says whether they are shared, so that a library can stand in front of them.

# plumb_bundle(NAME LIBRARIES...): a target for those of them that were built.
function(plumb_bundle name)
  add_library(${name} INTERFACE IMPORTED)
  target_link_options(${name} INTERFACE LINKER:--as-needed)
  foreach(library IN LISTS ARGN)
    if(TARGET ${library})
      get_target_property(file ${library} LOCATION)
      if(EXISTS "${file}")
        target_link_libraries(${name} INTERFACE ${library})
      endif()
    endif()
  endforeach()
endfunction()

if(TARGET MLIR)
  set(core MLIR)
  set(PLUMB_MLIR_LIBRARY "libMLIR.so.${LLVM_VERSION_MAJOR}.")
else()
  set(core MLIRIR)
  set(PLUMB_MLIR_LIBRARY "libMLIRPass.so.${LLVM_VERSION_MAJOR}.")
  foreach(kind DIALECT CONVERSION EXTENSION)
    get_property(more GLOBAL PROPERTY MLIR_${kind}_LIBS)
    list(APPEND components ${more})
  endforeach()
  list(FILTER components EXCLUDE REGEX Test)
  plumb_bundle(MLIR ${components} MLIROptLib MLIRRegisterAllDialects MLIRRegisterAllExtensions
    MLIRRegisterAllPasses MLIRTransforms MLIRTransformUtils)
endif()
if(NOT TARGET LLVM)
  plumb_bundle(LLVM LLVMSupport LLVMSymbolize LLVMTargetParser)
endif()
get_target_property(PLUMB_MLIR_FILE ${core} LOCATION)
get_target_property(kind ${core} TYPE)
string(COMPARE EQUAL ${kind} SHARED_LIBRARY PLUMB_PRELOADS)

# Where there is none, only a part of MLIR was built.
find_program(PLUMB_MLIR_OPT mlir-opt PATHS "${MLIR_INSTALL_PREFIX}/bin" "${LLVM_TOOLS_BINARY_DIR}"
  NO_DEFAULT_PATH)
