#include "fuzz/supervisor/run/Tally.h"

#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/faults/Presentation.h"
#include "fuzz/supervisor/system/Files.h"

namespace plumb {

Tally::Tally(const RunSettings &settings) : settings(settings) {
  for (Driver driver : settings.drivers)
    summary.drivers.try_emplace(driver);
}

static Remark about(const Case &testCase, Remark remark) {
  if (remark.position.file.empty())
    remark.position.file = testCase.name;
  return remark;
}

/// Each driver, and each part of a file, may give the same remark.
void Tally::addOnce(std::vector<Remark> &list, const Case &testCase,
                    Remark remark) {
  remark = about(testCase, remark);
  if (remarksSeen
          .insert(formatv("{0}:{1}:{2}", remark.position.file,
                          remark.position.line, remark.text)
                      .str())
          .second)
    list.push_back(remark);
}

void Tally::recordRefusal(const Case &testCase, const Outcome &outcome) {
  if (testCase.mayBeRefused())
    return;
  if (testCase.runLine == 0 || settings.replay ||
      (outcome.status != Status::BadFlags && !testCase.isForeign))
    return addOnce(summary.errors, testCase, outcome.error);
  size_t before = summary.skipped.size();
  addOnce(
      summary.skipped, testCase,
      {{testCase.name, testCase.runLine, 1},
       formatv("skipped a RUN line{0}: {1}",
               testCase.isForeign ? " for another tool, which --opt can name"
                                  : "",
               StringRef(outcome.error.text).split('\n').first)});
  if (summary.skipped.size() != before && !testCase.isForeign)
    summary.dropped.push_back(summary.skipped.back());
}

void Tally::recordSkip(const Case &testCase, Driver driver, Outcome &outcome) {
  Skip reason = *outcome.skip;
  ++summary.drivers[driver].skipped[reason];
  if (!testCase.isGenerated() && !isCutShort(reason) &&
      reason != Skip::NoConversion)
    addOnce(summary.skippedCases, testCase,
            {{testCase.name, testCase.firstLine, 1},
             "skipped a case: " + reasonOf(reason).str()});
  // The other reasons mean that no property applies.
  if (!isCutShort(reason) && reason != Skip::StageFailed &&
      !testCase.isWatched())
    return;
  outcome.verdicts.skip(conversionProperties, reason);
  outcome.verdicts.skip({Property::DanglingUse, Property::Valid,
                         Property::Deterministic, Property::Crash,
                         Property::Hang, Property::Memory},
                        reason);
  if (testCase.comparesResults())
    outcome.verdicts.skip(Property::SameResult, reason);
  if (settings.drivers.size() == 2)
    outcome.verdicts.skip(Property::DriversAgree, reason);
}

void Tally::recordRun(const Case &testCase, Driver driver, Outcome &outcome,
                      const Outcome *other) {
  StringRef expected = settings.expectationFor(testCase, driver);
  if (!outcome.brokenRule.text.empty() && expected.empty())
    addOnce(testCase.isGenerated() ? summary.errors : summary.skipped, testCase,
            {outcome.brokenRule.position,
             outcome.brokenRule.text + "; it is not held to its plan"});
  if (driver == settings.drivers.back())
    summary.functions.add(outcome.functions);

  bool failed = outcome.status == Status::Failure;
  if (outcome.findings().empty() && outcome.status != Status::Died &&
      expected == (failed ? expectation::success : expectation::failure))
    outcome.verdicts.add(
        {Property::Legal,
         UnrecordedOutcome{llvm::sys::path::filename(testCase.name).str(),
                           failed ? std::optional(outcome.error)
                                  : std::nullopt},
         {.keepsRules = outcome.keepsRules}});
  if (std::optional<Property> recorded =
          parseProperty(expected.split(',').first);
      recorded && outcome.findings().empty() && outcome.wouldShow(*recorded))
    summary.fixed.push_back(about(
        testCase, {{},
                   formatv("the recorded '{0}' fault of the {1} driver is gone",
                           expected, nameOf(driver))}));

  DriverTally &tally = summary.drivers[driver];
  summary.passRuns += outcome.passRuns;
  tally.conversions += outcome.conversions.all;
  tally.withPdl += outcome.conversions.withPdl;
  tally.unpromised += outcome.unpromised;
  for (const auto *steps : {&outcome.patterns, &outcome.otherSteps})
    for (const auto &[name, count] : *steps)
      summary.patterns[name] += count;
  if (!outcome.findings().empty()) {
    ++tally.withFindings;
  } else if (outcome.status == Status::Success) {
    ++tally.succeeded;
  } else {
    ++tally.failed;
    if (testCase.isGenerated() || testCase.conditions.expectsErrors ||
        testCase.conditions.failAt != 0 || !expected.empty())
      return;
    // If only one driver fails, that is a finding.
    if (outcome.error.text.empty() && !testCase.isWatched() &&
        (!other || other->status != Status::Success))
      addOnce(summary.errors, testCase,
              {{testCase.name, testCase.firstLine, 1},
               "a pass failed and gave no diagnostic, so its output was not "
               "checked"});
    else
      summary.failures.push_back(
          about(testCase, {outcome.error.position,
                           formatv("a pass failed on the {0} driver: {1}",
                                   nameOf(driver), outcome.error.text)}));
  }
}

void Tally::record(const Case &testCase, Driver driver, Outcome &outcome,
                   const Outcome *other) {
  if (outcome.isRefused())
    return recordRefusal(testCase, outcome);
  if (outcome.skip)
    return recordSkip(testCase, driver, outcome);
  if (testCase.isInjected)
    ++summary.drivers[driver].injected;
  else
    recordRun(testCase, driver, outcome, other);

  std::set<std::pair<FaultId, bool>> counted;
  for (const Finding &finding : outcome.findings()) {
    OtherDriver otherDriver = compareWith(finding, other);
    Diagnosis found = diagnose(finding, otherDriver);
    Sighting sighting = Sighting::of(finding, found, driver, testCase);
    const FaultId &id = sighting.id;
    bool isExcused = settings.excuses(sighting, found, testCase),
         known = isExcused ||
                 settings.isOnRecord(testCase, driver, finding.property);
    if (!isExcused || settings.known.contains(sighting))
      summary.sightings.try_emplace(sighting, asUtf8(found.message.text));
    // A list may excuse the fault in one function and not in the next.
    if (!counted.emplace(id, known).second)
      continue;
    Fault seen{finding, otherDriver, driver, testCase, 0, known};
    seen.upstream = settings.upstream.findCase(sighting, found);

    if (auto input = outcome.inputs.find(finding.evidence.outermostPass);
        input != outcome.inputs.end()) {
      seen.example.flags = input->second.flags;
      seen.example.text = input->second.text;
    }
    recordFinding(id, std::move(seen));
  }
}

bool Tally::isNews(const Finding &finding, Driver driver,
                   const Case &testCase) const {
  auto earlier = summary.faults.find(FaultId::of(finding, driver));
  return (earlier == summary.faults.end() || earlier->second.known) &&
         !settings.excuses(finding, driver, testCase);
}

void Tally::recordVerdicts(const Case &testCase, const Verdicts &verdicts) {
  summary.verdicts.add(verdicts);
  for (Property property : allProperties)
    if (std::optional<Skip> skip = verdicts[property].skip)
      summary.firstSkips.try_emplace(
          {property, *skip}, Position{testCase.name, testCase.firstLine, 1});
}

void Tally::recordFinding(const FaultId &id, Fault seen) {
  auto found = summary.faults.find(id);
  // One case's record does not excuse the same fault in another.
  if (found != summary.faults.end() && found->second.known <= seen.known) {
    ++found->second.count;
    const Case &best =
        smallest.contains(id) ? smallest[id] : found->second.example;
    if (seen.example.isGenerated() && seen.known == found->second.known &&
        std::pair(seen.example.distance, seen.example.text.size()) <
            std::pair(best.distance, best.text.size()))
      smallest.insert_or_assign(id, std::move(seen.example));
    return;
  }
  seen.count = 1 + (found == summary.faults.end() ? 0 : found->second.count);
  bool isWorthReducing =
      (seen.example.isGeneratedScenario() && settings.reducesKnown) ||
      (!seen.known && !settings.replay);
  seen.progress = isWorthReducing ? Reduced::Pending : Reduced::Partly;
  smallest.erase(id);
  Fault &fault =
      summary.faults.insert_or_assign(id, std::move(seen)).first->second;
  saveReproducer(id, fault, fault.example, fault.finding);
}

/// Empty if the example is itself a reproducer in the output folder.
std::string Tally::pathForReproducer(const FaultId &id,
                                     const Case &example) const {
  namespace fs = llvm::sys::fs;
  std::string stem = (StringRef(settings.outDir).rtrim('/') + "/" + id.name())
                         .str(),
              suffix = example.isBytecode() ? ".mlirbc" : ".mlir",
              path = stem + suffix;
  if (!example.isGenerated() && fs::equivalent(path, example.name))
    return {};
  auto mustStay = [&](const std::string &input) {
    return fs::equivalent(input, path) ||
           (fs::equivalent(input, settings.outDir) && fs::exists(path));
  };
  for (unsigned number = 2;
       fs::is_symlink_file(path) || llvm::any_of(settings.inputs, mustStay);
       ++number)
    path = formatv("{0}-{1}{2}", stem, number, suffix);
  return path;
}

void Tally::saveReproducer(const FaultId &id, Fault &fault,
                           const Case &testCase, const Finding &finding) {
  if (fault.example.isWatched() && testCase.text.empty())
    return;
  auto [chosen, isNew] = reproducers.try_emplace({id, testCase.isBytecode()});
  if (isNew && !settings.replay)
    chosen->second = pathForReproducer(id, testCase);
  const std::string &path = chosen->second;
  if (path.empty())
    fault.reproducer = fault.example.name;
  else if (Error error = writeFileInFolder(
               path, printReproducer(testCase, fault.progress != Reduced::Fully,
                                     finding)))
    summary.errors.push_back(
        {{}, "cannot write a reproducer: " + llvm::toString(std::move(error))});
  else
    fault.reproducer = path;
  if (settings.onFault && !fault.known)
    settings.onFault(summary);
}

} // namespace plumb
