plumb_add_part(plumb-protocol LLVM protocol/Channel.cpp protocol/Messages.cpp)
plumb_add_part(plumb-generated-case LLVM protocol/GeneratedCase.cpp)

add_subdirectory(worker)
add_subdirectory(supervisor)
if(PLUMB_HAS_ENGINE)
  add_subdirectory(libfuzzer)
endif()
