// Says whose fault a finding is. This is the only place that does, and it goes
// by the typed evidence alone.
#pragma once

#include "properties/findings/Finding.h"

namespace plumb {

enum class Culprit : uint8_t { Unknown, Driver, Pattern, Pass, Input };

/// Empty for `Unknown`.
inline llvm::StringRef nameOf(Culprit culprit) {
  return std::array{"", "driver", "pattern", "pass",
                    "input"}[static_cast<size_t>(culprit)];
}

/// How the same case went on the other driver, which shares no code.
enum class OtherDriver : uint8_t { Unknown, SameFault, WentWell };

/// What decided, where a reader should be told or a known list may ask.
enum class Ground : uint8_t {
  Plain,
  EarlierBreach,
  UnreachableBlock,
  SignatureNotFollowed,
  BuiltByConverter,
  VerifierOnNewOp,
  VerifierOnOutput,
  EndlessRewriting,
  InConverter,
  InTarget,
  InFolder,
  InRewriterCall,
  AfterPatterns,
  EndlessFolding,
  FoldsToItself,
  CastUsesItself,
  OnlyCastsVary,
  NullFromPass,
  AppliedAnalysis,
  Refusal,
  BrokenPromise,
  SeenFromOutside,
  NeedsNoPattern,
  SeveralSuspects,
};

struct Blame {
  Culprit culprit = Culprit::Unknown;
  /// The guilty step. With another culprit, the one that was under way.
  std::optional<StepRef> step = {};
  Ground ground = Ground::Plain;
};

enum class Severity : uint8_t { Error, Warning };

inline llvm::StringRef nameOf(Severity severity) {
  return severity == Severity::Error ? "error" : "warning";
}

/// A warning is a breach of contract that has no effect by itself.
Severity severityOf(const Finding &finding);

/// The step does not depend on `other`.
Blame blame(const Finding &finding, OtherDriver other = OtherDriver::Unknown);

} // namespace plumb
