// What a drill's file says, and what a run leaves in it.
#pragma once

#include "generators/scenarios/Drills.h"
#include "mlir/IR/Operation.h"

namespace plumb::drill {
using namespace mlir;

struct Settings {
  /// An index into `kindNames`.
  size_t kind;
  /// The choices of each round.
  std::vector<std::vector<uint8_t>> rounds = {};
  /// An earlier release stored this in place of the choices.
  std::optional<uint64_t> seed = {};
  bool rollback = true;
  /// The drill also asks for what only the engine promises.
  bool beyondStock = false;

  /// Emits an error if they are malformed.
  static std::optional<Settings> read(Operation *root);
  static void setRollback(Operation *root, bool rollback);
};

/// The first answer that was not the model's.
struct Mismatch {
  std::string question, given, wanted;
  /// The calls that led to it.
  std::vector<std::string> story = {};

  static std::optional<Mismatch> read(Operation *root);
  void write(Operation *root) const;
};

/// What `run` needs loaded, beside the dialects of scenarios. MLIR 22 only.
void registerDialects(DialectRegistry &registry);

/// Runs the drill that `root` asks for. A mismatch is an error. MLIR 22 only.
LogicalResult run(Operation *root);

} // namespace plumb::drill
