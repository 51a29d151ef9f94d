#include "properties/runs/Agreement.h"

namespace plumb {
using llvm::StringRef;

using Checkpoints = llvm::ArrayRef<Checkpoint>;

static Checkpoints consumePass(Checkpoints &run) {
  size_t inside = run.take_until(std::mem_fn(&Checkpoint::endsPass)).size();
  Checkpoints pass = run.take_front(inside + 1);
  run = run.drop_front(pass.size());
  return pass;
}

std::optional<Checkpoint> findFirstVariation(Checkpoints first,
                                             Checkpoints second) {
  while (!first.empty() && !second.empty()) {
    Checkpoints one = consumePass(first), other = consumePass(second);
    if (one.back().hash == other.back().hash)
      continue;
    size_t index = std::min(one.size(), other.size()) - 1;
    while (index > 0 && one[index - 1].hash != other[index - 1].hash)
      --index;
    Checkpoint found = one[index];
    const std::optional<Origin> &ours = found.stretch,
                                &theirs = other[index].stretch;
    if (!ours || !theirs || ours->kind != theirs->kind ||
        ours->step.pattern != theirs->step.pattern ||
        ours->step.root != theirs->step.root)
      found.stretch.reset();
    return found;
  }
  return std::nullopt;
}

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
