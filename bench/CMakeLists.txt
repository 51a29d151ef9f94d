find_package(benchmark REQUIRED)

# Preloaded into an opt tool in place of the probe. It watches nothing.
plumb_add_part(plumb-timer-objects MLIR timer/Timer.cpp)
plumb_add_preload(plumb-timer timer/timer.map
  plumb-timer-objects plumb-server ${PLUMB_CHECK_PARTS})

plumb_add_part(plumb-bench-objects LLVM
  HarnessSuite.cpp
  Main.cpp
  PassBench.cpp
  Suites.cpp
  Workloads.cpp)
target_link_libraries(plumb-bench-objects PUBLIC benchmark::benchmark)
add_executable(plumb-bench)
target_link_libraries(plumb-bench PRIVATE plumb-bench-objects ${PLUMB_SUPERVISOR_PARTS})
add_dependencies(plumb-bench plumb-engine plumb-executor plumb-probe plumb-timer)
