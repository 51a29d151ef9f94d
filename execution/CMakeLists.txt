plumb_add_part(plumb-interpreter MLIR Arithmetic.cpp Interpreter.cpp)
plumb_add_part(plumb-same-result MLIR SameResult.cpp)
target_link_libraries(plumb-same-result PUBLIC MLIRExecutionEngineShared)
