// What the reports have in common.
#pragma once

#include "fuzz/findings/Summary.h"

namespace plumb {

/// As in "a.mlir:7:3".
std::string spell(const Position &position);
std::string spell(const Remark &remark);
/// As in "driver: stock, rollback on; pass: a; pattern: B; culprit: pattern".
std::string spellBlame(llvm::StringRef drivers, std::optional<bool> rollback,
                       llvm::StringRef pass, llvm::StringRef pattern,
                       llvm::StringRef culprit);
bool isInExample(const Position &position, const Fault &fault);
/// A generated case has no file but its reproducer.
Position locate(Position position, const Fault &fault);
/// The shell command that shows the fault again. Empty without a reproducer.
std::string replayCommand(const Fault &fault, const Toolbox &toolbox);
/// Known faults first, so that the new ones end up on the screen.
std::vector<const Fault *> inOrder(const Summary &summary);

struct ShownFault {
  const Fault *fault;
  /// A driver's name, or "both".
  llvm::StringRef drivers;
};
/// A pattern's fault shows on both drivers, and once is enough to read it.
std::vector<ShownFault> withTwinsMerged(const Summary &summary);

llvm::json::Value orNull(llvm::StringRef text);
llvm::json::Value toJson(const Remark &remark);

} // namespace plumb
