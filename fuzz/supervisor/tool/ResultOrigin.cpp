// Finds the step after which a function first gives a wrong result.
#include "fuzz/supervisor/tool/ResultChecker.h"

#include "properties/findings/Diff.h"
#include "properties/runs/Bisection.h"

namespace plumb {

/// The function's lines in a module in the generic form, or else all lines.
static StringRef textOfFunction(StringRef module, StringRef name) {
  size_t at = module.find(("sym_name = \"" + name + "\"").str());
  if (at == StringRef::npos)
    return module;
  StringRef rest = module.substr(module.take_front(at).rfind('\n') + 1);
  return rest.split(("\n" + rest.take_while(llvm::isSpace) + "})").str()).first;
}

/// As in " -arith.subi +arith.addi": the kinds of op of which there are now
/// fewer, and more. The texts are in the generic form.
static std::string footprintOf(StringRef before, StringRef after) {
  std::map<StringRef, int> growth;
  for (auto [text, sign] : {std::pair(before, -1), {after, 1}})
    for (StringRef line : llvm::split(text, '\n'))
      if (auto [name, rest] = line.split('"').second.split('"');
          rest.starts_with("(") && !name.ends_with("constant") &&
          name != "builtin.unrealized_conversion_cast")
        growth[name] += sign;
  std::string text;
  for (auto [name, count] : growth)
    if (count != 0)
      text += ((count < 0 ? " -" : " +") + name).str();
  return text.empty() ? " the same kinds" : text;
}

CutReply ResultChecker::cutAt(const Search &search,
                              std::optional<CutPoint> point) {
  const Case &testCase = search.testCase;
  return replyIn(search.subject.ask(
      testCase,
      CutRequest{{testCase.name, testCase.text}, testCase.conditions, point},
      search.cpuSeconds));
}

void ResultChecker::bisect(Search &search, Finding &finding) {
  const auto &wrong = std::get<WrongResult>(finding.violation);
  CompareRequest request = search.request;
  request.stimulus = wrong.witness.stimulus;
  Bisection bisection(search.right, search.wrong);
  auto endsPass = [&](ptrdiff_t index) {
    return search.stretches[index].endsPass;
  };
  for (unsigned triesLeft = 48; triesLeft > 0; --triesLeft) {
    // The IR after a whole pass is the most likely to have a meaning.
    std::vector<ptrdiff_t> picked = bisection.pick(1, endsPass);
    if (picked.empty())
      picked = bisection.pick(1);
    if (picked.empty())
      break;
    request.after.text = cutAt(search, search.stretches[picked[0]].end).text;
    std::optional<Verdict> verdict =
        compare(search.testCase, request, search.cpuSeconds).verdict;
    std::optional<bool> isWrong;
    if (verdict && !verdict->skip) {
      isWrong = verdict->isViolated();
      (*isWrong ? search.after : search.before) = request.after.text;
    }
    bisection.record(picked[0], isWrong);
  }
  search.right = bisection.good();
  search.wrong = bisection.bad();

  ArrayRef<Stretch> suspects =
      ArrayRef(search.stretches)
          .slice(search.right + 1, search.wrong - search.right);
  Evidence &evidence = finding.evidence;
  StringRef before = textOfFunction(search.before, wrong.function),
            after = textOfFunction(search.after, wrong.function);
  if (!suspects.empty() && llvm::all_of(suspects, [&](const Stretch &each) {
        return each.pass == suspects.back().pass;
      })) {
    if (!search.subject.can.seesSteps)
      evidence.formerPass = evidence.pass;
    else if (suspects.size() == 1)
      evidence.scene = suspects.back().origin;
    evidence.pass = suspects.back().pass;
    evidence.outermostPass = suspects.back().outermostPass;
    evidence.rollback = suspects.back().rollback;
    evidence.diff = diffOf(before, after);
    evidence.footprint.clear();
  }
  // The footprint of a generated program would make a new fault of each one.
  const auto *origin = std::get_if<Origin>(&evidence.scene);
  if (!search.testCase.isGenerated() &&
      !(origin && !origin->step.effect.empty()))
    evidence.footprint += footprintOf(before, after);
}

ResultChecker::Cause ResultChecker::findOrigin(Search search,
                                               Finding &finding) {
  auto &wrong = std::get<WrongResult>(finding.violation);
  CompareRequest &request = search.request;
  CutReply whole = cutAt(search, std::nullopt);
  if (search.subject.can.seesSteps)
    wrong.position = whole.symbols[wrong.function];
  request.function = wrong.path;
  search.stretches = std::move(whole.stretches);
  search.wrong = std::ssize(search.stretches) - 1;
  search.before = std::move(whole.text);
  // Nothing is freed until the pass for that has ended.
  for (auto [index, stretch] : llvm::enumerate(search.stretches))
    if (wrong.witness.kind == semantics::Witness::Leak && stretch.endsPass &&
        insertsDeallocations(stretch.pass))
      search.right = static_cast<ptrdiff_t>(index) - 1;
  // Alone, a function may come through the pipeline unharmed.
  if (request.before.text.empty()) {
    request.before.text = search.before;
    prepare(search.testCase, request, search.cpuSeconds);
    if (!search.stretches.empty())
      request.after.text = cutAt(search, search.stretches.back().end).text;
    request.stimulus = wrong.witness.stimulus;
    if (!compare(search.testCase, request, search.cpuSeconds)
             .verdict.value_or(Verdict())
             .isViolated())
      return Cause::NotReproduced;
  }
  search.after = search.output = request.after.text;

  for (Evidence unblamed = finding.evidence;; finding.evidence = unblamed) {
    bisect(search, finding);
    if (request.target.tolerance || !isApproximation(finding))
      return Cause::Fault;
    if (Cause cause = lookPastApproximation(search, finding);
        cause != Cause::Fault)
      return cause;
  }
}

std::pair<size_t, size_t> ResultChecker::findOrigins(const Search &whole,
                                                     Findings &findings) {
  const Case &testCase = whole.testCase;
  // Each search runs the pipeline several times. On the whole module, that
  // would take time in the square of the number of wrong functions.
  SliceRequest slicing{{testCase.name, testCase.text}, {}};
  for (const Finding &finding : findings)
    slicing.symbols.push_back(
        std::get<WrongResult>(finding.violation).function);
  SliceReply slices;
  if (findings.size() > 1)
    slices = replyIn(
        whole.subject.ask(testCase, std::move(slicing), whole.cpuSeconds));
  Case part = testCase;
  CompareRequest onPart = whole.request;
  onPart.before = onPart.after = {};
  onPart.unlowered = {};
  size_t tolerated = 0, undecided = 0;
  for (Finding &finding : std::exchange(findings, {})) {
    auto &wrong = std::get<WrongResult>(finding.violation);
    part.text = slices.texts[wrong.function];
    Cause cause =
        part.text.empty()
            ? Cause::NotReproduced
            : findOrigin({whole.subject, part, onPart, whole.cpuSeconds},
                         finding);
    if (cause == Cause::NotReproduced)
      cause = findOrigin(whole, finding);
    else
      wrong.slice = part.text;
    tolerated += cause == Cause::Tolerated;
    undecided += cause == Cause::Undecided;
    if (cause != Cause::Tolerated && cause != Cause::Undecided)
      findings.push_back(std::move(finding));
  }
  return {tolerated, undecided};
}

} // namespace plumb
