// The state that the parts of one conversion share.
#pragma once

#include "engine/casts/Materializer.h"
#include "engine/erase/Eraser.h"

namespace plumb::engine {

class Workspace {
public:
  Workspace(MLIRContext *context, const ConversionConfig &config,
            const Options &options)
      : ownContext(context), ownConfig(config), ownOptions(options),
        ownListener(config.listener), ownStats{options.stats},
        ownDoomed(ownGraveyard),
        ownCasts(context, config, options.placement, ownDoomed, ownStats),
        ownEraser(ownGraveyard, ownListener) {}
  Workspace(const Workspace &) = delete;

  MLIRContext *context() const { return ownContext; }
  const ConversionConfig &config() const { return ownConfig; }
  const Options &options() const { return ownOptions; }
  RewriterBase::Listener *listener() const { return ownListener; }

  Statistics &stats() { return ownStats; }
  Graveyard &graveyard() { return ownGraveyard; }
  DoomedSet &doomed() { return ownDoomed; }
  ValueMapping &mapping() { return ownMapping; }
  Materializer &casts() { return ownCasts; }
  Eraser &eraser() { return ownEraser; }

  /// Points a use at `value`. Its owner does not count as modified by the
  /// running pattern, and so is not legalized ahead of its turn.
  void redirect(OpOperand &use, Value value, bool announce = true);
  void redirectAll(Value from, Value to);
  void announceReplacement(Operation *op, ValueRange values);
  /// The listener never hears that one of the engine's casts came or changed.
  bool shouldAnnounce(Operation *op) {
    return listener() && !graveyard().holds(op) && !casts().find(op);
  }

  /// Gives a user of an erased value a cast from nothing, which fails the
  /// conversion unless the user goes too.
  void orphan(OpOperand &use, const Pattern *culprit);
  /// A value can get a user after it was erased, as a replacement.
  void orphanUsersOfBuried();
  /// Frees what is buried, so that new ops can take its memory. No link may be
  /// looked at afterwards, and the casts among it must have been forgotten.
  void freeBuried();
  /// Lets the eraser finish, orphaning the users that hold it up.
  void finishErasing(const Pattern *culprit);
  /// Fails if a block was erased while a branch to it stays.
  LogicalResult checkBranches(const Pattern *culprit);

private:
  MLIRContext *ownContext;
  const ConversionConfig &ownConfig;
  Options ownOptions;
  RewriterBase::Listener *ownListener;
  Statistics ownStats;
  Graveyard ownGraveyard;
  DoomedSet ownDoomed;
  ValueMapping ownMapping;
  Materializer ownCasts;
  Eraser ownEraser;
};

} // namespace plumb::engine
