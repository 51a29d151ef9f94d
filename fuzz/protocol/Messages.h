// What a supervisor and its worker say to each other. Not a public format: both
// ends must come from one release, and the handshake sees to that.
#pragma once

#include "probe/records/Activity.h"
#include "probe/records/Observations.h"
#include "properties/findings/FunctionCounts.h"
#include "semantics/world/Folding.h"
#include "semantics/world/Target.h"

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

/// IR, and the name of its file.
struct Input {
  std::string name, text;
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

struct TextReply {
  /// Empty if there is none to give.
  std::string text = {};
  /// The first error of a pipeline that has failed.
  std::string error = {};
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
};

struct SliceReply {
  /// By the name of the symbol, with their locations.
  std::map<std::string, std::string> texts = {};
};

/// For each of these symbols, gives the input without the functions that it
/// does not use.
struct SliceRequest {
  using Reply = SliceReply;
  Input input;
  /// All that have a body, if it is empty.
  std::vector<std::string> symbols = {};
};

/// Runs the pipeline unwatched.
struct TransformRequest {
  using Reply = TextReply;
  Input input;
  bool isGeneric = false, hasLocations = true;
  /// The passes do not get to see the symbols with these names.
  std::vector<std::string> spared = {};
};

/// Gives a mutant, if that verifies.
struct MutateRequest {
  using Reply = TextReply;
  Input input;
  /// IR to take parts from. It may be empty.
  std::string donor;
  uint64_t seed;
  /// If this is set, it is to bring in no other builtin types, and no unknown
  /// op.
  std::optional<std::vector<std::string>> builtinTypes = {};
  /// If there are any, it is to grow a program from these.
  std::vector<std::string> templates = {};
};

/// See generators/grow/Templates.h.
struct OpTemplate {
  std::string op, text;
  /// For a constant: the text of its type, up to any parameter.
  std::string constantOf = {};
};

struct SeedReply {
  std::vector<OpTemplate> templates = {};
  /// Each symbol with what it uses. There are none if the seed is small.
  std::vector<std::string> pieces = {};
};

/// Takes a seed apart.
struct SeedRequest {
  using Reply = SeedReply;
  Input input;
};

struct TriggersReply {
  std::vector<std::string> found = {};
};

/// Asks which of these the input has. Each is the name of a trigger, of an op
/// or of a type, or has the form `dialect.*`.
struct TriggersRequest {
  using Reply = TriggersReply;
  Input input;
  std::vector<std::string> names;
};

/// Gives a picture in Graphviz's language, with these places marked.
struct DrawRequest {
  using Reply = TextReply;
  Input input;
  std::vector<Position> marks;
};

struct ShrinkReply {
  /// Unset if no edit is left.
  std::optional<std::string> text = {};
  uint64_t edit = 0;
  /// How many ops the case has, after the edit if there was one.
  uint64_t ops = 0;
};

/// Makes the first edit from this one on that gives a smaller valid case.
struct ShrinkRequest {
  using Reply = ShrinkReply;
  Input input;
  uint64_t firstEdit;
  /// The result is for another tool to read.
  bool printsGeneric;
};

struct CompareReply {
  /// Unset if there is no function to compare.
  std::optional<Verdict> verdict = {};
  FunctionCounts counts = {};
  /// Why a text could not be read.
  std::optional<Remark> error = {};
  /// Why each function was not proved, if that was asked for.
  std::vector<Remark> remarks = {};
};

/// Where the meanings of a team's own ops come from.
struct OwnMeanings {
  std::vector<std::string> plugins = {};
  /// Set if the executor may ask about folders. The same value gets the same
  /// answers.
  std::optional<std::string> folders = {};
  /// Compare no two versions, but the plugins with the folders, on each op of
  /// the first text.
  bool testsPlugins = false;
  /// Why each of these functions was not lowered. An empty name stands for all.
  std::map<std::string, std::string> notLowered = {};
};

/// For the executor: checks `same-result`.
struct CompareRequest {
  using Reply = CompareReply;
  Input before, after;
  /// The case is one of thousands, so it gets less effort.
  bool isGenerated = false;
  double solverSeconds = 0;
  semantics::Target target = {};
  /// The path of the one function to compare, if it is not empty.
  std::string function = {};
  /// Try nothing but this one call. `after` then need not verify.
  std::optional<semantics::Stimulus> stimulus = {};
  /// The input as it was before --lower-with, if that is given.
  std::string unlowered = {};
  /// Another release of MLIR may have written the texts.
  bool mayBeForeign = false;
  bool wantsRemarks = false;
  OwnMeanings own = {};
  /// A generated case gets more calls for this: it has made a pattern do what
  /// few others have.
  bool isRare = false;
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

using Request =
    std::variant<CheckRequest, TransformRequest, MutateRequest, DrawRequest,
                 ShrinkRequest, CompareRequest, TimeRequest, RetraceRequest,
                 PortraitRequest, CutRequest, SliceRequest, PassInputsRequest,
                 RealRunRequest, semantics::FoldRequest,
                 semantics::ConstantsRequest, SeedRequest, TriggersRequest>;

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
  Pipeline pipeline = {};
};

/// Requests go to a child of the worker. These two tell of its life.
struct ChildStarted {
  int pid;
};
struct ChildEnded {
  int waitStatus;
};

/// What the executor asks of a team's tool, in the middle of a comparison. It
/// waits for the reply.
using Question =
    std::variant<semantics::FoldRequest, semantics::ConstantsRequest>;

using Reply = std::variant<CheckReply, TextReply, ShrinkReply, CompareReply,
                           TimeReply, RetraceReply, StepPortrait, CutReply,
                           SliceReply, PassInputsReply, RealRun, ChildStarted,
                           ChildEnded, Question, semantics::FoldReply,
                           semantics::ConstantsReply, SeedReply, TriggersReply>;

/// A worker inherits these descriptors. The variable says which probe is to
/// serve them, the "preloaded" or the "linked" one.
inline constexpr int channelFd = 3, activityFd = 4;
inline constexpr const char *workerVariable = "PLUMB_WORKER";

/// The protocol's name holds a version, and a hash of the messages' layout.
const std::string &protocolName();

} // namespace plumb
