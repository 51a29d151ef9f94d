plumb_add_part(plumb-semantics MLIR Arithmetic.cpp Interpreter.cpp)
