#include "fuzz/findings/Presentation.h"
#include "fuzz/report/Report.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb {
using llvm::formatv;
using llvm::raw_ostream;
namespace json = llvm::json;

static json::Value toJson(const Fault &fault, const Toolbox &toolbox) {
  const Finding &finding = fault.finding;
  json::Array notes;
  for (const Remark &note : finding.notes)
    notes.push_back(toJson({locate(note.position, fault), note.text}));
  bool located = finding.message.position.line != 0;
  return json::Object{
      {"property", finding.property},
      {"kind", asUtf8(finding.kind)},
      {"driver", nameOf(fault.driver)},
      {"rollback", finding.rollback},
      {"culprit", orNull(fault.culprit)},
      {"known", fault.known},
      {"count", fault.count},
      {"message", asUtf8(finding.message.text)},
      {"notes", std::move(notes)},
      {"pass", orNull(finding.pass)},
      {"pattern", orNull(finding.pattern)},
      {"op", orNull(finding.op)},
      {"location",
       orNull(located ? spell(locate(finding.message.position, fault)) : "")},
      {"reproducer", orNull(fault.reproducer)},
      {"ops", fault.ops},
      {"command", orNull(replayCommand(fault, toolbox))}};
}

void printJsonReport(const History &history, raw_ostream &os) {
  json::Array findings;
  for (const Record *record : history.inOrder())
    findings.push_back(json::Object{{"property", record->id.property},
                                    {"kind", record->id.kind},
                                    {"driver", record->id.driver},
                                    {"rollback", record->id.rollback},
                                    {"status", nameOf(record->standing)},
                                    {"known", !record->needsAttention()},
                                    {"culprit", orNull(record->culprit)},
                                    {"count", record->count},
                                    {"first_seen", record->firstSeen},
                                    {"message", asUtf8(record->message)},
                                    {"pass", orNull(record->pass)},
                                    {"pattern", orNull(record->pattern)},
                                    {"op", orNull(record->op)},
                                    {"location", orNull(record->location)},
                                    {"reproducer", orNull(record->reproducer)},
                                    {"command", orNull(record->command)}});
  Night night = history.nights.empty() ? Night() : history.nights.back();
  json::Value report = json::Object{
      {"cases", night.totalCases()},
      {"conversions", night.conversions},
      {"seconds", night.seconds},
      {"nights", history.nights.size()},
      {"remarks", json::Array(llvm::map_range(night.remarks, asUtf8))},
      {"findings", std::move(findings)}};
  os << formatv("{0:2}\n", report);
}

void printJsonReport(const Summary &summary, const Toolbox &toolbox,
                     raw_ostream &os) {
  auto list = [](llvm::ArrayRef<Remark> remarks) {
    return json::Array(llvm::map_range(
        remarks, [](const Remark &remark) { return toJson(remark); }));
  };
  auto table = [](const auto &counts) {
    json::Object object;
    for (const auto &[name, number] : counts)
      object[name] = number;
    return object;
  };
  json::Array findings;
  for (const Fault *fault : inOrder(summary))
    findings.push_back(toJson(*fault, toolbox));
  json::Object drivers;
  for (const auto &[driver, tally] : summary.drivers)
    drivers[nameOf(driver)] =
        json::Object{{"conversions", tally.conversions},
                     {"with_pdl", tally.withPdl},
                     {"injected", tally.injected},
                     {"succeeded", tally.succeeded},
                     {"failed", tally.failed},
                     {"skipped", tally.skipped},
                     {"with_findings", tally.withFindings},
                     {"unpromised", tally.unpromised}};
  json::Value report = json::Object{{"cases", summary.cases},
                                    {"conversions", summary.conversions()},
                                    {"seconds", summary.seconds},
                                    {"seed", summary.seed},
                                    {"way", nameOf(toolbox.way)},
                                    {"checked", json::Array(summary.checked)},
                                    {"interrupted", summary.interrupted},
                                    {"findings", std::move(findings)},
                                    {"unconfirmed", summary.unconfirmed},
                                    {"drivers", std::move(drivers)},
                                    {"shapes", table(summary.shapes)},
                                    {"patterns", table(summary.patterns)},
                                    {"skipped", list(summary.skipped)},
                                    {"failures", list(summary.failures)},
                                    {"fixed", list(summary.fixed)},
                                    {"errors", list(summary.errors)}};
  for (const auto &[name, value] : summary.details)
    (*report.getAsObject())[name] = value;
  os << formatv("{0:2}\n", report);
}

} // namespace plumb
