#include "fuzz/supervisor/tool/ResultChecker.h"

#include "compat/Release.h"
#include "fuzz/protocol/Wire.h"
#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/tool/Backends.h"
#include "fuzz/supervisor/tool/VerdictCache.h"

namespace plumb {

static constexpr double usualSolverSeconds = 0.25;
static constexpr uint64_t rareTimes = 16;

/// Reads the options with which MLIR's lowerings describe their target.
static semantics::Target targetOf(const Flags &flags) {
  semantics::Target target;
  for (StringRef flag : flags) {
    flag.split("index-bitwidth=").second.consumeInteger(10, target.indexWidth);
    if (unsigned widest = 0; !flag.split("widest-int-supported=")
                                  .second.consumeInteger(10, widest) &&
                             widest < 64)
      target.indexWidth = widest;
    auto isOn = [&](StringRef option, bool usually) {
      if (!flag.contains(option))
        return usually;
      StringRef value = flag.split(option).second;
      return !value.starts_with("=0") &&
             !value.starts_with_insensitive("=false");
    };
    target.hasNarrowVectorIndices |= isOn(
        "force-32bit-vector-indices", flag.contains("convert-vector-to-llvm") ||
                                          flag.contains("lower-to-llvm"));
    target.hasAlignedVectors |= isOn("use-vector-alignment", false);
    target.freesAll |= flag.contains("buffer-deallocation-pipeline") ||
                       insertsDeallocations(flag);
    target.keepsFreeing |= flag.contains("dealloc");
    if (flag.contains("-to-spirv") && !isOn("use-64bit-index", false))
      target.indexWidth = 32;
  }
  return target;
}

TextReply ResultChecker::interpret(StringRef calls) {
  constexpr double secondsToInterpret = 10;
  const Tool &interpreter = *tool.results.interpreter;
  TextReply reply;
  std::optional<Exit> exit =
      llvm::expectedToOptional(
          interpreter.run(
              interpreter.command(Driver::Stock, {"--interpret"}), calls,
              secondsToInterpret,
              [&](StringRef line) { (reply.text += line) += '\n'; }))
          .value_or(std::nullopt);
  if (exit && exit->waitStatus != 0)
    interpretersError =
        exit->lastOutput.empty() ? "it died" : lastLineOf(exit->lastOutput);
  return reply;
}

Reply ResultChecker::consult(const Case &reading, Question question) {
  constexpr double secondsToFold = 1, secondsToFoldMany = 5;
  if (const auto *calls = std::get_if<InterpretRequest>(&question))
    return interpret(calls->calls);
  if (!folder)
    folder = createBackend(tool, tool.drivers.back());
  if (auto *modules = std::get_if<FoldModulesRequest>(&question)) {
    rounds = rounds.value_or(0);
    return replyIn(
        folder->ask(reading, std::move(*modules), secondsToFoldMany));
  }
  if (auto *sampling = std::get_if<semantics::ConstantsRequest>(&question))
    return replyIn(folder->ask(reading, std::move(*sampling), secondsToFold));
  Answer<semantics::FoldReply> answer = folder->ask(
      reading, std::get<semantics::FoldRequest>(std::move(question)),
      secondsToFold);
  return std::holds_alternative<Exit>(answer)
             ? semantics::FoldReply{semantics::FoldReply::Died}
             : replyIn(std::move(answer));
}

/// The reply of an earlier run, if each of its findings shows again.
static std::optional<CompareReply>
recall(VerdictCache &cache, CompareRequest request,
       function_ref<Answer<CompareReply>(const CompareRequest &)> ask) {
  std::optional<VerdictCache::Kept> kept = cache.find(request);
  if (!kept)
    return std::nullopt;
  for (std::string &path : kept->wrong) {
    request.function = std::move(path);
    Verdict again = replyIn(ask(request)).verdict.value_or(Verdict());
    if (again.violations.size() != 1 || !kept->reply.verdict)
      return std::nullopt;
    kept->reply.verdict->violations.push_back(
        std::move(again.violations.front()));
  }
  return std::move(kept->reply);
}

CompareReply ResultChecker::compare(const Case &testCase,
                                    CompareRequest request, double cpuSeconds) {
  if (const Flags *passes = lowerer.passesFor(request.unlowered);
      passes && !request.unlowered.empty() && !request.after.text.empty())
    request.after.text =
        lowerer.lower(testCase, *passes, std::move(request.after.text),
                      cpuSeconds, request.own.notLowered);
  if (mustStop())
    return {Verdict::skipped(reasonToStop())};
  if (!request.wantsRemarks &&
      (request.before.text.empty() || request.after.text.empty()))
    return {Verdict::skipped(Skip::Unreadable)};
  if (!executor) {
    executing = tool.executor();
    if (!executing)
      return {Verdict::skipped(Skip::NoExecutor)};
    executor = createBackend(*executing, Driver::Stock);
  }
  request.own.plugins = tool.results.plugins;
  Case reading{"", "", flagsForReading(testCase.flags)};
  reading.runLine = testCase.runLine;
  std::erase_if(reading.flags, [](StringRef flag) {
    return nameOfFlag(flag) == "allow-unregistered-dialect";
  });
  // MLIR's own tool has no dialect that the executor lacks, unless it loads
  // one.
  if (!tool.isDefault() || reading.loadsPlugin())
    request.own.folders = llvm::join(reading.flags, " ");
  request.own.isBlackBox = !tool.can().seesSteps;
  if (tool.results.interpreter)
    request.own.interpreter = tool.results.tolerance;
  VerdictCache *cache =
      testCase.isGenerated() || request.stimulus || takesAllAsRare
          ? nullptr
          : tool.results.cache;
  executor->consult = [&](Question question) {
    return consult(reading, std::move(question));
  };
  // Each function has the time limit to itself.
  constexpr unsigned mostFunctions = 1000;
  auto ask = [&](const CompareRequest &asked) {
    return executor->ask({}, asked, std::max(testCase.scaled(cpuSeconds), 2.0),
                         mostFunctions);
  };
  if (std::optional<CompareReply> kept =
          cache ? recall(*cache, request, ask) : std::nullopt)
    return std::move(*kept);
  Answer<CompareReply> answer = ask(request);
  if (const auto *reply = std::get_if<CompareReply>(&answer); reply && cache)
    cache->add(request, *reply);
  // Z3 does not count all of its steps, and the tests still have their say.
  if (std::holds_alternative<Exit>(answer) &&
      std::exchange(request.solverSeconds, 0) != 0)
    answer = ask(request);
  if (auto *reply = std::get_if<CompareReply>(&answer)) {
    if (std::string error = std::exchange(interpretersError, {});
        !error.empty() && !reply->counts.skipped.empty())
      ++reply->counts.remedies["see why the interpreter failed: " + error];
    return std::move(*reply);
  }
  const auto *reason = std::get_if<Skip>(&answer);
  return {Verdict::skipped(reason ? *reason : Skip::ComparisonDied)};
}

void ResultChecker::prepare(const Case &testCase, CompareRequest &request,
                            double cpuSeconds) {
  const Flags *passes = lowerer.passesFor(request.before.text);
  if (!passes || request.before.text.empty() ||
      (tool.results.lowering.empty() &&
       request.before.text == request.after.text))
    return;
  request.unlowered = request.before.text;
  request.before.text =
      lowerer.lower(testCase, *passes, std::move(request.before.text),
                    cpuSeconds, request.own.notLowered);
}

CompareReply ResultChecker::testPlugins(const Case &model, Input examples,
                                        double cpuSeconds) {
  return compare(model,
                 {.before = std::move(examples),
                  .after = {},
                  .wantsRemarks = true,
                  .own = {.testsPlugins = true}},
                 cpuSeconds);
}

CompareReply ResultChecker::compareFiles(const Case &model, Input before,
                                         Input after, double cpuSeconds) {
  CompareRequest request{
      .before = std::move(before),
      .after = std::move(after),
      .solverSeconds = tool.results.solverSeconds.value_or(usualSolverSeconds),
      .target = targetOf(model.flags),
      .foreignRelease = tool.isDefault() && flagsForReading(model.flags).empty()
                            ? 0
                            : tool.formsRelease,
      .wantsRemarks = true};
  if (tool.results.approximatesAll ||
      llvm::any_of(prefixesOf(model.flags), [&](const Prefix &prefix) {
        return llvm::is_contained(tool.results.approximations, prefix.lastPass);
      }))
    request.target.tolerance = tool.results.tolerance;
  prepare(model, request, cpuSeconds);
  return compare(model, std::move(request), cpuSeconds);
}

void markProofs(const FunctionCounts &counts, Verdicts &verdicts) {
  Verdicts::Mark &mark = verdicts.markOf(Property::SameResult);
  mark.hasProved = counts.proved != 0;
  mark.hasTested = counts.tested != 0;
}

CompareRequest ResultChecker::requestFor(const Backend &subject,
                                         const Case &testCase,
                                         const Outcome &outcome) {
  CompareRequest request{
      .before = {"", needsInput(testCase, subject.can) ? outcome.output.input
                                                       : testCase.text},
      .after = {"", outcome.output.printed.text},
      .isGenerated = testCase.isGenerated(),
      .solverSeconds = tool.results.solverSeconds.value_or(
          testCase.isGenerated() && testCase.role == SeedRole::None
              ? 0
              : usualSolverSeconds),
      .target = targetOf(testCase.flags),
      .function = testCase.onlyFunction,
      .foreignRelease =
          subject.can.isOurRelease &&
                  tool.mlirRelease.value_or(compat::release) == compat::release
              ? std::nullopt
              : std::optional(tool.formsRelease)};
  const std::vector<Coverage::Feature> &features =
      outcome.observations.coverage.features;
  request.isRare =
      takesAllAsRare ||
      llvm::any_of(features, [&](const Coverage::Feature &feature) {
        return timesHeld[feature.hash] < rareTimes;
      });
  return request;
}

void ResultChecker::askAhead(const Backend &subject, ArrayRef<Case> cases,
                             ArrayRef<const Outcome *> outcomes,
                             double cpuSeconds) {
  constexpr unsigned mostRounds = 16;
  std::vector<std::pair<const Case *, CompareRequest>> waiting;
  for (auto [testCase, outcome] : llvm::zip(cases, outcomes))
    if (rounds && outcome && outcome->hasSoundOutput() &&
        testCase.comparesResults() && !lowerer.passesFor(outcome->output.input))
      waiting.emplace_back(&testCase, requestFor(subject, testCase, *outcome));
  for (unsigned left = mostRounds; left > 0 && !waiting.empty(); --left) {
    ++*rounds;
    std::erase_if(waiting, [&](const auto &entry) {
      CompareRequest request = entry.second;
      request.own.round = rounds;
      return !compare(*entry.first, std::move(request), cpuSeconds).isWaiting;
    });
  }
}

void ResultChecker::check(Backend &subject, const Case &testCase,
                          double cpuSeconds, Outcome &outcome) {
  Verdicts &verdicts = outcome.verdicts;
  if (!outcome.hasSoundOutput())
    return verdicts.skip(Property::SameResult,
                         outcome.status == Status::Died ? Skip::Died
                         : outcome.status == Status::Failure
                             ? Skip::PassFailed
                             : Skip::EarlierFinding);
  CompareRequest request = requestFor(subject, testCase, outcome);
  // A job runs a case on one driver and then on the other, and they mostly
  // agree.
  static thread_local struct {
    std::string key;
    CompareRequest prepared;
    CompareReply reply;
  } last;
  std::string key;
  wire::write(request, key);
  if (last.key != key) {
    prepare(testCase, request, cpuSeconds);
    last = {key, request, compare(testCase, request, cpuSeconds)};
  }
  CompareReply reply = last.reply;
  if (!reply.verdict)
    return;

  outcome.functions = std::move(reply.counts);
  if (!reply.verdict->isViolated() && !reply.verdict->skip)
    for (const Coverage::Feature &feature :
         outcome.observations.coverage.features)
      ++timesHeld[feature.hash];
  Findings findings;
  for (Violation &violation : std::exchange(reply.verdict->violations, {})) {
    // The executor reads a text of its own, unless that says where it came
    // from.
    if (Position &position = std::get<WrongResult>(violation).position;
        position.file.empty())
      position = {};
    findings.push_back(
        {Property::SameResult, std::move(violation), outcome.wholeRun()});
  }
  auto [tolerated, undecided] =
      findsOrigins ? findOrigins({subject, testCase, last.prepared, cpuSeconds},
                                 findings)
                   : std::pair<size_t, size_t>();
  FunctionCounts &counts = outcome.functions;
  counts.violated -= tolerated + undecided;
  counts.tested += tolerated;
  if (tolerated != 0)
    counts.narrowings[semantics::heldToTolerance.str()] += tolerated;
  if (undecided != 0) {
    verdicts.skip(Property::SameResult, Skip::Approximation);
    counts.skipped[reasonOf(Skip::Approximation).str()] += undecided;
  }
  markProofs(counts, verdicts);
  for (Finding &finding : findings)
    verdicts.add(std::move(finding));
  verdicts.add(Property::SameResult, std::move(*reply.verdict));
}

} // namespace plumb
