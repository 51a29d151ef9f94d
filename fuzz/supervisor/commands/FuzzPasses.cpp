// mlir-plumb fuzz, on a team's own passes.
#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/commands/Fuzz.h"
#include "fuzz/supervisor/sources/MutationSource.h"
#include "fuzz/supervisor/sources/ProgramSource.h"
#include "fuzz/supervisor/system/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

namespace plumb {
using llvm::formatv;

namespace {
/// The patterns that passes have offered to a driver.
class Offered {
public:
  void add(const Outcome &outcome) {
    std::scoped_lock lock(mutex);
    names.insert(outcome.observations.coverage.offered.begin(),
                 outcome.observations.coverage.offered.end());
  }

  void reportUnfired(const std::string &outDir, Summary &summary) const {
    std::vector<std::string> &unfired = summary.neverFired;
    for (const std::string &name : names)
      if (!name.empty() && !summary.patterns.contains(name))
        unfired.push_back(asUtf8(name));
    summary.details["never_fired"] = unfired;
    if (names.empty())
      return;
    llvm::raw_string_ostream os(summary.closingText);
    os << formatv(
        "{0} of {1} patterns never fired, and so were not tested{2}\n",
        unfired.size(), names.size(), unfired.empty() ? "" : ":");
    constexpr size_t mostShown = 25;
    for (const std::string &name :
         llvm::ArrayRef(unfired).take_front(mostShown))
      os << "  " << name << '\n';
    std::string path = outDir + "/never-fired.txt";
    if (unfired.size() <= mostShown)
      return;
    if (llvm::Error error =
            writeFileInFolder(path, llvm::join(unfired, "\n") + "\n"))
      summary.errors.push_back({{path}, llvm::toString(std::move(error))});
    os << "  and more: " << path << '\n';
  }

private:
  std::mutex mutex;
  std::set<std::string> names;
};
} // namespace

Summary fuzzMutants(const Invocation &invocation, uint64_t seed,
                    const Tool &tool, const RunSettings &settings) {
  Offered offered;
  Summary summary;
  if (tool.isBlackBox()) {
    summary.errors.push_back(
        {{tool.opt()}, "--from " + needsToGetInside.str()});
    return summary;
  }
  // Whatever the flags, the parts of a test file were not meant to meet.
  std::optional<Flags> flags = invocation.passFlags;
  if (flags)
    flags->insert(flags->begin(), "--split-input-file");
  LoadedCases loaded =
      loadCases(invocation.from, flags, tool.lit(), outputOf(invocation));
  MutationSource source(
      applyConditions(std::move(loaded.cases), invocation, /*replay=*/false),
      seed, caseLimitOf(invocation), invocation.withinSeeds, settings);
  auto learn = [&](const Case &testCase, const Outcome &outcome,
                   Worker &worker) {
    if (worker.driver == settings.drivers.back()) {
      source.learn(testCase, outcome);
      offered.add(outcome);
    }
    return std::vector<Case>();
  };
  summary = Supervisor(tool, settings, learn)
                .run([&](uint64_t index, Worker &helper) {
                  return source.make(index, helper);
                });
  source.report(summary);
  offered.reportUnfired(settings.outDir, summary);
  // A seed that fails cleanly is as good as any.
  summary.failures.clear();
  llvm::append_range(summary.skipped, loaded.skipped);
  summary.ignoredFlags = loaded.ignoredFlags;
  llvm::append_range(summary.errors, loaded.errors);
  return summary;
}

Summary fuzzPrograms(const Invocation &invocation, uint64_t seed,
                     const Tool &tool, const RunSettings &settings) {
  Offered offered;
  ProgramSource source(tool,
                       applyConditions({{"", "", *invocation.passFlags}},
                                       invocation, /*replay=*/false),
                       seed);
  Summary summary;
  if (llvm::Error error = source.findDialects()) {
    summary.errors.push_back({{tool.opt()}, llvm::toString(std::move(error))});
    return summary;
  }
  auto learn = [&](const Case &, const Outcome &outcome, Worker &worker) {
    if (worker.driver == settings.drivers.back())
      offered.add(outcome);
    return std::vector<Case>();
  };
  summary =
      Supervisor(tool, settings, learn).run([&](uint64_t index, Worker &) {
        return index < caseLimitOf(invocation)
                   ? std::optional(source.make(index))
                   : std::nullopt;
      });
  ProgramSource::report(summary);
  offered.reportUnfired(settings.outDir, summary);
  return summary;
}

} // namespace plumb
