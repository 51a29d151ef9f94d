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
  /// Names a fault of a driver that shows just as users' own faults do, so that
  /// a known list can excuse the one without the others.
  std::string cause = {};
};

Diagnosis diagnose(const Finding &finding,
                   OtherDriver other = OtherDriver::Unknown);

} // namespace plumb
