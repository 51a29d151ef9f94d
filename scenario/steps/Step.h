// One thing that a pattern does to a scenario's op, such as "try replace A".
#pragma once

#include "compat/Release.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace plumb::scn {

inline constexpr llvm::StringLiteral planAttrName = "scn.plan",
                                     drillAttrName = "scn.drill";
inline constexpr llvm::StringLiteral convertPassName = "scn-convert";

/// docs/scenarios.md says what each does.
enum class Action : uint8_t {
  Replace,
  Expand,
  Pick,
  Tap,
  Split,
  Lookup,
  Move,
  Cancel,
  Modify,
  FoldInPlace,
  Redirect,
  RedirectIf,
  RedirectAndErase,
  Signature,
  Bind,
  Rebuild,
  Shuffle,
  Prune,
  Clone,
  Descend,
  Peek,
  Inline,
  Forward,
  Alias,
  Fold,
  Constant,
  Erase,
  Decline,
  Misuse,
};

inline constexpr std::array<llvm::StringLiteral, 29> actionNames = {
    "replace",  "expand",      "pick",           "tap",       "split",
    "lookup",   "move",        "cancel",         "modify",    "fold_in_place",
    "redirect", "redirect_if", "redirect_erase", "signature", "bind",
    "rebuild",  "shuffle",     "prune",          "clone",     "descend",
    "peek",     "inline",      "forward",        "alias",     "fold",
    "constant", "erase",       "decline",        "misuse"};

/// Whether the action relies on the op being as the scenario wrote it.
inline bool mustComeFirst(Action action) {
  return action == Action::Move || action == Action::Bind ||
         action == Action::Prune || action == Action::Inline;
}
/// Whether the action has ops in the regions legalized, so that some may be
/// replaced already.
inline bool legalizesNested(Action action) {
  return action == Action::Descend || action == Action::Peek;
}
/// Whether the action must meet no op in the regions that is replaced already.
inline bool needsRegionsIntact(Action action) {
  return action == Action::Signature || action == Action::Rebuild ||
         action == Action::Shuffle || action == Action::Clone ||
         action == Action::Peek;
}

/// Whether the rewriter of this MLIR has what the action calls.
inline bool isAvailable(Action action) {
  return compat::rewriterLegalizes ||
         !(legalizesNested(action) || action == Action::Redirect ||
           action == Action::RedirectIf || action == Action::RedirectAndErase ||
           action == Action::Misuse);
}

inline llvm::StringRef nameOf(Action action) {
  return actionNames[static_cast<size_t>(action)];
}

struct PlanStep {
  Action action;
  /// Empty for a pattern without a type converter.
  llvm::StringRef converter = {};
  /// The pattern does its work, then fails. The next step gets its turn.
  bool isTry = false;

  /// The result refers to `text`.
  static std::optional<PlanStep> parse(llvm::StringRef text);
  std::string str() const;
};

} // namespace plumb::scn
