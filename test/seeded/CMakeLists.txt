# libplumb-engine-seeded.so: a copy of the engine with every fault planted in it.
find_package(Python3 3.11 REQUIRED)
set(copy "${CMAKE_CURRENT_BINARY_DIR}/engine")
file(GLOB_RECURSE originals CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/engine"
  "${PROJECT_SOURCE_DIR}/engine/*.cpp" "${PROJECT_SOURCE_DIR}/engine/*.h")
list(TRANSFORM originals PREPEND "${copy}/" OUTPUT_VARIABLE copies)
list(TRANSFORM originals PREPEND "${PROJECT_SOURCE_DIR}/engine/")
set(listing "${PROJECT_BINARY_DIR}/lib/plumb-seeded-faults.txt")
add_custom_command(OUTPUT "${listing}" ${copies}
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/plant.py"
    "${CMAKE_CURRENT_SOURCE_DIR}/faults.toml" "${PROJECT_SOURCE_DIR}/engine"
    "${copy}" "${listing}"
  DEPENDS plant.py faults.toml ${originals} VERBATIM)

plumb_add_engine_variant(plumb-engine-seeded SHARED "${copy}" -w
  "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/Switch.h\"")
target_sources(plumb-engine-seeded PRIVATE "${listing}")
target_include_directories(plumb-engine-seeded BEFORE PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
