#include "fuzz/supervisor/tool/OutsideSteps.h"

#include "properties/runs/Bisection.h"

#include <set>

namespace plumb {

static constexpr llvm::StringLiteral sparedPrefix = "plumb_spared.";

// A point with a `step` comes after one try fewer than that. A point with an
// `attempt` spares all ops but one fewer than that.

OutsideSteps::OutsideSteps(const Tool &tool, Case given, double cpuSeconds)
    : testCase(std::move(given)), runs(tool, testCase, cpuSeconds),
      prefixes(prefixesOf(testCase.flags)) {
  std::erase_if(prefixes,
                [](const Prefix &prefix) { return !runsPass({prefix.alone}); });
}

std::vector<Stretch> OutsideSteps::passes() const {
  std::vector<Stretch> stretches;
  for (auto [index, prefix] : llvm::enumerate(prefixes))
    stretches.push_back({.origin = {Origin::Unknown},
                         .pass = prefix.lastPass,
                         .end = {index},
                         .endsPass = true});
  return stretches;
}

/// An op with a region, and a terminator, must stay known for the IR to verify.
static bool canBeSpared(StringRef line) {
  return line.ltrim().starts_with("%") && !line.contains("({");
}

std::string OutsideSteps::spareOps(size_t firstSpared) const {
  std::string text;
  for (StringRef line : llvm::split(input, '\n')) {
    size_t start = text.size();
    (text += line) += '\n';
    if (canBeSpared(line) &&
        llvm::is_contained(ArrayRef(roots).drop_front(firstSpared),
                           readOp(line.ltrim())))
      text.insert(start + line.find('"') + 1, sparedPrefix);
  }
  return text;
}

OutsideRuns::Printed OutsideSteps::runTo(std::optional<CutPoint> point) {
  Flags flags = flagsWithoutPasses(testCase.flags);
  std::string text = testCase.text;
  if (point && point->step + point->attempt == 0) {
    const Flags &earlier = prefixes[point->event].flags;
    std::erase_if(flags, [&](const std::string &flag) {
      return llvm::is_contained(earlier, flag);
    });
    llvm::append_range(flags, earlier);
  } else if (point && point->step != 0) {
    flags = alone;
    flags.push_back(formatv(
        "--mlir-debug-counter=apply-pattern-skip=0,apply-pattern-count={0}",
        point->step - 1));
    text = input;
  } else if (point) {
    flags = alone;
    flags.emplace_back("--allow-unregistered-dialect");
    text = spareOps(point->attempt - 1);
  }
  // Each op then has its location on its own line, as it has in the log.
  llvm::append_values(flags, "--mlir-print-op-generic",
                      "--mlir-print-debuginfo", "--mlir-print-local-scope",
                      "--mlir-disable-threading");
  // A local scope would leave out the resources.
  if (StringRef(text).contains("dense_resource"))
    llvm::erase(flags, "--mlir-print-local-scope");
  OutsideRuns::Printed printed = runs.print(flags, text);
  llvm::SmallVector<StringRef> parts;
  StringRef(printed.text).split(parts, sparedPrefix);
  printed.text = printed.exit.waitStatus == 0 ? llvm::join(parts, "") : "";
  return printed;
}

std::vector<Stretch> OutsideSteps::stepsOf(size_t pass) {
  input =
      runTo(pass == 0 ? std::nullopt : std::optional(CutPoint{pass - 1})).text;
  alone = flagsWithoutPasses(testCase.flags);
  alone.push_back(prefixes[pass].alone);
  Flags logging = alone;
  logging.emplace_back("--mlir-print-op-generic");
  ActionLog log = runs.log(logging, input);
  if (!log.ranPass)
    return {};

  std::vector<Stretch> steps;
  auto add = [&](Origin origin, CutPoint end) {
    steps.push_back({.origin = std::move(origin),
                     .pass = prefixes[pass].lastPass,
                     .end = end});
  };
  roots.clear();
  if (!StringRef(runs.firstError(runTo(CutPoint{pass, 1}).exit).text)
           .contains("failed to legalize")) {
    bool mayFold =
        log.ranGreedyDriver || log.conversions != 0 || !log.tries.empty();
    add({mayFold ? Origin::PassOrFolder : Origin::Pass}, {pass, 1});
    for (const ActionLog::Try &each : log.tries)
      add({Origin::LoggedStep, each.step}, {pass, each.count + 1});
  } else {
    add({Origin::Unknown}, {pass, 0, 1});
    // A conversion stops at the first pattern that converts an op.
    for (const ActionLog::Try &each : log.tries) {
      if (!roots.empty() && roots.back() == each.step.root)
        steps.pop_back();
      else
        roots.push_back(each.step.root);
      add({Origin::LoggedStep, each.step}, {pass, 0, roots.size() + 1});
    }
  }
  // The pass may do otherwise when it runs alone.
  steps.push_back(passes()[pass]);
  return steps;
}

CutReply OutsideSteps::cut(const CutRequest &request) {
  if (request.listsSteps)
    return {"", stepsOf(request.point->event)};
  return {runTo(request.point).text, passes()};
}

void OutsideSteps::traceInvalidIR(Finding &finding) {
  const std::string &complaint =
      std::get<VerifierError>(finding.violation).text;
  auto findFirst = [&](ArrayRef<Stretch> stretches) -> const Stretch * {
    constexpr unsigned mostRuns = 32;
    if (stretches.empty())
      return nullptr;
    Bisection bisection(-1, std::ssize(stretches) - 1);
    for (unsigned left = mostRuns; left > 0 && !bisection.pick(1).empty();
         --left) {
      ptrdiff_t middle = bisection.pick(1).front();
      Exit exit = runTo(stretches[middle].end).exit;
      bool isSame =
          exit.waitStatus != 0 && runs.firstError(exit).text == complaint;
      bisection.record(middle, exit.waitStatus == 0 || isSame
                                   ? std::optional(isSame)
                                   : std::nullopt);
    }
    return bisection.bad() == bisection.good() + 1 ? &stretches[bisection.bad()]
                                                   : nullptr;
  };
  std::vector<Stretch> all = passes();
  const Stretch *pass = findFirst(all);
  if (!pass)
    return;
  Evidence &evidence = finding.evidence;
  evidence.formerPass = std::exchange(evidence.pass, pass->pass);
  evidence.footprint.clear();
  std::vector<Stretch> steps = stepsOf(pass->end.event);
  if (const Stretch *step = findFirst(steps);
      step && step->origin.kind != Origin::Unknown)
    evidence.scene = step->origin;
}

} // namespace plumb
