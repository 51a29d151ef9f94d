plumb_add_part(plumb-oracle MLIR
  Casts.cpp
  Dataflow.cpp
  Model.cpp
  Oracle.cpp
  Prospects.cpp
  Rules.cpp
  Script.cpp)
add_dependencies(plumb-oracle plumb-scenario)
