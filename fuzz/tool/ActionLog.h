// Follows what a tool prints under --log-actions-to.
#pragma once

#include "properties/Finding.h"

#include <map>

namespace plumb {

class ActionLog {
public:
  void read(llvm::StringRef line);

  /// Says what was under way when the log ended.
  void blameDeath(Finding &finding) const;
  /// Says which pass ran last, and which of its patterns was nearest.
  void blameInvalid(Finding &finding) const;

  uint64_t conversions = 0;

private:
  struct Action {
    enum class Kind : uint8_t { Pass, Conversion, Pattern, Other } kind;
    std::string name, op;
    Position position;
  };

  const Action *innermost(Action::Kind kind) const;

  std::vector<Action> open;
  std::string lastPass;
  /// The last of that pass's patterns at each line.
  std::map<unsigned, Action> patternAt;
};

/// The errors in what a tool wrote to standard error, for input `name`.
std::vector<Remark> readErrors(llvm::StringRef output, llvm::StringRef name);

} // namespace plumb
