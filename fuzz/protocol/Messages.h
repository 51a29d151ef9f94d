// What a supervisor and its worker say to each other. Not a public format: both
// ends must come from one release, and the handshake sees to that.
#pragma once

#include "fuzz/protocol/Comparing.h"
#include "probe/records/Activity.h"
#include "probe/records/Observations.h"

namespace plumb {

/// How to run a case, apart from the pass flags that the worker started with.
struct Conditions {
  /// Overrides `allowPatternRollback`.
  std::optional<bool> rollback = {};
  std::string engineOptions = {};
  /// Run without a listener.
  bool bare = false;
  /// The case is a test of an error, so it need not parse or stay valid.
  bool expectsErrors = false;
  /// How often to run it again, to see that the output stays the same.
  unsigned repeats = 0;
  /// Run a scenario with rollback off too, if it needs none, and compare.
  bool acrossModes = false;
  /// Fail this pattern after it has succeeded for the `failAt`th time.
  std::string failPattern = {};
  unsigned failAt = 0;
  Insight insight = Insight::None;
  /// Compare what each function computes before and after the pipeline.
  bool sameResult = false;
  /// For `Insight::Explain`: ask about the ops of this line, if it is not 0.
  unsigned line = 0;
  /// Send the output back, even if nothing else needs it.
  bool printsOutput = false;
};

enum class Status : uint8_t {
  Success,
  /// A pass failed, as it may.
  Failure,
  Skipped,
  BadInput,
  BadFlags,
  Died,
};

/// What a pipeline gave, in the forms that were asked for.
struct Output {
  std::optional<Digest> digest = {};
  PrintedOutput printed = {};
  /// The input has a block that a driver may convert or not.
  bool hadUnreachableBlock = false;
  /// The input, in the generic form.
  std::string input = {};
};

struct CheckReply {
  Status status = Status::Success;
  /// The first error, or the details of a skip.
  Remark error = {};
  /// Set if the status is `Skipped`.
  std::optional<Skip> skip = {};
  Verdicts verdicts = {};
  std::vector<std::string> allErrors = {};
  /// As in probe/ProbeState.h.
  std::map<std::string, uint64_t> patterns = {}, otherSteps = {};
  uint64_t unpromised = 0;
  /// The rule that a scenario breaks, and so is not held to its plan.
  Remark brokenRule = {};
  Output output = {};
  Observations observations = {};

  static CheckReply skipped(Skip reason) {
    return {Status::Skipped, {}, reason};
  }
  const Findings &findings() const { return verdicts.findings; }
  bool isRefused() const {
    return status == Status::BadInput || status == Status::BadFlags;
  }
  /// Only a case that went well is worth comparing with another run.
  bool isComparable() const {
    return !verdicts.hasFindingInIR() &&
           (status == Status::Success || status == Status::Failure);
  }
  /// Whether the passes succeeded, and no finding puts their output in doubt.
  bool hasSoundOutput() const;
  /// Adds the verdict on `deterministic`, or else what the repeat found.
  void compareWithRepeat(const CheckReply &again);
};

/// Runs the pipeline under the probe.
struct CheckRequest {
  using Reply = CheckReply;
  Input input;
  Conditions conditions;
  /// Keep the MLIRContext of the last case, and do the repeats in this process.
  /// It is faster, but a dialect stays loaded and a pass keeps its statics.
  bool reusesContext = false;
  bool wantsDigest = false;
  /// Which repeat this is, counting down to 1, or 0 for the first run.
  unsigned repeat = 0;
  /// Only the output is wanted, so the probe stays out.
  bool isUnwatched = false;
  bool wantsInput = false;
  /// For a replica, which can run a case only once: what an earlier run saw
  /// change.
  UntracedChanges untraced = {};
  /// Verify each new op, so that a verifier that crashes names the pattern.
  /// That takes a second pass over the IR.
  bool verifiesEachOp = true;
};

struct RetraceReply {
  /// Unset if it has turned out to be no fault.
  std::optional<Finding> finding = {};
};

/// Runs a case a few more times, to find the origin of one of its findings.
struct RetraceRequest {
  using Reply = RetraceReply;
  Input input;
  Conditions conditions;
  Finding finding;
};

/// Runs a case up to the guilty step of a finding.
struct PortraitRequest {
  using Reply = StepPortrait;
  Input input;
  Conditions conditions;
  Finding finding;
  uint64_t step;
  /// If this is false, the step only begins.
  bool runsStep;
};

struct CutReply {
  /// In the generic form.
  std::string text = {};
  std::vector<Stretch> stretches = {};
  /// Where the input defines each.
  std::map<std::string, Position> symbols = {};
};

/// Gives the IR at one point of a run. With none, it gives the input and all
/// the rest of the reply.
struct CutRequest {
  using Reply = CutReply;
  Input input;
  Conditions conditions;
  std::optional<CutPoint> point;
  /// For a black box: gives only the steps of the pass that ends at the point.
  bool listsSteps = false;
};

/// A case of one pass.
struct PassInput {
  std::vector<std::string> flags;
  std::string text = {};
};

struct PassInputsReply {
  std::map<PassId, PassInput> inputs = {};
  bool isComplete = false;
};

/// For a replica: gives the IR that each of these passes receives. A null one
/// stands for the whole pipeline.
struct PassInputsRequest {
  using Reply = PassInputsReply;
  std::vector<PassId> passes;
  std::optional<bool> rollback;
  /// Unless this is 0, also that of each pass before those, or of all if none
  /// is named. A text that is longer is left empty.
  uint64_t mostBytesOfEach = 0;
};

/// What became of a pipeline in the process that a replica came from.
enum class RealRun : uint8_t { Running, Succeeded, Failed, Died };

struct RealRunRequest {
  using Reply = RealRun;
  /// How long to wait for its end.
  int milliseconds;
};

struct TimeReply {
  /// Unset if the pipeline succeeded.
  std::optional<Remark> error = {};
  uint64_t ops = 0;
  std::map<std::string, uint64_t> measures = {};
};

/// For the benchmarks' worker: times the pipeline.
struct TimeRequest {
  using Reply = TimeReply;
  Input input;
  std::optional<bool> rollback;
  std::string engineOptions;
  /// The process has more to do, and so must free the IR.
  bool freesIR;
};

/// Ends a tool that `isRestartable`. The next message is its new command line,
/// with a null after each word.
struct RetireRequest {};

using Request =
    std::variant<CheckRequest, TransformRequest, MutateRequest, DrawRequest,
                 ShrinkRequest, CompareRequest, TimeRequest, RetraceRequest,
                 PortraitRequest, CutRequest, SliceRequest, PassInputsRequest,
                 RealRunRequest, semantics::FoldRequest,
                 semantics::ConstantsRequest, SeedRequest, TriggersRequest,
                 FoldModulesRequest, RetireRequest>;

struct TimedRequest {
  double cpuSeconds;
  Request request;
};

/// What a replica has to run.
struct Pipeline {
  /// As far as its passes can be named on a command line.
  std::string flag = {};
  /// The first place that the IR names.
  Position start = {};
  uint64_t ops = 0;
  bool mayHaveSemantics = false;
};

/// A worker's first message, after the name of its protocol.
struct Greeting {
  bool hasEngine;
  /// What the tool runs, which may not be the tool's own file.
  std::string program;
  int pid = 0;
  bool isLinked = false;
  unsigned mlirRelease = 0;
  bool isRestartable = false;
  Pipeline pipeline = {};
};

/// Requests go to a child of the worker. These two tell of its life.
struct ChildStarted {
  int pid;
};
struct ChildEnded {
  int waitStatus;
};

using Reply =
    std::variant<CheckReply, TextReply, ShrinkReply, CompareReply, TimeReply,
                 RetraceReply, StepPortrait, CutReply, SliceReply,
                 PassInputsReply, RealRun, ChildStarted, ChildEnded, Question,
                 semantics::FoldReply, semantics::ConstantsReply, SeedReply,
                 TriggersReply, TextsReply>;

/// A worker inherits these descriptors. The variable says which probe is to
/// serve them, the "preloaded" or the "linked" one.
inline constexpr int channelFd = 3, activityFd = 4;
inline constexpr const char *workerVariable = "PLUMB_WORKER";
/// Asks a preloaded probe to make its tool restartable.
inline constexpr const char *restartsVariable = "PLUMB_RESTARTS";

/// The protocol's name holds a version, and a hash of the messages' layout.
const std::string &protocolName();

} // namespace plumb
