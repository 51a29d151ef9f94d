// Finds the step after which a function first gives a wrong result.
#include "fuzz/supervisor/tool/ResultChecker.h"

#include "properties/findings/Diff.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb {
using llvm::StringRef;

/// Its lines in the generic form, or else all of them.
static StringRef textOfFunction(StringRef module, StringRef name) {
  size_t at = module.find(("sym_name = \"" + name + "\"").str());
  if (at == StringRef::npos)
    return module;
  StringRef rest = module.substr(module.take_front(at).rfind('\n') + 1);
  return rest.split(("\n" + rest.take_while(llvm::isSpace) + "})").str()).first;
}

bool ResultChecker::findOrigin(const Case &testCase, CompareRequest request,
                               double cpuSeconds, Finding &finding) {
  auto &wrong = std::get<WrongResult>(finding.violation);
  auto cutAt = [&](std::optional<CutPoint> point) {
    return replyIn(subject.ask(
        testCase,
        CutRequest{{testCase.name, testCase.text}, testCase.conditions, point},
        cpuSeconds));
  };
  CutReply whole = cutAt(std::nullopt);
  const std::vector<Stretch> &stretches = whole.stretches;
  wrong.position = whole.symbols[wrong.function];
  request.function = wrong.path;
  request.stimulus = wrong.witness.stimulus;

  auto verdictOn = [&](const std::string &text) {
    request.after.text = text;
    return compare(testCase, request, cpuSeconds)
        .verdict.value_or(Verdict::skipped(Skip::Unreadable));
  };
  std::string before = whole.text, after = request.after.text;
  // Alone, a function may come through the pipeline unharmed.
  if (request.before.text.empty()) {
    request.before.text = before;
    prepare(testCase, request, cpuSeconds);
    after = stretches.empty() ? "" : cutAt(stretches.back().end).text;
    if (!verdictOn(after).isViolated())
      return false;
  }

  // The result is right after the first of these stretches, and wrong after the
  // second.
  ptrdiff_t right = -1, wrongAt = std::ssize(stretches) - 1;
  unsigned triesLeft = 48;
  for (bool onlyPasses : {true, false}) {
    std::vector<ptrdiff_t> open;
    for (ptrdiff_t index = right + 1; index < wrongAt; ++index)
      if (stretches[index].endsPass || !onlyPasses)
        open.push_back(index);
    for (; !open.empty() && triesLeft > 0; --triesLeft) {
      ptrdiff_t middle = open[open.size() / 2];
      std::string text = cutAt(stretches[middle].end).text;
      Verdict verdict = verdictOn(text);
      if (!verdict.skip) {
        (verdict.isViolated() ? wrongAt : right) = middle;
        (verdict.isViolated() ? after : before) = text;
      }
      std::erase_if(open, [&](ptrdiff_t index) {
        return index == middle || index <= right || index >= wrongAt;
      });
    }
  }
  llvm::ArrayRef<Stretch> suspects =
      llvm::ArrayRef(stretches).slice(right + 1, wrongAt - right);
  if (suspects.empty() || llvm::any_of(suspects, [&](const Stretch &each) {
        return each.pass != suspects.back().pass;
      }))
    return true;
  Evidence &evidence = finding.evidence;
  evidence.pass = suspects.back().pass;
  evidence.outermostPass = suspects.back().outermostPass;
  evidence.rollback = suspects.back().rollback;
  if (suspects.size() == 1)
    evidence.scene = suspects.back().origin;
  evidence.diff = diffOf(textOfFunction(before, wrong.function),
                         textOfFunction(after, wrong.function));
  return true;
}

void ResultChecker::findOrigins(const Case &testCase,
                                const CompareRequest &request,
                                double cpuSeconds, Findings &findings) {
  // Each search runs the pipeline several times. On the whole module, that
  // would take time in the square of the number of wrong functions.
  SliceRequest slicing{{testCase.name, testCase.text}, {}};
  for (const Finding &finding : findings)
    slicing.symbols.push_back(
        std::get<WrongResult>(finding.violation).function);
  SliceReply slices;
  if (findings.size() > 1)
    slices = replyIn(subject.ask(testCase, std::move(slicing), cpuSeconds));
  Case part = testCase;
  CompareRequest onPart = request;
  onPart.before = onPart.after = {};
  onPart.unlowered = {};
  for (Finding &finding : findings) {
    auto &wrong = std::get<WrongResult>(finding.violation);
    part.text = slices.texts[wrong.function];
    if (!part.text.empty() && findOrigin(part, onPart, cpuSeconds, finding))
      wrong.slice = part.text;
    else
      findOrigin(testCase, request, cpuSeconds, finding);
  }
}

} // namespace plumb
