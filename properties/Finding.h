// A property that did not hold, with the evidence. Plain text, so that it
// outlives the IR and can leave the worker.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace plumb {

namespace property {
inline constexpr llvm::StringLiteral dominance = "dominance",
                                     eraseOrder = "erase-order",
                                     danglingUse = "dangling-use",
                                     valid = "valid", legal = "legal",
                                     dataflow = "dataflow", casts = "casts",
                                     rollback = "rollback",
                                     listener = "listener",
                                     deterministic = "deterministic",
                                     driversAgree = "drivers-agree",
                                     sameResult = "same-result",
                                     contract = "contract", crash = "crash",
                                     hang = "hang", memory = "memory";
inline constexpr std::array all = {
    dominance, eraseOrder, danglingUse, valid,         legal,        dataflow,
    casts,     rollback,   listener,    deterministic, driversAgree, sameResult,
    contract,  crash,      hang,        memory};

/// Whether the property is about what a listener hears, and not about the IR.
inline bool concernsListener(llvm::StringRef name) {
  return name == eraseOrder || name == listener;
}
} // namespace property

namespace culprit {
inline constexpr llvm::StringLiteral driver = "driver", pattern = "pattern",
                                     pass = "pass";
} // namespace culprit

/// Unknown if the line is 0.
struct Position {
  std::string file;
  unsigned line = 0, column = 0;
  bool operator==(const Position &) const = default;
};

struct Remark {
  Position position;
  std::string text;
  bool operator==(const Remark &) const = default;
};

/// An empty string means that the field is unknown.
struct Finding {
  std::string property;
  /// Which way the property failed. Never holds an address or a line.
  std::string kind;
  Remark message;
  std::string op = {};
  std::vector<Remark> notes = {};

  std::string pass = {}, pattern = {};
  /// For a crash, the innermost function of MLIR's on the stack. For an erasure
  /// outside of a conversion, the function that did it.
  std::string frame = {};
  /// The mode of the pass's last conversion; unset if it had not begun one.
  std::optional<bool> rollback = {};

  /// One of `culprit`, as far as one driver's run shows it.
  std::string culprit = {};
  /// The culprit stands, whatever the other driver makes of the case.
  bool isProven = false;
  /// The calls that were under way, as Stack.h spells them.
  std::string stack = {};
  /// The op at fault, and the one that defines the operand at fault. These mean
  /// something only until the IR changes, and never leave the worker.
  void *subject = nullptr, *definer = nullptr;
};

using Findings = std::vector<Finding>;

} // namespace plumb
