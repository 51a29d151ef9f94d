plumb_add_part(plumb-recorder MLIR Recorder.cpp)
plumb_add_part(plumb-probe-objects MLIR *.cpp hooks/Canary.cpp memory/ErasedOps.cpp
  observers/*.cpp steps/*.cpp)
plumb_add_part(plumb-memory LLVM memory/*.cpp)

plumb_add_part(plumb-hooked-functions MLIR hooks/names/HookedFunctions.cpp)
set(PLUMB_SYMBOLS_DIR "${PROJECT_BINARY_DIR}/generated/symbols" CACHE INTERNAL "")
plumb_name_hooks(plumb-symbols plumb-hooked-functions "${PLUMB_SYMBOLS_DIR}")
if(NOT PLUMB_PRELOADS)
  target_compile_definitions(plumb-symbols INTERFACE PLUMB_LINKED)
endif()

# Apart, since linking it takes over some of MLIR's symbols.
plumb_add_part(plumb-hooks MLIR hooks/*.cpp)
target_link_libraries(plumb-hooks PRIVATE plumb-symbols)
