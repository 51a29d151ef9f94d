#include "fuzz/supervisor/sources/ProgramSource.h"

#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/faults/Presentation.h"

#include <thread>

namespace plumb {

ProgramSource::ProgramSource(ArrayRef<Case> models, gen::Dialects dialects,
                             uint64_t seed, const Tool &tool,
                             const RunSettings &settings)
    : can(tool.can()), shards(std::max<uint64_t>(settings.shards, 1)),
      dialects(dialects) {
  for (const Case &model : models) {
    if (targets.empty() || targets.back().models.front().flags != model.flags)
      targets.emplace_back();
    targets.back().models.push_back(model);
  }
  std::ranges::shuffle(targets, std::mt19937_64(seed + (settings.shard << 48)));
  turns = Turns(targets.size(), settings.secondsInAll(), UINT64_MAX);
}

Expected<gen::Dialects> findDialects(const Tool &tool, const Flags &flags) {
  Worker worker(tool, tool.drivers.back());
  auto reads = [&](StringRef body) {
    Case trial{"", ("func.func @f(%a: i1) {\n" + body + "\nreturn }").str(),
               flagsForReading(flags)};
    return !worker.transform(trial, /*cpuSeconds=*/60).empty();
  };
  if (!reads("%b = arith.ori %a, %a : i1"))
    return createStringError(
        "generated programs need func and arith, which the tool does not have; "
        "give --from with some of your own files");
  return gen::Dialects{
      reads("cf.br ^next ^next:"),
      reads("scf.if %a {}"),
      reads("%b = memref.alloca() : memref<i1>"),
      reads("%b = vector.from_elements %a : vector<1xi1>"),
      reads("%b = index.constant 0"),
      reads("%b = math.ctpop %a : i1"),
      reads("affine.for %i = 0 to 1 {}"),
      reads("%b = ub.poison : i1"),
      reads("%b = tensor.empty() : tensor<i1> scf.if %a {} %c = linalg.fill "
            "ins(%a : i1) outs(%b : tensor<i1>) -> tensor<i1>"),
      reads("%b = tensor.empty() : tensor<i1> %c = tosa.identity %b : "
            "(tensor<i1>) -> tensor<i1>"),
      llvm::any_of(flags,
                   [](StringRef flag) {
                     return flag.contains("transform-interpreter");
                   }),
      reads("%b = arith.divui %a, %a exact : i1")};
}

std::optional<Case> ProgramSource::make(uint64_t seed, uint64_t index) {
  std::unique_lock lock(mutex);
  std::optional<size_t> turn = turns.next(
      [&](size_t at) { return targets[at].isExhausted() ? 0.0 : 1.0; });
  if (!turn)
    return std::nullopt;
  Target &target = targets[*turn];
  std::string name = formatv("<program {0} of seed {1}>", index, seed);
  // With one set of flags, a program must not depend on how fast the jobs are.
  uint64_t place = targets.size() == 1 ? index / shards : target.made++,
           round = place / target.models.size();
  bool isFirst = place < target.firstCount();
  if (isFirst)
    firstRunning.insert(name);
  // A black box would wait for more programs before it runs these.
  while (!isFirst && can.casesAtOnce == 1 &&
         target.tried < target.firstCount() && !mustStop()) {
    lock.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    lock.lock();
  }
  uint64_t changed = target.changed[0] + target.changed[1];
  bool onTensors = isFirst || changed == 0
                       ? round % 2 == 1
                       : round % changed < target.changed[1];
  lock.unlock();
  const std::vector<Case> &models = target.models;
  Case testCase = models[index % models.size()];
  gen::Choices choices(seed, index);
  testCase.name = name;

  // The blank line keeps the place of the RUN line in a reproducer.
  testCase.text = "\n" + (onTensors && dialects.linalg
                              ? gen::generateTensorProgram(choices, dialects)
                              : gen::generateProgram(choices, dialects));
  // The syntax of these dialects varies between releases, so a tool may refuse
  // one.
  testCase.origin = (onTensors && dialects.linalg) || !can.isOurRelease
                        ? CaseOrigin::Mutant
                        : CaseOrigin::Generated;
  testCase.conditions.repeats = 0;
  testCase.conditions.insight = Insight::Coverage;
  testCase.conditions.sameResult = true;
  return testCase;
}

void ProgramSource::learn(const Case &testCase, const Outcome &outcome) {
  std::scoped_lock lock(mutex);
  Target &target = *llvm::find_if(targets, [&](const Target &one) {
    return one.models.front().flags == testCase.flags;
  });
  const FunctionCounts &functions = outcome.functions;
  bool isChanged =
      functions.proved + functions.tested + functions.violated != 0 ||
      !functions.skipped.empty();
  const Verdicts::Mark &mark = outcome.verdicts[Property::SameResult];
  unchanged += !isChanged && mark.held && !mark.skip;
  if (firstRunning.erase(testCase.name) == 0)
    return;
  ++target.tried;
  target.changed[StringRef(testCase.text).contains("tensor<")] += isChanged;
}

void ProgramSource::report(Summary &summary) {
  summary.hasRunOut = llvm::all_of(targets, std::mem_fn(&Target::isExhausted));
  VerdictRow row =
      tabulate(summary.verdicts)[nameOf(Property::SameResult).str()];
  uint64_t same = std::min(std::exchange(unchanged, 0), row.held),
           compared = row.held + row.violated - same,
           notCompared = sumOf(row.skipped);
  summary.changedNothing = same != 0 && compared + notCompared == 0;
  summary.details["results"] = json::Object{{"compared", compared},
                                            {"not_compared", notCompared},
                                            {"unchanged", same}};
  summary.detailText += formatv("results: {0} compared", compared);
  if (notCompared != 0)
    summary.detailText += formatv("; {0} could not be", notCompared);
  if (same != 0)
    summary.detailText += formatv("; the passes left {0} as they were", same);
  summary.detailText += "\n\n";
}

} // namespace plumb
