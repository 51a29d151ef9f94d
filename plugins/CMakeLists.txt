# `--semantics=NAME` finds lib/NAME-semantics.so.
function(plumb_add_semantics name)
  add_library(${name}-semantics MODULE ${ARGN})
  target_link_libraries(${name}-semantics PRIVATE plumb::semantics)
  target_compile_options(${name}-semantics PRIVATE ${PLUMB_WARNINGS})
  set_target_properties(${name}-semantics PROPERTIES PREFIX "" UNITY_BUILD ON)
  add_dependencies(plumb-executor ${name}-semantics)
  if(PROJECT_IS_TOP_LEVEL)
    install(TARGETS ${name}-semantics LIBRARY DESTINATION lib)
  endif()
endfunction()

plumb_add_semantics(circt circt/Circt.cpp circt/Comb.cpp circt/Hw.cpp circt/Seq.cpp circt/Synthesis.cpp)
