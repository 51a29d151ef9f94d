// mlir-plumb compare --dumps.
#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/commands/Compare.h"
#include "fuzz/supervisor/dumps/Neighbours.h"
#include "fuzz/supervisor/faults/Presentation.h"
#include "llvm/Support/Regex.h"

namespace plumb {

static std::string flagOf(const DumpHeader &pass) {
  std::string pipeline = pass.pass + pass.options;
  if (pass.anchor.empty())
    return pass.options.empty()
               ? "--" + pass.pass
               : "--pass-pipeline=builtin.module(" + pipeline + ")";
  pipeline = pass.anchor + "(" + pipeline + ")";
  return "--pass-pipeline=builtin.module(" +
         (pass.anchor == "gpu.func" ? "gpu.module(" + pipeline + ")"
                                    : pipeline) +
         ")";
}

/// Why the output is invalid, if the tool or its printer has shown that it is.
/// Our verifier alone does not decide, since it may be of another release.
static std::optional<std::string>
findInvalid(const PassRun &run, const std::optional<Remark> &rejection) {
  static const llvm::Regex ofVerifier("' op |does not dominate|terminator");
  const Dump &outcome = run.outcome;
  if (!rejection && !run.turnedGeneric)
    return std::nullopt;
  if (outcome.header.hasFailed && !outcome.error.empty())
    return ofVerifier.match(outcome.error) ? std::optional(outcome.error)
                                           : std::nullopt;
  if (!rejection)
    return "the tool has printed it in the generic form, as it does with IR "
           "that does not verify";
  if (outcome.header.hasFailed || run.turnedGeneric ||
      StringRef(rejection->text).contains("does not dominate"))
    return rejection->text;
  return std::nullopt;
}

static std::string adviceOn(const PassRun &run, StringRef error) {
  if (run.outcome.isDamaged)
    return "add --mlir-disable-threading, and let only one process write to "
           "the log";
  if (error.contains("not found for custom op") ||
      error.contains("is unknown") || error.contains("expected"))
    return "add --mlir-print-op-generic, or name your tool with --opt";
  return run.isPieced
             ? "add --mlir-print-ir-module-scope --mlir-disable-threading"
             : "add --mlir-print-op-generic";
}

namespace {
class DumpChecker {
public:
  DumpChecker(const Invocation &invocation, const Tool &tool,
              const RunSettings &settings)
      : reading(invocation.passFlags.value_or(Flags())),
        toolsName(invocation.opt), tool(tool), settings(settings),
        tally(settings) {}

  void check(const PassRun &run) {
    const DumpHeader &header = run.outcome.header;
    if (run.before == run.after && !header.hasFailed)
      return;
    // The empty line keeps the place of the RUN line.
    Case input{spell(header.position), "\n" + run.before, reading};
    Outcome outcome = judge(run, input);
    input.dumpsTurn = ++tally.summary.cases;
    input.flags.push_back(flagOf(run.pass));
    input.origin = CaseOrigin::Generated;
    input.conditions.sameResult = true;
    input.dump = header.position;
    if (!outcome.findings().empty())
      input.tool = findTool(input);
    for (Finding &finding : outcome.verdicts.findings) {
      finding.evidence.pass = run.pass.pass;
      // With no pattern to go by, a known entry must not excuse the whole pass.
      const auto *wrong = std::get_if<WrongResult>(&finding.violation);
      finding.evidence.footprint =
          " @" + (wrong ? wrong->path : run.pass.symbol);
    }
    tally.record(input, settings.drivers.back(), outcome, nullptr);
    tally.recordVerdicts(input, outcome.verdicts);
  }

  /// A long log would repeat each of these for each pass.
  void note(Remark remark) {
    constexpr size_t mostRemarks = 40;
    if (remarks.size() < mostRemarks && texts.insert(remark.text).second)
      remarks.push_back(std::move(remark));
  }

  Summary finish() {
    tally.summary.comparison = {"", std::move(remarks)};
    return std::move(tally.summary);
  }

private:
  Outcome judge(const PassRun &run, const Case &input) {
    const DumpHeader &header = run.outcome.header;
    Outcome outcome;
    Verdicts &verdicts = outcome.verdicts;
    auto skip = [&](Skip reason, const std::string &why) {
      verdicts.skip(Property::SameResult, reason);
      ++outcome.functions.skipped[reasonOf(reason).str()];
      note({header.position, "not compared: " + why});
      return outcome;
    };
    Input before, after;
    std::optional<Remark> error = readVersion(tool, settings.timeout, input,
                                              before),
                          rejection;
    // The tool's own verifier does decide.
    bool isRejected = false;
    if (!error) {
      rejection = readVersion(tool, settings.timeout,
                              {input.name, run.after, reading}, after);
      isRejected = rejection && !run.outcome.isDamaged && !run.isPieced &&
                   !header.hasFailed &&
                   !StringRef(run.after).contains("__elided__");
    }
    CompareReply reply;
    if (!error && !rejection) {
      Case model = input;
      model.flags.push_back(flagOf(run.pass));
      reply = checker.compareFiles(model, before, after, settings.timeout);
      error = reply.error;
      rejection = reply.rejection;
    }
    if (std::optional<std::string> complaint =
            isRejected ? rejection->text : findInvalid(run, rejection)) {
      verdicts.add({Property::Valid, VerifierError{{}, *complaint}});
      return outcome;
    }
    if (header.hasFailed)
      return skip(Skip::PassFailed, "the pass failed");
    if (const std::optional<Remark> &reason = error ? error : rejection;
        reason && (error || !reply.verdict))
      return skip(Skip::Unreadable,
                  StringRef(reason->text).split('\n').first.str() + "; " +
                      adviceOn(run, reason->text));

    if (!reply.counts.skipped.empty() &&
        StringRef(run.before + run.after).contains("__elided__"))
      note({header.position, "a constant is elided; leave out "
                             "--mlir-elide-elementsattrs-if-larger and "
                             "--mlir-elide-resource-strings-if-larger"});
    for (const Remark &remark : reply.remarks)
      if (StringRef(remark.text).contains(" was skipped: "))
        note({header.position, remark.text});
    outcome.functions = reply.counts;
    markProofs(reply.counts, verdicts);
    if (reply.verdict)
      verdicts.add(Property::SameResult, std::move(*reply.verdict));
    for (Finding &finding : verdicts.findings)
      if (Position &position =
              std::get<WrongResult>(finding.violation).position;
          position.file == input.name)
        position.file.clear();
    return outcome;
  }

  std::string findTool(const Case &input) const {
    Case trial{"", "", input.flags};
    return !tool.isDefault() || Worker(tool, settings.drivers.back())
                                        .run(trial, settings.timeout)
                                        .status != Status::BadFlags
               ? toolsName
               : unknownTool.str();
  }

  Flags reading;
  std::string toolsName;
  const Tool &tool;
  const RunSettings &settings;
  Tally tally;
  ResultChecker checker{tool};
  std::vector<Remark> remarks;
  llvm::StringSet<> texts;
};
} // namespace

/// Runs each saved case in the tool. What shows there takes the place of what
/// the dumps have shown.
static void confirm(const Invocation &invocation, const Tool &tool,
                    RunSettings settings, Summary &summary) {
  for (auto &[id, seen] : std::exchange(summary.faults, {})) {
    settings.inputs = {seen.reproducer};
    std::vector<Case> cases = applyConditions(
        loadCases(settings.inputs, std::nullopt, tool.lit()).cases, invocation,
        /*replay=*/false);
    Summary ran =
        seen.known ? Summary() : Supervisor(tool, settings).run(cases);
    seen.isConfirmed = false;
    for (auto &[found, fault] : ran.faults)
      if (found.property == id.property ||
          (id.isOf(Property::Valid) && (found.isOf(Property::Dominance) ||
                                        found.isOf(Property::DanglingUse)))) {
        fault.example.dump = seen.example.dump;
        fault.example.dumpsTurn = seen.example.dumpsTurn;
        fault.count = seen.count;
        seen.isConfirmed = fault.isConfirmed = true;
        summary.faults.try_emplace(found, std::move(fault));
      }
    summary.sightings.merge(ran.sightings);
    if (seen.isConfirmed == false)
      summary.faults.try_emplace(id, std::move(seen));
  }
}

int runCompareDumps(const Invocation &invocation) {
  auto run = [&](const Tool &tool, RunSettings settings) {
    Stopwatch clock;
    settings.drivers = {settings.drivers.back()};
    settings.inputs = {invocation.dumps};
    // The user's own program has gone wrong, whoever's fault that is.
    settings.excusesUpstream = false;
    DumpChecker checker(invocation, tool, settings);
    auto compare = [&](const PassRun &each) { checker.check(each); };
    auto note = [&](Remark remark) { checker.note(std::move(remark)); };
    Neighbours neighbours(compare, note);
    Progress progress("comparing the dumps in " + invocation.dumps);
    uint64_t dumps = 0;
    Error error = readDumps(invocation.dumps, [&](Dump dump) {
      ++dumps;
      neighbours.add(std::move(dump));
      return !mustStop();
    });
    neighbours.finish();
    Summary summary = checker.finish();
    if (error)
      summary.errors.push_back({{}, llvm::toString(std::move(error))});
    else if (dumps == 0)
      summary.errors.push_back(
          {{invocation.dumps},
           "there is no dump here; --mlir-print-ir-before-all and "
           "--mlir-print-ir-after-all write them to standard error"});
    else if (summary.faults.empty())
      requireComparison(invocation.dumps, summary);
    summary.unfinished += mustStop();
    if (!invocation.opt.empty())
      confirm(invocation, tool, settings, summary);
    summary.details["dumps"] = dumps;
    summary.seconds = clock.seconds();
    summary.interrupted = wasInterrupted();
    return summary;
  };
  return supervise(invocation, /*replay=*/false, run);
}

} // namespace plumb
