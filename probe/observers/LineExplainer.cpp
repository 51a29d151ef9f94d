#include "probe/observers/LineExplainer.h"

#include "llvm/Support/FormatVariadic.h"

namespace plumb {

LineExplainer::LineExplainer(Operation *root, unsigned line) : line(line) {
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (OpRef found = refTo(op); found.position.line == line)
      opsOfInput.push_back(std::move(found));
  });
}

static std::string outcomeOf(const Attempt &attempt) {
  if (attempt.applied)
    return "applied";
  if (attempt.matched && attempt.illegal.empty())
    return "applied, but the driver undid it";
  if (attempt.matched)
    return llvm::formatv(
        "applied, but left a '{0}' that could not be legalized",
        attempt.illegal.front().name.getStringRef());
  if (attempt.step.isFold)
    return "declined";
  return attempt.reason.empty() ? "declined, and gave no reason"
                                : "declined: " + attempt.reason;
}

void LineExplainer::attemptEnds(const Attempt &attempt) {
  OpRef op = attempt.step.ref().root;
  if (op.position.line != line || attempt.call.pass.empty())
    return;
  auto visit = llvm::find_if(visits, [&](const Visit &each) {
    return each.pass == attempt.call.pass && each.op == op;
  });
  if (visit == visits.end())
    visit = visits.insert(visit,
                          {attempt.call.pass,
                           op,
                           {},
                           attempt.call.patterns.getPDLByteCode() != nullptr});
  visit->hasUnmatchedPdl &= attempt.step.isFold || attempt.step.code;
  std::string outcome = attempt.step.pattern.str() + " " + outcomeOf(attempt);
  if (!llvm::is_contained(visit->outcomes, outcome))
    visit->outcomes.push_back(std::move(outcome));
}

Explanation LineExplainer::finish() const {
  Explanation lines;
  for (const OpRef &op : opsOfInput)
    if (!llvm::is_contained(llvm::map_range(visits, std::mem_fn(&Visit::op)),
                            op))
      lines.push_back(
          {0,
           {op.position,
            llvm::formatv(
                "no pattern was tried on '{0}': none matches it, it is "
                "legal, it was erased first, or no driver came to it",
                op.name)}});
  for (const Visit &visit : visits) {
    lines.push_back(
        {0,
         {visit.op.position, llvm::formatv("pass {0} tried these on '{1}'",
                                           visit.pass, visit.op.name)}});
    for (const std::string &outcome : visit.outcomes)
      lines.push_back({1, {{}, outcome}});
    if (visit.hasUnmatchedPdl)
      lines.push_back({1, {{}, "no PDL pattern matched"}});
  }
  return lines;
}

} // namespace plumb
