// Which findings to read first, and which of them probably share a cause.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"
#include "properties/blame/Diagnosis.h"

namespace plumb {

/// What a fault does to a compiler's users, the worst first.
enum class Impact : uint8_t {
  WrongResult,
  MemoryError,
  Crash,
  InvalidIR,
  OtherError,
  Warning
};
inline constexpr std::array<llvm::StringLiteral, 6> impactNames{
    "wrong-result", "memory-error", "crash",
    "invalid-ir",   "other-error",  "warning"};
inline StringRef nameOf(Impact impact) {
  return impactNames[static_cast<size_t>(impact)];
}

Impact impactOf(Property property, Severity severity);
inline Impact impactOf(const Finding &finding) {
  return impactOf(finding.property, severityOf(finding));
}

/// A pattern's class without its namespaces and template arguments.
StringRef shortNameOf(StringRef pattern);

/// The parts of a diagnosis that a nightly state keeps, so that the findings of
/// any night can be sorted and grouped with tonight's.
struct Symptom {
  std::string property = {}, kind = {}, culprit = {};
  std::string pass = {}, pattern = {}, op = {}, frame = {};
  std::optional<bool> rollback = {};
  Severity severity = Severity::Error;
  std::string sharedCause = {}, signature = {};

  static Symptom of(const Diagnosis &found);
  Impact impact() const;
  /// Equal for findings that probably have one cause. It is eight hexadecimal
  /// digits, and does not depend on the input or the driver.
  std::string group() const;
};

} // namespace plumb
