// Names the calls of a worker's stack, by the symbols and the debug information
// of its files.
#pragma once

#include "properties/Finding.h"

namespace plumb {

struct Frame {
  /// Mangled. Empty if the file does not say.
  std::string function;
  Position position;
};
using Frames = std::vector<Frame>;

/// `stack` is as Stack.h prints it, in a process of `program`. For one that was
/// taken in a signal handler, the handler's own calls are left out.
Frames symbolize(llvm::StringRef stack, llvm::StringRef program,
                 bool isFromSignal);

/// The innermost line that is neither LLVM's, the system's nor ours.
std::optional<Remark> findUsersCode(const Frames &frames);

} // namespace plumb
