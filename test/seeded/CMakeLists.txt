# Copies of the engine with faults in them, each behind a switch.
find_package(Python3 3.11 REQUIRED)
set(engine "${PROJECT_SOURCE_DIR}/engine")
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${engine}" "${engine}/*.cpp" "${engine}/*.h")
list(TRANSFORM files PREPEND "${engine}/" OUTPUT_VARIABLE originals)

# `script` reads `table` and the engine, and writes the copy and `listing`.
function(add_faulty_engine name switch python script table listing)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}-copy")
  set(listing "${PROJECT_BINARY_DIR}/lib/${listing}")
  list(TRANSFORM files PREPEND "${folder}/engine/" OUTPUT_VARIABLE copies)
  add_custom_command(OUTPUT "${listing}" ${copies}
    COMMAND "${python}" "${CMAKE_CURRENT_SOURCE_DIR}/${script}"
      "${CMAKE_CURRENT_SOURCE_DIR}/${table}" "${engine}" "${folder}/engine" "${listing}" ${ARGN}
    DEPENDS ${script} ${table} ${originals} VERBATIM)
  plumb_add_engine_variant(${name} SHARED "${folder}/engine" -w
    "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/${switch}\"")
  target_sources(${name} PRIVATE "${listing}")
  target_include_directories(${name} BEFORE PRIVATE "${folder}")
endfunction()

add_faulty_engine(plumb-engine-seeded Switch.h "${Python3_EXECUTABLE}"
  plant.py faults.toml plumb-seeded-faults.txt)

# Debian installs libclang's bindings for its own Python.
execute_process(COMMAND /usr/bin/python3 -c "import clang.cindex"
  RESULT_VARIABLE lacks_libclang OUTPUT_QUIET ERROR_QUIET)
if(lacks_libclang)
  message(STATUS "selftest --mechanical is left out: it needs python3-clang")
else()
  get_target_property(sources plumb-engine-objects SOURCES)
  add_faulty_engine(plumb-engine-mutants Mutants.h /usr/bin/python3
    mutate.py survivors.toml plumb-mutants.txt
    --sources ${sources} --includes ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
endif()
