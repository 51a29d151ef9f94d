// Finds the step after which a function first gives a wrong result.
#include "fuzz/supervisor/tool/Footprint.h"
#include "fuzz/supervisor/tool/ResultChecker.h"
#include "properties/findings/Diff.h"
#include "properties/runs/Bisection.h"
#include "llvm/ADT/SetVector.h"

namespace plumb {

/// The function's lines in a module in the generic form, or else all lines.
static StringRef textOfFunction(StringRef module, StringRef name) {
  size_t at = module.find(("sym_name = \"" + name + "\"").str());
  if (at == StringRef::npos)
    return module;
  StringRef rest = module.substr(module.take_front(at).rfind('\n') + 1);
  return rest.split(("\n" + rest.take_while(llvm::isSpace) + "})").str()).first;
}

/// A black box prints them at the ends of lines.
static std::string withoutLocations(StringRef text) {
  std::string rest;
  for (StringRef line : llvm::split(text, '\n'))
    (rest += line.ends_with(")") ? line.rsplit(" loc(").first : line) += '\n';
  return rest;
}

/// A conversion may not get through with only some of its patterns. Then those
/// that ran are all there is to go by.
static Scene originAmong(ArrayRef<Stretch> suspects) {
  llvm::SetVector<StringRef> patterns;
  Origin origin;
  for (const Stretch &each : suspects) {
    if (each.endsPass || each.origin.kind == Origin::PassOrFolder)
      return {};
    if (each.origin.kind == Origin::LoggedStep &&
        !each.origin.step.comesWithDriver &&
        patterns.insert(each.origin.step.pattern))
      origin = each.origin;
  }
  if (patterns.size() == 1)
    return origin;
  return Origin{Origin::Unknown, {llvm::join(patterns, ", ")}};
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
    if (suspects.size() == 1 && suspects.back().origin.kind != Origin::Unknown)
      evidence.scene = suspects.back().origin;
    else if (!search.subject.can.seesSteps)
      evidence.scene = originAmong(suspects);
    evidence.pass = suspects.back().pass;
    evidence.outermostPass = suspects.back().outermostPass;
    evidence.rollback = suspects.back().rollback;
    evidence.diff = diffOf(withoutLocations(before), withoutLocations(after));
    evidence.footprint.clear();
  }
  // The footprint of a generated program would make a new fault of each one.
  const auto *origin = std::get_if<Origin>(&evidence.scene);
  if (!search.testCase.isGenerated() &&
      !(origin && !origin->step.effect.empty()))
    evidence.footprint += footprintOf(before, after);
}

void ResultChecker::bisectPass(Search &search, Finding &finding) {
  const Case &testCase = search.testCase;
  auto pass = search.stretches.begin() + search.wrong;
  std::vector<Stretch> steps =
      replyIn(
          search.subject.ask(testCase,
                             CutRequest{testCase.input(), testCase.conditions,
                                        pass->end, /*listsSteps=*/true},
                             search.cpuSeconds))
          .stretches;
  if (!steps.empty()) {
    search.stretches.insert(search.stretches.erase(pass), steps.begin(),
                            steps.end());
    search.wrong += std::ssize(steps) - 1;
  }
  bisect(search, finding);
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
    if (!search.subject.can.seesSteps && search.wrong == search.right + 1 &&
        search.stretches[search.wrong].endsPass) {
      finding.evidence = unblamed;
      bisectPass(search, finding);
    }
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
