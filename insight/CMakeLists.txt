plumb_add_part(plumb-insight MLIR
  CoverageMeter.cpp
  Explainer.cpp
  Picture.cpp
  Profiler.cpp
  RollbackNeeds.cpp)
