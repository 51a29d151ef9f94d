#include "fuzz/supervisor/tool/BlackBox.h"

#include "fuzz/supervisor/tool/Footprint.h"
#include "fuzz/supervisor/tool/OutsideBatch.h"
#include "fuzz/supervisor/tool/WorkerProcess.h"
#include "llvm/Support/xxhash.h"

namespace plumb {

/// No log tells which patterns applied, so the ops that came and went stand for
/// them.
static void addFeatures(Outcome &outcome) {
  constexpr size_t mostPaired = 3;
  std::vector<StringRef> gone, made;
  for (auto [name, count] :
       growthOf(outcome.output.input, outcome.output.printed.text))
    (count < 0 ? gone : made).push_back(name);
  auto add = [&](StringRef op, StringRef other) {
    outcome.observations.coverage.features.push_back(
        {llvm::xxh3_64bits((op + " " + other).str()), op.str()});
  };
  for (StringRef name : made)
    add("", name);
  for (StringRef op : gone) {
    add(op, "");
    if (gone.size() <= mostPaired)
      for (StringRef other : llvm::concat<StringRef>(gone, made))
        add(op, other);
  }
}

std::vector<const Outcome *> BlackBox::runAhead(ArrayRef<Case> cases,
                                                double cpuSeconds) {
  ready.clear();
  flags = cases.front().flags;
  std::vector<const Outcome *> known;
  for (auto [testCase, outcome] :
       llvm::zip(cases, checkTogether(tool, cases, cpuSeconds)))
    known.push_back(outcome
                        ? &ready.try_emplace(testCase.text, std::move(*outcome))
                               .first->second
                        : nullptr);
  return known;
}

Outcome BlackBox::check(const Case &testCase, CheckRequest, double cpuSeconds) {
  Outcome outcome;
  if (auto found = ready.find(testCase.text);
      found != ready.end() && flags == testCase.flags) {
    outcome = found->second;
    lastTaken = testCase.text;
  } else {
    outcome = OutsideRuns(tool, testCase, cpuSeconds).check();
    if (!testCase.comparesResults() || !outcome.hasSoundOutput())
      return outcome;
    Case reading = testCase;
    reading.flags = flagsForReading(testCase.flags);
    for (auto [text, run] :
         {std::pair(&outcome.output.input, &std::as_const(reading)),
          {&outcome.output.printed.text, &testCase}})
      *text = print(*run, {.input = {}, .isGeneric = true}, cpuSeconds).text;
  }
  if (outcome.hasSoundOutput())
    addFeatures(outcome);
  return outcome;
}

TextReply BlackBox::print(const Case &testCase, const TransformRequest &request,
                          double cpuSeconds) {
  Flags printing{"--mlir-print-debuginfo"};
  llvm::append_range(printing, testCase.flags);
  if (request.isGeneric)
    printing.emplace_back("--mlir-print-op-generic");
  OutsideRuns runs(tool, testCase, cpuSeconds);
  auto [exit, text] =
      runs.print(printing, request.input.text.empty() ? testCase.text
                                                      : request.input.text);
  return exit.waitStatus == 0 ? TextReply{text}
                              : TextReply{"", runs.firstError(exit).text};
}

TextsReply BlackBox::fold(const Case &reading,
                          const FoldModulesRequest &request,
                          double cpuSeconds) {
  Case model = reading;
  // No pattern has this name.
  llvm::append_values(model.flags, "--allow-unregistered-dialect",
                      "--canonicalize=enable-patterns=none");
  TextsReply reply;
  for (Chunk &chunk : runChunks(tool, model, request.modules, cpuSeconds))
    reply.texts.push_back(std::move(chunk.printed));
  return reply;
}

std::string BlackBox::asGeneric(const Case &testCase, std::string text) {
  constexpr size_t mostKept = 1024;
  if (text.empty() || StringRef(text).contains("\"builtin.module\"("))
    return text;
  if (genericForms.size() > mostKept)
    genericForms.clear();
  auto [known, isNew] = genericForms.try_emplace(text);
  if (isNew) {
    Case reading{testCase.name, std::move(text),
                 flagsForReading(testCase.flags)};
    reading.runLine = testCase.runLine;
    known->second = transform(reading, /*cpuSeconds=*/10, /*isGeneric=*/true);
  }
  return known->second;
}

template <typename Edit>
Answer<Reply> BlackBox::edit(const Case &testCase, Edit request,
                             double cpuSeconds) {
  if (!editor) {
    editing = tool.executor().value_or(tool.withDefaultOpt());
    editor = std::make_unique<WorkerProcess>(*editing, Driver::Stock);
  }
  request.input.text = asGeneric(testCase, std::move(request.input.text));
  request.input.isForeign = true;
  if (request.input.text.empty())
    return Skip::Unreadable;
  if constexpr (requires { request.donor; })
    request.donor = asGeneric(testCase, std::move(request.donor));
  return std::visit([](auto &&given) -> Answer<Reply> { return given; },
                    editor->ask({"", "", {"--allow-unregistered-dialect"}},
                                std::move(request), cpuSeconds));
}

OutsideSteps &BlackBox::stepsOf(const Case &testCase, double cpuSeconds) {
  if (!steps || !steps->isFor(testCase))
    steps = std::make_unique<OutsideSteps>(tool, testCase, cpuSeconds);
  return *steps;
}

Answer<Reply> BlackBox::exchange(const Case &testCase, TimedRequest timed,
                                 unsigned) {
  double seconds = timed.cpuSeconds;
  return std::visit(
      [&]<typename Asked>(Asked &request) -> Answer<Reply> {
        if constexpr (std::is_same_v<Asked, TransformRequest>) {
          return print(testCase, request, seconds);
        } else if constexpr (std::is_same_v<Asked, FoldModulesRequest>) {
          return fold(testCase, request, seconds);
        } else if constexpr (std::is_same_v<Asked, CutRequest>) {
          return stepsOf(testCase, seconds).cut(request);
        } else if constexpr (std::is_same_v<Asked, RetraceRequest>) {
          if (request.finding.property == Property::Valid)
            stepsOf(testCase, seconds).traceInvalidIR(request.finding);
          return RetraceReply{std::move(request.finding)};
        } else if constexpr (llvm::is_one_of<Asked, MutateRequest, SeedRequest,
                                             ShrinkRequest, SliceRequest,
                                             TriggersRequest,
                                             DrawRequest>::value) {
          return edit(testCase, std::move(request), seconds);
        } else {
          return Skip::BlackBox;
        }
      },
      timed.request);
}

} // namespace plumb
