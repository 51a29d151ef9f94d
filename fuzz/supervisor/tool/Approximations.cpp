// A pass or a pattern may change floats on purpose. It is held to a tolerance,
// which excuses no other difference, and no other step.
#include "fuzz/supervisor/tool/ResultChecker.h"

namespace plumb {

bool ResultChecker::isApproximation(const Finding &finding) const {
  Blame blamed = blame(finding);
  return llvm::any_of(tool.results.approximations, [&](StringRef name) {
    StringRef pattern =
        blamed.step ? StringRef(blamed.step->pattern).split('<').first : "";
    return finding.evidence.pass == name ||
           (pattern.consume_back(name) &&
            (pattern.empty() || pattern.ends_with("::")));
  });
}

ResultChecker::Cause ResultChecker::lookPastApproximation(Search &search,
                                                          Finding &finding) {
  ptrdiff_t last = search.wrong;
  while (
      llvm::is_contained(tool.results.approximations, finding.evidence.pass) &&
      last + 1 < std::ssize(search.stretches) &&
      search.stretches[last + 1].pass == finding.evidence.pass)
    ++last;
  if (last != search.wrong)
    search.after = cutAt(search, search.stretches[last].end).text;

  Cause cause = Cause::Tolerated;
  auto differs = [&](const std::string &before, const std::string &after,
                     bool approximates) {
    CompareRequest request = search.request;
    request.before.text = before;
    request.after.text = after;
    request.stimulus.reset();
    request.unlowered.clear();
    if (approximates) {
      request.target.tolerance = tool.results.tolerance;
      request.solverSeconds = 0;
    }
    prepare(search.testCase, request, search.cpuSeconds);
    std::optional<Verdict> verdict =
        compare(search.testCase, request, search.cpuSeconds).verdict;
    if (!verdict || verdict->skip)
      cause = Cause::Undecided;
    if (!verdict || !verdict->isViolated())
      return false;
    std::get<WrongResult>(finding.violation).witness =
        std::get<WrongResult>(verdict->violations.front()).witness;
    search.request = std::move(request);
    return true;
  };
  if (differs(search.before, search.after, /*approximates=*/true)) {
    search.wrong = last;
    return Cause::Fault;
  }
  if (!differs(search.after, search.output, /*approximates=*/false))
    return cause;
  search.before = std::exchange(search.after, search.output);
  search.right = last;
  search.wrong = std::ssize(search.stretches) - 1;
  return Cause::Fault;
}

} // namespace plumb
