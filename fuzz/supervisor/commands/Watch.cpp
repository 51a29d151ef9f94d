// mlir-plumb watch.
#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/commands/OutputFolder.h"
#include "fuzz/supervisor/commands/Supervise.h"
#include "fuzz/supervisor/system/Files.h"
#include "llvm/Support/xxhash.h"

namespace plumb {

namespace {
/// Keeps what each pass received, for --save-inputs.
class InputSaver {
public:
  explicit InputSaver(const Invocation &invocation) : invocation(invocation) {}

  void save(const Case &testCase, const Outcome &outcome, Worker &worker) {
    PassInputsRequest request{{}, {}, mostMebibytes << 20};
    // No pass after that one received anything.
    if (outcome.status == Status::Died)
      request.passes = {outcome.findings().back().evidence.outermostPass};
    PassInputsReply reply =
        worker.findPassInputs(testCase, request, invocation.timeout);
    if (std::scoped_lock lock(mutex); !reply.isComplete)
      lost.push_back(
          {{testCase.name},
           "skipped saving: the replica did not get through the pipeline"});
    for (auto &[pass, input] : reply.inputs) {
      Case saved{"", std::move(input.text), std::move(input.flags)};
      saved.tool = testCase.tool;
      saved.conditions.expectsErrors = testCase.conditions.expectsErrors;
      write(saved);
    }
  }

  void report(Summary &summary) const {
    summary.details["saved_inputs"] = modules.size();
    summary.closingText += formatv("saved the inputs of passes: {0}, in {1}\n",
                                   modules.size(), invocation.savedInputs);
    if (tooLarge != 0)
      summary.closingText += formatv("not saved, for being over {0} MiB: {1}\n",
                                     mostMebibytes, tooLarge);
    if (overTotal != 0)
      summary.closingText +=
          formatv("not saved, since {0} MiB had been saved: {1}\n",
                  mostMebibytesInAll, overTotal);
    llvm::append_range(summary.skipped, lost);
    llvm::append_range(summary.errors, errors);
  }

private:
  static constexpr uint64_t mostMebibytes = 4, mostMebibytesInAll = 256;

  /// Most passes leave a module as it is, so its file has a RUN line for each.
  struct Module {
    std::string path;
    std::set<std::string> runLines;
  };

  void write(const Case &saved) {
    std::scoped_lock lock(mutex);
    uint64_t hash = llvm::xxh3_64bits(saved.text);
    if (saved.text.empty()) {
      ++tooLarge;
      return;
    }
    if (!modules.contains(hash)) {
      if (bytes + saved.text.size() > mostMebibytesInAll << 20) {
        ++overTotal;
        return;
      }
      bytes += saved.text.size();
      StringRef pass = StringRef(saved.flags.front())
                           .split('{')
                           .first.rsplit('(')
                           .second.rtrim(')');
      modules[hash].path =
          formatv("{0}/{1}-{2:x-16}.mlir", invocation.savedInputs, pass, hash);
    }
    Module &module = modules[hash];
    std::string runLine = printRunLine(saved);
    if (!module.runLines.insert(runLine).second)
      return;
    if (Error error = writeFileInFolder(
            module.path, llvm::join(module.runLines, "") +
                             printCase(saved).substr(runLine.size())))
      errors.assign({{{module.path}, llvm::toString(std::move(error))}});
  }

  const Invocation &invocation;
  std::mutex mutex;
  /// By the hash of their text.
  std::map<uint64_t, Module> modules;
  uint64_t bytes = 0, tooLarge = 0, overTotal = 0;
  std::vector<Remark> lost, errors;
};
} // namespace

int runWatch(const Invocation &invocation) {
  if (invocation.command.empty())
    return refuse("watch needs a command after '--'");
  bool saves = !invocation.savedInputs.empty();
  if (saves)
    if (Error error = checkWritable(invocation.savedInputs))
      return refuse(std::move(error));
  InputSaver saver(invocation);
  auto followUp = [&](const Case &testCase, const Outcome &outcome,
                      Worker &worker) {
    if (saves)
      saver.save(testCase, outcome, worker);
    return std::vector<Case>();
  };
  return supervise(invocation, /*replay=*/false,
                   [&](const Tool &tool, const RunSettings &settings) {
                     Summary summary = runCommand(invocation, tool, settings,
                                                  Insight::None, followUp);
                     if (saves)
                       saver.report(summary);
                     return summary;
                   });
}

} // namespace plumb
