#include "properties/runs/Agreement.h"

namespace plumb {
using llvm::StringRef;

Verdict checkDigestsAgree(const Digest &first, const Digest &second,
                          OutputsDiffer::Kind kind) {
  auto [one, other] = std::ranges::mismatch(
      first, second, {}, &DigestedOp::hash, &DigestedOp::hash);
  if (one == first.end() && other == second.end())
    return {};
  return {{OutputsDiffer{kind, (one == first.end() ? other : one)->op}}};
}

Verdict checkOutputsAreSame(const PrintedOutput &first,
                            const PrintedOutput &second) {
  for (StringRef left = first.text, right = second.text;
       !left.empty() || !right.empty();) {
    auto [one, leftRest] = left.split('\n');
    auto [another, rightRest] = right.split('\n');
    if (one != another)
      return {{OutputVaries{one.trim().str(), another.trim().str(),
                            first.hash == second.hash}}};
    left = leftRest;
    right = rightRest;
  }
  return {};
}

} // namespace plumb
