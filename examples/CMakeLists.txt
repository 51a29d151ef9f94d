plumb_add_plugin(expand-tuples expand-tuples/ExpandTuples.cpp)
target_link_libraries(expand-tuples PRIVATE plumb::expansion)
add_subdirectory(pair)
