// Watches one run of a pass pipeline, and applies each property where it holds.
#pragma once

#include "mlir/Transforms/DialectConversion.h"
#include "properties/Activity.h"
#include "properties/ConversionWatch.h"
#include "properties/DanglingUse.h"
#include "properties/patterns/Authors.h"
#include "properties/patterns/Contract.h"
#include "properties/patterns/PatternWatch.h"

#include "llvm/ADT/SetVector.h"

#include <map>

namespace mlir {
class Pass;
class PassManager;
} // namespace mlir

namespace plumb {

struct ProbeOptions {
  /// Attach no listener and no proxies, since they can change what a driver
  /// does.
  bool bare = false;
  /// Whether invalid IR is a finding. A test may expect the verifier's error.
  bool expectValid = true;
  /// The engine promises the whole erase order even with rollback on. MLIR's
  /// other ways to erase are no business of its, and are then not watched.
  bool onEngine = false;
  /// The patterns make every change through the rewriter, so one that goes
  /// unannounced is the driver's omission.
  bool patternsUseRewriter = false;
  /// Whether to run each pattern inside a proxy.
  bool proxies = false;
  /// Whether to check anything, or only tell the observers.
  bool checks = true;
  /// Verify the ops that patterns made one by one first, so that a verifier
  /// that crashes names the pattern.
  bool verifiesEachOp = false;
  /// Fail this pattern after it has succeeded for the `failAt`th time, and
  /// check only that its changes are undone.
  std::string failPattern = {};
  unsigned failAt = 0;
  SmallVector<PatternObserver *> observers = {};
  /// Called with the findings so far, whenever a crash may follow.
  std::function<void(const Findings &)> save = {};
};

struct Observations {
  /// At most one of each property, kind, frame and pattern.
  Findings findings;
  /// How often each pattern succeeded.
  std::map<std::string, uint64_t> patterns;
  /// Departures from the erase order that the driver never promised to keep.
  uint64_t unpromised = 0;
  /// The places of two ops, where a pattern was tried on the second while one
  /// was under way on the first.
  llvm::SetVector<std::pair<Location, Location>> nestedVisits;
};

class Probe {
public:
  using Driver = function_ref<LogicalResult(const FrozenRewritePatternSet &,
                                            const ConversionConfig &)>;

  /// Watches `passes` on this thread for as long as it lives.
  Probe(PassManager &passes, ProbeOptions options, Activity &activity);
  Probe(const Probe &) = delete;
  ~Probe();

  /// The probe of this thread, or null.
  static Probe *current();

  LogicalResult watchConversion(const ConversionCall &call,
                                ConversionConfig config, Driver driver);
  /// `driver` runs the greedy driver on `region`, with the listener it is
  /// given.
  LogicalResult
  watchGreedy(Region &region, RewriterBase::Listener *listener,
              function_ref<LogicalResult(RewriterBase::Listener *)> driver);
  /// `erase` is the rewriter's own `eraseOp` or `eraseBlock`.
  void watchErasure(RewriterBase &rewriter, Operation *op,
                    function_ref<void()> erase);
  void watchErasure(RewriterBase &rewriter, Block *block,
                    function_ref<void()> erase);
  LogicalResult watchFold(Operation *op, function_ref<LogicalResult()> fold);
  void willDestroy(Operation *op);
  void willDestroy(Block *block);
  void joinedBlock(Operation *op);
  /// That of the innermost conversion, or null.
  PatternWatch *patternWatch() const {
    return conversions.empty() ? nullptr : conversions.back()->watch();
  }

  /// Adds findings about the pass that ran last.
  void keep(Findings findings);
  const Observations &observations() const { return seen; }
  /// Whether the IR is not what a correct driver and pass would have left.
  bool foundDamage() const { return damaged; }
  /// Whether the IR is too damaged to print, to transform or to destroy.
  bool foundDanglingUse() const { return dangling; }

private:
  class PassHooks;
  /// A pattern under way.
  struct Running {
    StringRef name, op;
    LocationAttr location;
    FileLineColLoc place;
  };
  /// The proxies of one conversion, and the check of their contract.
  struct Proxied {
    std::optional<PatternWatch> patterns;
    std::optional<ContractChecker> contract;
    PatternWatch *watch() { return patterns ? &*patterns : nullptr; }
  };
  /// A conversion, a greedy rewrite or a lone erasure. They nest when a pattern
  /// starts one.
  struct Watched {
    /// One of these two is null.
    ConversionWatch *conversion;
    Recorder *recorder;
    const Running *outerPattern;
  };

  template <typename OpOrBlock>
  void watchWholeErasure(RewriterBase &rewriter, OpOrBlock *unit,
                         ArrayRef<Operation *> contents, StringRef function,
                         function_ref<void()> erase);
  template <typename OpOrBlock>
  void tellWatchersOf(OpOrBlock *doomed);
  void runAction(function_ref<void()> body, const tracing::Action &action);
  void runPattern(function_ref<void()> body, const tracing::Action &action);
  static Running at(Operation *op, StringRef patternName = {});
  void publish(const Running &running);
  void publishPattern();
  LogicalResult runDriver(const ConversionCall &call, ConversionConfig config,
                          Driver driver, Proxied &proxied, Operation *scope);
  bool injectsFailure(const Attempt &attempt);
  void reportBreach(Finding finding, bool isTolerated);
  void blameRollback(Findings &findings, const Proxied &proxied) const;
  /// Blames and keeps findings about the IR as it is now.
  void keepAboutIR(Findings findings, bool isAfterPass);
  void checkTrace(const Recorder &recorder, bool rollback);
  void checkTraceWithoutDriver(const Recorder &recorder, StringRef function);
  void verify(Operation *root, Findings &findings);
  void checkAfterPass(Operation *op, bool succeeded);
  /// Looks for dangling uses and, if there are none, at dominance.
  Findings checkUses(Operation *scope) const;

  MLIRContext *context;
  ProbeOptions options;
  Activity &activity;
  DanglingUseChecker references;
  SmallVector<Watched, 2> watched;
  SmallVector<Proxied *, 2> conversions;
  Authors authors;
  /// A breach in this pass after which the IR cannot be right.
  std::optional<Finding> graveBreach;
  /// Whether the pass has run patterns that had no proxies.
  bool missedPatterns = false;
  /// An `eraseOp` or `eraseBlock` is under way.
  bool erasing = false;
  const Running *pattern = nullptr;
  /// The op that the pass runs on.
  Running anchor;
  Observations seen;
  /// Later passes are skipped, as they would only fail in turn.
  bool damaged = false;
  bool dangling = false;
};

} // namespace plumb
