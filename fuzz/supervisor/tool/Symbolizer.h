// Names the calls of a worker's stack, by the symbols and the debug information
// of its files.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"
#include "probe/records/Observations.h"

namespace plumb {

struct Frame {
  /// With its scope, but without its parameters or its template's arguments.
  /// Empty if the file does not say.
  std::string function;
  Position position;
};

using Frames = std::vector<Frame>;

/// `stack` is from a process of `program`.
Frames symbolize(ArrayRef<CodeAddress> stack, StringRef program,
                 bool isFromSignal);

/// The innermost function of MLIR's. Empty if there is none.
std::string findMlirsFrame(const Frames &frames);

/// What the step has called, given the frames inside of it.
Callee findCallee(const Frames &frames);

/// The innermost function that is neither LLVM's, the system's nor ours. Empty
/// if there is none.
std::string findUsersFunction(const Frames &frames);
/// The innermost few lines of such functions.
std::vector<Position> findUsersCode(const Frames &frames);

/// The lines at which the step did wrong, or else the first of its code.
std::vector<Position> findUsersCode(const StepPortrait &step, bool isFold,
                                    StringRef program);

/// The folder of the op that `hook` belongs to. Unset if the op has none, or
/// the file has no symbols.
std::optional<CodeAddress> findFolder(const CodeAddress &hook,
                                      StringRef program);

} // namespace plumb
