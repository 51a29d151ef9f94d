find_package(benchmark REQUIRED)

# Preloaded into an opt tool in place of the probe. It watches nothing.
plumb_add_part(plumb-timer-objects MLIR timer/Timer.cpp)
plumb_add_preload(plumb-timer timer/timer.map
  plumb-timer-objects plumb-server ${PLUMB_CHECK_PARTS})

plumb_add_part(plumb-stopwatch-objects MLIR timer/Stopwatch.cpp)
plumb_add_preload(plumb-stopwatch timer/timer.map plumb-stopwatch-objects dl)

# Preloaded in place of the engine, whose lookups it shares.
set(lookups api/ConversionTarget.cpp api/PatternHelpers.cpp api/TypeConverter.cpp
  casts/CastPlacement.cpp legalize/PatternTable.cpp support/LargeArrays.cpp)
list(TRANSFORM lookups PREPEND ../engine/)
plumb_add_part(plumb-floor-objects MLIR -O3 floor/*.cpp ${lookups})
target_compile_options(plumb-floor-objects PRIVATE -fno-plt)
add_library(plumb-floor SHARED)
target_link_libraries(plumb-floor PRIVATE plumb-floor-objects)
plumb_link_like_the_engine(plumb-floor)

plumb_add_part(plumb-bench-objects LLVM -O0 *.cpp)
target_link_libraries(plumb-bench-objects PUBLIC benchmark::benchmark)
add_executable(plumb-bench)
target_link_libraries(plumb-bench PRIVATE ${PLUMB_SUPERVISOR_PARTS} plumb-bench-objects)
add_dependencies(plumb-bench plumb-engine plumb-executor plumb-floor plumb-probe
  plumb-stopwatch plumb-timer)
