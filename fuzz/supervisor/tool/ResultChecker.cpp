#include "fuzz/supervisor/tool/ResultChecker.h"

#include "fuzz/protocol/Wire.h"
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/tool/BlackBox.h"
#include "properties/findings/Diff.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb {
using llvm::StringRef;

/// MLIR's passes and patterns that give other results on purpose.
static constexpr std::array<StringRef, 10> bundledApproximations{
    "ConvertIndexCastIndexToInt",
    "ConvertIndexCastIntToIndex",
    "arith-emulate-unsupported-floats",
    "arith-to-apfloat",
    "math-extend-to-supported-types",
    "math-uplift-to-fma",
    "pattern of math.fma",
    "test-math-algebraic-simplification",
    "test-math-polynomial-approximation",
    "test-math-to-vcix"};

/// 0 unless the flags lower `index` to a width of their own.
static unsigned indexWidthIn(const Flags &flags) {
  unsigned width = 0;
  for (StringRef flag : flags)
    flag.split("index-bitwidth=").second.consumeInteger(10, width);
  return width;
}

std::string ResultChecker::lower(const Case &testCase, std::string text,
                                 double cpuSeconds) {
  const Flags &passes = tool.results.lowering;
  if (passes.empty() || text.empty())
    return text;
  Case lowering{testCase.name, std::move(text),
                flagsForReading(testCase.flags)};
  lowering.runLine = testCase.runLine;
  llvm::append_range(lowering.flags, passes);
  // The middle of a conversion need not verify.
  lowering.flags.emplace_back("--verify-each=false");
  if (llvm::none_of(lowering.flags, [](StringRef flag) {
        return flag.contains("disable-verifier-on-parsing");
      }))
    lowering.flags.emplace_back(
        "--mlir-very-unsafe-disable-verifier-on-parsing");
  if (tool.isBlackBox())
    return transformInBlackBox(tool, lowering, cpuSeconds, /*isGeneric=*/true);
  if (!lowerer)
    lowerer.emplace(tool, tool.drivers.back());
  return replyIn(lowerer->ask(
                     lowering,
                     TransformRequest{{"", lowering.text}, /*isGeneric=*/true},
                     cpuSeconds))
      .text;
}

CompareReply ResultChecker::compare(const Case &testCase,
                                    CompareRequest request, double cpuSeconds) {
  request.after = lower(testCase, std::move(request.after), cpuSeconds);
  if (request.before.empty() || request.after.empty())
    return {Verdict::skipped(mustStop() ? reasonToStop() : Skip::NotLowered)};
  if (!executor) {
    executing = tool.executor();
    if (!executing)
      return {Verdict::skipped(Skip::NoExecutor)};
    executor.emplace(*executing, Driver::Stock);
  }
  // Each function has the time limit to itself.
  constexpr unsigned mostFunctions = 1000;
  auto ask = [&] {
    return executor->ask(
        {}, request, std::max(testCase.scaled(cpuSeconds), 2.0), mostFunctions);
  };
  Answer<CompareReply> answer = ask();
  // Z3 does not always keep to its time, and the tests still have their say.
  if (std::holds_alternative<Exit>(answer) &&
      std::exchange(request.solverSeconds, 0) != 0)
    answer = ask();
  if (auto *reply = std::get_if<CompareReply>(&answer))
    return std::move(*reply);
  const auto *reason = std::get_if<Skip>(&answer);
  return {Verdict::skipped(reason ? *reason : Skip::ComparisonDied)};
}

/// Its lines in the generic form, or else all of them.
static StringRef textOfFunction(StringRef module, StringRef name) {
  size_t at = module.find(("sym_name = \"" + name + "\"").str());
  if (at == StringRef::npos)
    return module;
  StringRef rest = module.substr(module.take_front(at).rfind('\n') + 1);
  return rest.split(("\n" + rest.take_while(llvm::isSpace) + "})").str()).first;
}

void ResultChecker::findOrigin(const Case &testCase, CompareRequest request,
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

  // The result is right after the first of these stretches, and wrong after the
  // second.
  ptrdiff_t right = -1, wrongAt = std::ssize(stretches) - 1;
  std::string before = whole.text, after = request.after;
  unsigned triesLeft = 48;
  for (bool onlyPasses : {true, false}) {
    std::vector<ptrdiff_t> open;
    for (ptrdiff_t index = right + 1; index < wrongAt; ++index)
      if (stretches[index].endsPass || !onlyPasses)
        open.push_back(index);
    for (; !open.empty() && triesLeft > 0; --triesLeft) {
      ptrdiff_t middle = open[open.size() / 2];
      request.after = cutAt(stretches[middle].end).text;
      Verdict verdict =
          compare(testCase, request, cpuSeconds)
              .verdict.value_or(Verdict::skipped(Skip::Unreadable));
      if (!verdict.skip) {
        (verdict.isViolated() ? wrongAt : right) = middle;
        (verdict.isViolated() ? after : before) = request.after;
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
    return;
  Evidence &evidence = finding.evidence;
  evidence.pass = suspects.back().pass;
  evidence.outermostPass = suspects.back().outermostPass;
  evidence.rollback = suspects.back().rollback;
  if (suspects.size() == 1)
    evidence.scene = suspects.back().origin;
  evidence.diff = diffOf(textOfFunction(before, wrong.function),
                         textOfFunction(after, wrong.function));
}

bool ResultChecker::isApproximation(const Case &testCase,
                                    const Finding &finding) const {
  Blame blamed = blame(finding);
  auto isMeant = [&](StringRef name) {
    if (finding.evidence.pass.empty())
      return llvm::any_of(testCase.flags,
                          [&](StringRef flag) { return flag.contains(name); });
    StringRef pattern =
        blamed.step ? StringRef(blamed.step->pattern).split('<').first : "";
    return finding.evidence.pass == name ||
           (pattern.consume_back(name) &&
            (pattern.empty() || pattern.ends_with("::")));
  };
  return llvm::any_of(bundledApproximations, isMeant) ||
         llvm::any_of(tool.results.approximations, isMeant);
}

void ResultChecker::check(const Case &testCase, double cpuSeconds,
                          Outcome &outcome) {
  Verdicts &verdicts = outcome.verdicts;
  if (!outcome.hasSoundOutput())
    return verdicts.skip(Property::SameResult,
                         outcome.status == Status::Died ? Skip::Died
                         : outcome.status == Status::Failure
                             ? Skip::PassFailed
                             : Skip::EarlierFinding);
  CompareRequest request{
      needsInput(testCase) ? outcome.output.input : testCase.text,
      outcome.output.printed.text,
      testCase.generated,
      tool.results.solverSeconds.value_or(testCase.generated ? 0 : 0.25),
      indexWidthIn(testCase.flags),
      testCase.onlyFunction};
  if (tool.isBlackBox()) {
    Case reading = testCase;
    reading.flags = flagsForReading(testCase.flags);
    if (needsInput(testCase))
      request.before =
          transformInBlackBox(tool, reading, cpuSeconds, /*isGeneric=*/true);
    request.after =
        transformInBlackBox(tool, testCase, cpuSeconds, /*isGeneric=*/true);
  }
  // A job runs a case on one driver and then on the other, and they mostly
  // agree.
  static thread_local std::pair<std::string, CompareReply> last;
  std::string key;
  wire::write(request, key);
  if (!tool.results.lowering.empty())
    request.unlowered = request.before;
  request.before = lower(testCase, std::move(request.before), cpuSeconds);
  if (last.first != key)
    last = {key, compare(testCase, request, cpuSeconds)};
  CompareReply reply = last.second;
  if (!reply.verdict)
    return;

  outcome.functions = std::move(reply.counts);
  verdicts.markOf(Property::SameResult).isOnlyTested =
      outcome.functions.tested != 0;
  for (Violation &violation : std::exchange(reply.verdict->violations, {})) {
    Finding finding{Property::SameResult, std::move(violation),
                    outcome.wholeRun()};
    // The executor reads a text of its own, unless that says where it came
    // from.
    if (Position &position = std::get<WrongResult>(finding.violation).position;
        position.file.empty())
      position = {};
    if (!tool.isBlackBox())
      findOrigin(testCase, request, cpuSeconds, finding);
    if (!isApproximation(testCase, finding)) {
      verdicts.add(std::move(finding));
      continue;
    }
    verdicts.skip(Property::SameResult, Skip::Approximation);
    --outcome.functions.violated;
    ++outcome.functions.skipped[reasonOf(Skip::Approximation).str()];
  }
  verdicts.add(Property::SameResult, std::move(*reply.verdict));
}

} // namespace plumb
