// What the executor is asked, and what it asks in turn.
#pragma once

#include "fuzz/protocol/Editing.h"
#include "properties/findings/FunctionCounts.h"
#include "properties/findings/Verdict.h"
#include "semantics/world/Folding.h"
#include "semantics/world/Target.h"

namespace plumb {

struct CompareReply {
  /// Unset if there is no function to compare.
  std::optional<Verdict> verdict = {};
  FunctionCounts counts = {};
  /// Why a text could not be read.
  std::optional<Remark> error = {};
  /// Why each function was not proved, if that was asked for.
  std::vector<Remark> remarks = {};
  /// What our verifier says of an output from another release, if it accepts
  /// the input.
  std::optional<Remark> rejection = {};
  /// For a round: it has left questions for the next one.
  bool isWaiting = false;
  /// A team's folders or its interpreter may have had a say.
  bool restsOnTool = false;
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
  /// Each question starts the tool, so they are to be asked many at a time.
  bool isBlackBox = false;
  /// Set if there is an interpreter, to how far its floats may be off.
  std::optional<double> interpreter = {};
  /// If this is set, the request only collects questions. They are asked when a
  /// request of another round comes.
  std::optional<unsigned> round = {};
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
  /// Set if another release of MLIR may have written the texts: to that
  /// release, or to 0 if it is not known.
  std::optional<unsigned> foreignRelease = {};
  bool wantsRemarks = false;
  OwnMeanings own = {};
  /// A generated case gets more calls for this: it has made a pattern do what
  /// few others have.
  bool isRare = false;
};

struct TextsReply {
  /// Empty where the tool has refused, and unset where it has died.
  std::vector<std::optional<std::string>> texts = {};
};

/// For a black box: runs the folders on each module, and no pattern.
struct FoldModulesRequest {
  using Reply = TextsReply;
  std::vector<std::string> modules;
};

/// Has a team's interpreter run a function. Both texts are JSON, as
/// docs/outside.md describes it.
struct InterpretRequest {
  using Reply = TextReply;
  std::string calls;
};

/// What the executor asks of a team's tool, in the middle of a comparison. It
/// waits for the reply.
using Question =
    std::variant<semantics::FoldRequest, semantics::ConstantsRequest,
                 FoldModulesRequest, InterpretRequest>;

} // namespace plumb
