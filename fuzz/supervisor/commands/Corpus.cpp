// mlir-plumb add and dedupe, which look after a corpus.
#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/commands/Setup.h"
#include "fuzz/supervisor/report/Report.h"
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/system/Files.h"
#include "fuzz/supervisor/tool/Worker.h"

namespace plumb {

namespace {
struct Observed {
  Case testCase;
  std::set<FaultId> faults;
};
} // namespace

static std::string spellOutcome(const Outcome &outcome) {
  std::set<std::string> properties;
  for (const Finding &finding : outcome.findings())
    properties.insert(nameOf(finding.property).str());
  if (!properties.empty())
    return llvm::join(properties, ",");
  if (outcome.status == Status::Skipped)
    return expectation::skip.str();
  return (outcome.status == Status::Success ? expectation::success
                                            : expectation::failure)
      .str();
}

/// Runs each case of the invocation's files, and fills in its outcomes.
static std::vector<Observed> observe(const Invocation &invocation,
                                     const Tool &tool, Summary &summary) {
  LoadedCases loaded =
      loadCases(invocation.paths, invocation.passFlags, tool.lit());
  summary.errors = loaded.cases.empty() && loaded.errors.empty()
                       ? loaded.skipped
                       : loaded.errors;
  std::deque<Worker> workers;
  for (Driver driver : tool.drivers)
    workers.emplace_back(tool, driver);
  std::vector<Observed> all;
  Progress progress("running the cases");
  for (Case &testCase :
       applyConditions(loaded.cases, invocation, /*replay=*/true)) {
    if (!workers.back().prepare(testCase, invocation.timeout)) {
      summary.errors.push_back({{testCase.name, testCase.firstLine, 1},
                                reasonOf(Skip::StageFailed).str()});
      continue;
    }
    std::vector<Outcome> outcomes =
        runAlone(testCase, workers, invocation.timeout);
    if (outcomes.back().isRefused()) {
      summary.errors.push_back(outcomes.back().error);
      summary.errors.back().position.file = testCase.name;
      continue;
    }
    Observed &observed = all.emplace_back(Observed{testCase, {}});
    for (auto [worker, outcome] : llvm::zip(workers, outcomes)) {
      observed.testCase.expected[worker.driver] = spellOutcome(outcome);
      for (const Finding &finding : outcome.findings())
        observed.faults.insert(FaultId::of(finding, worker.driver));
    }
  }
  return all;
}

static bool holds(const std::string &path, const std::string &text) {
  llvm::ErrorOr<std::string> there = readFile(path);
  return there && *there == text;
}

int runAdd(const Invocation &invocation) {
  if (invocation.paths.empty() || invocation.corpus.empty())
    return refuse("add needs a file, and --corpus=DIR");
  Expected<Tool> tool = openTool(invocation);
  if (!tool)
    return refuse(tool.takeError());
  Summary summary;
  for (const Observed &observed : observe(invocation, *tool, summary)) {
    const Case &testCase = observed.testCase;
    if (testCase.isBytecode())
      return refuse(testCase.name + ": bytecode cannot hold its outcomes");
    std::string outcomes;
    for (const auto &[driver, outcome] : testCase.expected)
      outcomes += formatv(" {0}={1}", nameOf(driver), outcome);
    std::string text =
        printCase(testCase) + "// PLUMB-EXPECT:" + outcomes + "\n";
    std::string stem = invocation.corpus + "/" +
                       llvm::sys::path::stem(testCase.name).str(),
                path = stem + ".mlir";
    // Another case may have the name.
    for (unsigned number = 2; fs::exists(path) && !holds(path, text); ++number)
      path = formatv("{0}-{1}.mlir", stem, number);
    if (Error error = writeFileInFolder(path, text))
      return refuse(std::move(error));
    llvm::outs() << printable(path) << ":" << outcomes << '\n';
  }
  printErrors(summary.errors, llvm::errs());
  return summary.errors.empty() ? exitClean : exitBadInput;
}

namespace {
/// Which files `dedupe` may take for a case of the corpus.
class Originals {
public:
  explicit Originals(ArrayRef<std::string> paths) {
    for (const std::string &path : paths)
      roots.push_back(realPathOf(path));
  }

  /// False for a link, for a file that a link has led out of the corpus to, and
  /// for a second name of a file. What a link points to is needed.
  bool admit(const std::string &path) {
    std::string real = realPathOf(path);
    if (fs::is_symlink_file(path))
      linked.insert(real);
    return !fs::is_symlink_file(path) &&
           llvm::any_of(roots,
                        [&](const std::string &root) {
                          return StringRef(real + "/").starts_with(root + "/");
                        }) &&
           names.try_emplace(real, path).first->second == path;
  }
  bool isLinkedTo(const std::string &path) const {
    return linked.contains(realPathOf(path));
  }

private:
  static std::string realPathOf(const std::string &path) {
    llvm::SmallString<128> real;
    return fs::real_path(path, real) ? path : real.str().str();
  }

  std::vector<std::string> roots;
  std::map<std::string, std::string> names;
  std::set<std::string> linked;
};
} // namespace

/// Equal for two cases only if either can stand for the other.
static auto keyOf(const Observed &observed) {
  // Without a fault, or with a wrong result that no pattern is to blame for, a
  // case repeats only its very copy.
  bool isVague = observed.faults.empty() ||
                 llvm::any_of(observed.faults, [](const FaultId &id) {
                   return id.site.empty() && id.isOf(Property::SameResult);
                 });
  return std::pair(observed.faults, isVague ? printCase(observed.testCase)
                                            : printRunLine(observed.testCase));
}

static std::string nameToSetAside(const std::string &path) {
  std::string name = (path + duplicateSuffix).str();
  for (unsigned number = 2; fs::exists(name) || fs::is_symlink_file(name);
       ++number)
    name = formatv("{0}.{1}{2}", path, number, duplicateSuffix);
  return name;
}

int runDedupe(const Invocation &invocation) {
  if (invocation.paths.empty())
    return refuse("dedupe needs the folder of a corpus");
  Expected<Tool> tool = openTool(invocation);
  if (!tool)
    return refuse(tool.takeError());
  Summary summary;
  std::vector<Observed> all = observe(invocation, *tool, summary);
  std::ranges::stable_sort(all, {}, [](const Observed &observed) {
    return observed.testCase.text.size();
  });

  Originals originals(invocation.paths);
  std::map<std::pair<std::set<FaultId>, std::string>, std::string> keepers;
  std::map<std::string, std::string> duplicates;
  std::set<std::string> needed;
  for (const Observed &observed : all) {
    const Case &testCase = observed.testCase;
    if (!originals.admit(testCase.name))
      continue;
    auto [keeper, isFirst] =
        keepers.try_emplace(keyOf(observed), testCase.name);
    if (isFirst)
      needed.insert(testCase.name);
    else
      duplicates.emplace(testCase.name, keeper->second);
  }
  for (const Remark &error : summary.errors)
    needed.insert(error.position.file);
  for (const auto &[path, keeper] : duplicates) {
    if (needed.contains(path) || originals.isLinkedTo(path))
      continue;
    std::string name = nameToSetAside(path);
    if (std::error_code error = fs::rename(path, name))
      return refuse(createFileError(path, error));
    llvm::outs() << printable(path) << " repeats " << printable(keeper)
                 << "; renamed to " << name.substr(path.size()) << '\n';
  }
  printErrors(summary.errors, llvm::errs());
  return summary.errors.empty() ? exitClean : exitBadInput;
}

} // namespace plumb
