#include "fuzz/findings/Tally.h"

#include "fuzz/Files.h"
#include "fuzz/cases/CaseFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace plumb {
using llvm::StringRef;

Tally::Tally(const RunSettings &settings) : settings(settings) {
  for (Driver driver : settings.drivers)
    summary.drivers.try_emplace(driver);
}

/// A finding if a corpus entry succeeded or failed against its record.
static std::optional<Finding> compareWithRecord(const Case &testCase,
                                                StringRef expected,
                                                const Outcome &outcome) {
  if (expected == expectation::success && outcome.status == Status::Failure)
    return Finding{
        property::legal.str(),
        "fails " + llvm::sys::path::filename(testCase.name).str(),
        {outcome.error.position,
         "the case is recorded to succeed, but: " + outcome.error.text}};
  if (expected == expectation::failure && outcome.status == Status::Success)
    return Finding{property::legal.str(),
                   "succeeds " + llvm::sys::path::filename(testCase.name).str(),
                   {{}, "the case is recorded to fail, but it succeeded"}};
  return std::nullopt;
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
          .insert(llvm::formatv("{0}:{1}:{2}", remark.position.file,
                                remark.position.line, remark.text)
                      .str())
          .second)
    list.push_back(remark);
}

void Tally::recordBadInput(const Case &testCase, const Outcome &outcome) {
  if (testCase.isMutant)
    return;
  if (testCase.runLine == 0 || settings.replay ||
      !(outcome.flagsRefused || testCase.isForeign))
    return addOnce(summary.errors, testCase, outcome.error);
  addOnce(summary.skipped, testCase,
          {{testCase.name, testCase.runLine, 1},
           llvm::formatv("skipped a RUN line{0}: {1}",
                         testCase.isForeign
                             ? " for another tool, which --opt can name"
                             : "",
                         StringRef(outcome.error.text).split('\n').first)});
}

void Tally::recordChecked(const Case &testCase, const Outcome &outcome,
                          const Outcome *other) {
  using namespace property;
  const Conditions &conditions = testCase.conditions;
  const Conversions &conversions = outcome.conversions;
  auto add = [&](bool applies, std::initializer_list<StringRef> names) {
    if (applies)
      summary.checked.insert(names);
  };
  add(true, {crash, hang});
  if (conditions.insight == Insight::Profile)
    return;
  add(!conditions.expectsErrors, {valid});
  add(outcome.comparedResults, {sameResult});
  if (settings.way == Way::BlackBox)
    return;
  add(true, {memory, danglingUse});
  add(conditions.repeats != 0, {deterministic});
  add(conversions.all != 0, {legal});
  add(conversions.all != 0 && !conditions.expectsErrors, {dominance});
  add(conversions.all != 0 && !conditions.bare, {eraseOrder, listener});
  add(conversions.withRollback != 0, {rollback});
  add(conversions.withProxies != 0, {contract});
  add(outcome.keepsRules, {dataflow, casts});
  add(other && other->status != Status::Skipped, {driversAgree});
}

void Tally::record(const Case &testCase, Driver driver, Outcome outcome,
                   const Outcome *other) {
  if (outcome.status == Status::BadInput)
    return recordBadInput(testCase, outcome);
  if (outcome.status != Status::Skipped)
    recordChecked(testCase, outcome, other);
  if (testCase.isInjected) {
    ++summary.drivers[driver].injected;
    for (const Finding &finding : outcome.findings)
      recordFinding(finding, testCase, driver, blame(finding, outcome, other));
    return;
  }
  StringRef expected = settings.expectationFor(testCase, driver);
  if (!outcome.brokenRule.text.empty() && expected.empty())
    addOnce(testCase.generated ? summary.errors : summary.skipped, testCase,
            {outcome.brokenRule.position,
             outcome.brokenRule.text + "; it is not held to its plan"});
  if (outcome.findings.empty())
    if (std::optional<Finding> change =
            compareWithRecord(testCase, expected, outcome))
      outcome.findings.push_back(*change);
  if (llvm::is_contained(property::all, expected.split(',').first) &&
      outcome.findings.empty())
    summary.fixed.push_back(about(
        testCase,
        {{},
         llvm::formatv("the recorded '{0}' fault of the {1} driver is gone",
                       expected, nameOf(driver))}));

  DriverTally &tally = summary.drivers[driver];
  tally.conversions += outcome.conversions.all;
  tally.withPdl += outcome.conversions.withPdl;
  tally.unpromised += outcome.unpromised;
  for (const auto &[name, count] : outcome.patterns)
    summary.patterns[name] += count;
  if (!outcome.findings.empty()) {
    ++tally.withFindings;
  } else if (outcome.status == Status::Skipped) {
    ++tally.skipped;
  } else if (outcome.status == Status::Success) {
    ++tally.succeeded;
  } else {
    ++tally.failed;
    if (!testCase.generated && !testCase.conditions.expectsErrors &&
        testCase.conditions.failAt == 0 && expected.empty())
      summary.failures.push_back(
          about(testCase, {outcome.error.position,
                           ("a pass failed on the " + nameOf(driver) +
                            " driver: " + outcome.error.text)
                               .str()}));
  }
  for (const Finding &finding : outcome.findings)
    recordFinding(finding, testCase, driver, blame(finding, outcome, other));
}

void Tally::recordFinding(const Finding &finding, const Case &testCase,
                          Driver driver, StringRef culprit) {
  FaultId id = FaultId::of(finding, driver);
  bool known = settings.known.contains(id) ||
               llvm::is_contained(
                   llvm::split(settings.expectationFor(testCase, driver), ','),
                   finding.property);
  auto found = summary.faults.find(id);
  // One case's record does not excuse the same fault in another.
  if (found == summary.faults.end() || (found->second.known && !known)) {
    uint64_t count = found == summary.faults.end() ? 0 : found->second.count;
    Fault fault{finding, driver, culprit.str(), testCase, count, known};
    found = summary.faults.insert_or_assign(id, std::move(fault)).first;
    saveReproducer(id, found->second, testCase);
  }
  ++found->second.count;

  const Case &best =
      smallest.contains(id) ? smallest[id] : found->second.example;
  if (testCase.generated && testCase.text.size() < best.text.size())
    smallest.insert_or_assign(id, testCase);
}

void Tally::saveReproducer(const FaultId &id, Fault &fault,
                           const Case &testCase) {
  if (settings.replay) {
    fault.reproducer = fault.example.name;
    return;
  }
  std::string identity =
      llvm::formatv("{0} {1} {2} {3}", id.rollback ? int{*id.rollback} : 2,
                    id.kind, id.pass, id.site);
  llvm::SmallString<128> path(settings.outDir);
  llvm::sys::path::append(
      path, llvm::formatv("{0}-{1}-{2:x-8}.{3}", id.property, id.driver,
                          llvm::xxh3_64bits(identity) >> 32,
                          isBytecode(testCase) ? "mlirbc" : "mlir"));
  if (llvm::Error error = writeFileInFolder(path, printCase(testCase)))
    summary.errors.push_back(
        {{path.str().str()},
         "cannot write the reproducer: " + llvm::toString(std::move(error))});
  else
    fault.reproducer = path.str();
}

} // namespace plumb
