// IR plus a pipeline: a generated scenario, a user's test, a corpus entry or a
// reproducer. docs/formats.md describes the file.
#pragma once

#include "fuzz/Protocol.h"
#include "fuzz/Toolbox.h"
#include "generators/scenario/Step.h"

namespace plumb {

/// What a corpus entry records for one driver.
namespace expectation {
inline constexpr llvm::StringLiteral success = "success", failure = "failure",
                                     skip = "skip";
} // namespace expectation

struct Case {
  /// The file, or a label for a generated case.
  std::string name;
  std::string text;
  std::vector<std::string> flags;
  Conditions conditions = {};
  /// One of `expectation`, or the name of the property that fails.
  std::map<Driver, std::string> expected = {};
  /// It came from our generators, whose patterns keep the rules.
  bool generated = false;
};

} // namespace plumb
