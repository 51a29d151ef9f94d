// The state that the parts of one conversion share.
#pragma once

#include "engine/Eraser.h"
#include "engine/Materializer.h"

namespace plumb::engine {

struct Workspace {
  Workspace(MLIRContext *context, const ConversionConfig &config,
            const Options &options)
      : context(context), config(config), options(options),
        listener(config.listener), stats{options.stats}, doomed(graveyard),
        casts(context, config, options.placement, doomed, stats),
        eraser(graveyard, listener) {}

  /// Points a use at `value`. Its owner does not count as modified by the
  /// running pattern, and so is not legalized ahead of its turn.
  void redirect(OpOperand &use, Value value, bool announce = true);
  void redirectAll(Value from, Value to);
  void announceReplacement(Operation *op, ValueRange values);
  /// The listener never hears that one of the engine's casts came or changed.
  bool shouldAnnounce(Operation *op) {
    return listener && !graveyard.holds(op) && !casts.find(op);
  }

  /// Gives a user of an erased value a cast from nothing, which fails the
  /// conversion unless the user goes too.
  void orphan(OpOperand &use, const Pattern *culprit);
  /// A value can get a user after it was erased, as a replacement.
  void orphanUsersOfBuried();
  /// Lets the eraser finish, orphaning the users that hold it up.
  void finishErasing(const Pattern *culprit);
  /// Fails if a block was erased while a branch to it stays.
  LogicalResult checkBranches(const Pattern *culprit);

  MLIRContext *context;
  const ConversionConfig &config;
  Options options;
  RewriterBase::Listener *listener;
  Statistics stats;
  Graveyard graveyard;
  DoomedSet doomed;
  ValueMapping mapping;
  Materializer casts;
  Eraser eraser;
};

} // namespace plumb::engine
