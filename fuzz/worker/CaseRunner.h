// The one check: parses a case, runs a pass pipeline on it under the probe, and
// applies every property that a single driver can be held to.
#pragma once

#include "fuzz/Protocol.h"
#include "insight/CoverageMeter.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "properties/Probe.h"

namespace plumb {

class CaseRunner {
public:
  /// `startClock` is called before each run of the pipeline.
  CaseRunner(DialectRegistry &registry, MlirOptMainConfig config,
             Activity &activity, void (*startClock)(double) = nullptr);

  Outcome run(const Request &request, StringRef text);

private:
  struct Run;

  OwningOpRef<Operation *> parse(Run &run) const;
  void execute(Run &run);
  Status convert(Run &run, OwningOpRef<Operation *> &root);
  Status runWatched(Run &run, PassManager &passes,
                    OwningOpRef<Operation *> &root, ProbeOptions options);
  void checkRepeats(Run &first);
  void checkAcrossModes(Run &first);
  Outcome shrink(Run &run);
  Outcome mutate(Run &run);

  DialectRegistry &registry;
  MlirOptMainConfig config;
  Activity &activity;
  void (*startClock)(double);
  bool onEngine;
  std::unique_ptr<MLIRContext> context;
  CoverageMeter coverage;
  /// A finding is confirmed by the first run of a process.
  bool hasRun = false;
};

} // namespace plumb
