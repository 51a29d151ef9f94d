#include "fuzz/supervisor/sources/PathSource.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace plumb {

PathSource::PathSource(std::vector<Lowering> lowerings, std::vector<Case> seeds,
                       gen::Dialects dialects, Case model, uint64_t seed,
                       uint64_t caseLimit)
    : lowerings(std::move(lowerings)), seeds(std::move(seeds)),
      dialects(dialects), model(std::move(model)), choices(seed, 0),
      caseLimit(caseLimit) {}

/// Replaces each "[a|b]" by one of its parts.
static std::string pickOptions(StringRef flag, gen::Choices &choices) {
  std::string picked;
  while (flag.contains('[')) {
    auto [before, rest] = flag.split('[');
    picked += before;
    picked +=
        choices.pick(llvm::to_vector(llvm::split(rest.split(']').first, '|')));
    flag = rest.split(']').second;
  }
  return picked + flag.str();
}

bool PathSource::beginTurn() {
  // A short run should still try many passes.
  for (size_t wanted = std::clamp<uint64_t>(caseLimit / 16, 8, 400);
       waiting.size() < wanted; ++started)
    waiting.push_back(
        {seeds.empty() ? "\n" + gen::generateTensorProgram(choices, dialects)
                       : seeds[started % seeds.size()].text});
  auto suits = [&](size_t lowering, const Program &program) {
    return !unknown.contains(lowering) && program.lastLowering != lowering &&
           lowerings[lowering].suits(program.text);
  };
  while (!waiting.empty()) {
    auto sample = waiting.begin() + choices.below(waiting.size());
    auto fitting = llvm::filter_to_vector(
        llvm::seq(lowerings.size()),
        [&](size_t lowering) { return suits(lowering, *sample); });
    if (fitting.empty()) {
      waiting.erase(sample);
      continue;
    }
    size_t lowering = choices.pick(fitting);
    flags = model.flags;
    for (StringRef flag : lowerings[lowering].flags)
      flags.push_back(pickOptions(flag, choices));
    for (Program &program : std::exchange(waiting, {})) {
      bool isDue = suits(lowering, program);
      program.lastLowering = isDue ? lowering : program.lastLowering;
      (isDue ? due : waiting).push_back(std::move(program));
    }
    return true;
  }
  return false;
}

std::optional<Case> PathSource::make(uint64_t index) {
  std::scoped_lock lock(mutex);
  // The second try has only new programs.
  if (index >= caseLimit || (due.empty() && !beginTurn() && !beginTurn()))
    return std::nullopt;
  Case testCase = model;
  testCase.name = formatv("<step {0}>", index);
  testCase.text = due.back().text;
  testCase.flags = flags;
  running[testCase.name] = std::move(due.back());
  due.pop_back();
  return testCase;
}

void PathSource::learn(const Case &testCase, const Outcome &outcome) {
  constexpr unsigned mostTried = 24;
  constexpr size_t largest = 24 << 10;
  std::scoped_lock lock(mutex);
  Program program = std::move(running.extract(testCase.name).mapped());
  if (outcome.status == Status::BadFlags) {
    unknown.insert(program.lastLowering);
    if (testCase.flags == flags)
      llvm::append_range(waiting, std::exchange(due, {}));
  }
  const FunctionCounts &functions = outcome.functions;
  // What follows a wrong or an unjudged step would say nothing of the first.
  if (functions.proved + functions.tested != 0 &&
      outcome.verdicts[Property::SameResult].held) {
    program.text = "\n" + outcome.output.printed.text;
    longest = std::max(longest, ++program.lowered);
    ++steps;
  }
  if (outcome.status != Status::BadInput && outcome.status != Status::Died &&
      ++program.tried < mostTried && program.text.size() < largest)
    waiting.push_back(std::move(program));
}

void PathSource::report(Summary &summary) const {
  summary.details["paths"] = json::Object{{"programs", started},
                                          {"steps", steps},
                                          {"longest", longest},
                                          {"unknown_passes", unknown.size()}};
  summary.detailText +=
      formatv("paths: {0} programs, {1} steps that changed one and held, at "
              "most {2} in a row\n",
              started, steps, longest);
  for (size_t lowering : unknown)
    summary.detailText += "  the tool does not take " +
                          llvm::join(lowerings[lowering].flags, " ") + "\n";
  summary.detailText += "\n";
  if (summary.cases == 0 && !mustStop())
    summary.errors.push_back(
        {{}, "the tool has no pass of the list that suits the programs"});
}

} // namespace plumb
