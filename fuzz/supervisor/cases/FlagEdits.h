// Ways to shorten a list of pass flags.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"

#include <optional>
#include <string>
#include <vector>

namespace plumb {

using Flags = std::vector<std::string>;

/// Each result lacks one flag, a pass's options, or one part of a pipeline.
std::vector<Flags> shorterFlags(const Flags &flags);

/// The flags with one option of a pass set to another size or truth value. Only
/// options that choose how to do a thing vary, and none that makes a promise.
std::vector<Flags> flagsWithOtherOptions(const Flags &flags);

struct Prefix {
  Flags flags;
  /// The name of its last flag, or of the last pass in that flag's pipeline.
  std::string lastPass;
  /// The flag that runs only that pass.
  std::string alone;
};

/// The flags up to each of them, and up to each pass of a textual pipeline.
std::vector<Prefix> prefixesOf(const Flags &flags);

/// The flags that say how to read the input, and so run no pass.
Flags flagsForReading(const Flags &flags);
/// The flags that load, read, verify or print.
Flags flagsWithoutPasses(const Flags &flags);
/// False if all flags are about reading, verifying or printing.
bool runsPass(const Flags &flags);
/// LLVM takes an unknown flag that begins with an h for -h, and then prints its
/// help and succeeds. This is the error to give instead, if a flag could do
/// that.
std::optional<std::string> explainHelp(const Flags &flags);

} // namespace plumb
