// The one check: parses a case, runs a pass pipeline on it under the probe, and
// applies every property that a single driver can be held to.
#pragma once

#include "fuzz/worker/Parser.h"
#include "probe/ProbeOptions.h"
#include "probe/observers/CoverageMeter.h"

namespace plumb {

class CaseRunner {
public:
  explicit CaseRunner(Parser &parser);

  /// `startClock` is called before each run of the pipeline.
  CheckReply run(const CheckRequest &request,
                 function_ref<void()> startClock = nullptr);

  using Adjustment = function_ref<void(ProbeOptions &, Operation *input)>;
  /// One more run of a case that has just run, with other options.
  Findings rerun(const Input &input, Conditions conditions, Adjustment adjust,
                 function_ref<void()> startClock);

  /// A replica must then keep its IR as it is.
  void expectSeveralRuns() { parser.copiesLiveIR = true; }

  Activity &activity;

private:
  struct Run;

  void execute(Run &run);
  void printOutput(Run &run, Operation *root) const;
  void checkPrinting(Run &run, Operation *root);
  Status convert(Run &run, OwningOpRef<Operation *> &root);
  Status runWatched(Run &run, PassManager &passes,
                    OwningOpRef<Operation *> &root, ProbeOptions options);
  void traceChanges(Run &first);
  void checkRepeats(Run &first);
  void checkAcrossModes(Run &first);

  Parser &parser;
  bool onEngine;
  CoverageMeter coverage;
  /// A finding is confirmed by the first run of a process.
  bool hasRun = false;
};

} // namespace plumb
