# Findings need no MLIR, so that the supervisor can use them too.
plumb_add_part(plumb-findings LLVM blame/*.cpp findings/*.cpp runs/*.cpp)

plumb_add_part(plumb-checkers MLIR contract/*.cpp ir/*.cpp listener/*.cpp)

if(PLUMB_MLIR_OPT)
  plumb_add_part(plumb-same-result MLIR results/SameResult.cpp results/Subjects.cpp)
  target_link_libraries(plumb-same-result PUBLIC plumb-semantics)
endif()

plumb_add_part(plumb-oracle MLIR plan/*.cpp)
add_dependencies(plumb-oracle plumb-scenario)
