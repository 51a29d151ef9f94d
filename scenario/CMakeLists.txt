# This needs no MLIR, so that the generators can write steps too.
plumb_add_part(plumb-steps LLVM steps/Step.cpp)

plumb_generate_dialect(generated_files Ops.td scenario)
plumb_add_part(plumb-scenario MLIR *.cpp)
target_sources(plumb-scenario PRIVATE ${generated_files})
