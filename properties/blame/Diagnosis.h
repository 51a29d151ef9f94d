// A finding and its blame, in words, for reports and for telling faults apart.
#pragma once

#include "properties/blame/Blame.h"
#include "properties/findings/Wording.h"

namespace plumb {

/// An empty string means that the field is unknown.
struct Diagnosis : Wording {
  Property property;
  Culprit culprit;
  std::string pass = {}, pattern = {};
  std::optional<bool> rollback = {};
  /// Tells apart faults that otherwise look the same, so that a known list can
  /// excuse the one without the others.
  std::string cause = {};
  Severity severity = Severity::Error;
  /// Warnings with the same text here have one cause, and one cure.
  std::string sharedCause = {};
  /// A known list may be from a release that did not name this step. It has
  /// this site instead.
  std::optional<std::string> formerSite = {};
  /// Tells apart the faults of one pattern or pass, and survives edits to their
  /// source. It ends with the footprint, if there is one, behind a semicolon.
  std::string signature = {};
  /// The guilty step's code is in MLIR's shared library.
  bool isInMlir = false;
};

Diagnosis diagnose(const Finding &finding,
                   OtherDriver other = OtherDriver::Unknown);

} // namespace plumb
