// Parses one case and runs the tool's pass pipeline on it, under the probe.
#pragma once

#include "fuzz/Protocol.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "properties/Probe.h"

namespace plumb {

class CaseRunner {
public:
  CaseRunner(DialectRegistry &registry, Activity &activity);

  Outcome run(const Request &request, StringRef text);

private:
  Status runPipeline(const Request &request, StringRef text, Outcome &outcome);

  DialectRegistry &registry;
  Activity &activity;
  MlirOptMainConfig config;
  bool onEngine;
  std::unique_ptr<MLIRContext> context;
};

} // namespace plumb
