// One thing that a pattern does to a scenario's op, such as "try replace A".
#pragma once

#include "llvm/ADT/StringRef.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace plumb::scn {

/// docs/scenarios.md says what each does.
enum class Action : uint8_t {
  Replace,
  Expand,
  Pick,
  Tap,
  Modify,
  Redirect,
  RedirectAndErase,
  Split,
  Signature,
  Descend,
  Clone,
  Inline,
  Forward,
  Alias,
  Fold,
  Erase,
  Decline,
};

inline constexpr std::array<llvm::StringLiteral, 17> actionNames = {
    "replace",        "expand", "pick",      "tap",     "modify", "redirect",
    "redirect_erase", "split",  "signature", "descend", "clone",  "inline",
    "forward",        "alias",  "fold",      "erase",   "decline"};

inline llvm::StringRef nameOf(Action action) {
  return actionNames[static_cast<size_t>(action)];
}

struct Step {
  Action action;
  /// Empty for a pattern without a type converter.
  llvm::StringRef converter = {};
  /// The pattern does its work, then fails. The next step gets its turn.
  bool isTry = false;

  /// The result refers to `text`.
  static std::optional<Step> parse(llvm::StringRef text);
  std::string str() const;
};

} // namespace plumb::scn
