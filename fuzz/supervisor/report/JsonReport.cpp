#include "fuzz/supervisor/report/Report.h"

namespace plumb {

static json::Object asObject(const auto &counts) {
  json::Object object;
  for (const auto &[name, number] : counts)
    object[asUtf8(name)] = number;
  return object;
}

static json::Value toJson(const VerdictTable &table) {
  json::Object verdicts;
  for (const auto &[name, row] : table) {
    json::Object counts{{"held", row.held},
                        {"violated", row.violated},
                        {"skipped", asObject(row.skipped)}};
    if (name == nameOf(Property::SameResult))
      counts["proved"] = row.proved;
    verdicts[name] = std::move(counts);
  }
  return verdicts;
}

static json::Value toJson(const FunctionCounts &counts) {
  return json::Object{{"unchanged", counts.unchanged},
                      {"proved", counts.proved},
                      {"tested", counts.tested},
                      {"violated", counts.violated},
                      {"skipped", asObject(counts.skipped)},
                      {"narrowings", asObject(counts.narrowings)},
                      {"not_lowered", asObject(counts.notLowered)},
                      {"without_semantics", asObject(counts.withoutSemantics)}};
}

static json::Value toJson(const std::optional<WitnessText> &witness) {
  if (!witness)
    return nullptr;
  auto list = [](const std::vector<std::string> &texts) {
    return json::Array(llvm::map_range(texts, asUtf8));
  };
  return json::Object{{"function", asUtf8(witness->function)},
                      {"arguments", list(witness->arguments)},
                      {"before", list(witness->before)},
                      {"after", list(witness->after)},
                      {"detail", orNull(witness->detail)}};
}

static void addTriage(const FaultId &id, const Symptom &symptom,
                      const std::optional<BugReport> &report,
                      json::Object &fields) {
  fields["id"] = id.name();
  fields["signature"] = orNull(id.signature.value_or(""));
  fields["impact"] = nameOf(symptom.impact());
  fields["group"] = symptom.group();
  fields["plain_tool_shows"] =
      report ? json::Value(report->plainToolShows) : nullptr;
}

static json::Value toJson(const Fault &fault, const Tool &tool) {
  Diagnosis finding = fault.diagnosis();
  json::Array notes;
  for (const Remark &note : finding.notes)
    notes.push_back(toJson({locate(note.position, fault), note.text}));
  json::Object fields{
      {"property", nameOf(finding.property)},
      {"kind", asUtf8(finding.kind)},
      {"driver", nameOf(fault.driver)},
      {"rollback", finding.rollback},
      {"culprit", orNull(nameOf(finding.culprit))},
      {"severity", nameOf(finding.severity)},
      {"cause", orNull(finding.cause)},
      {"shared_cause", orNull(finding.sharedCause)},
      {"known", fault.known},
      {"upstream", orNull(fault.upstream)},
      {"count", fault.count},
      {"message", asUtf8(finding.message.text)},
      {"notes", std::move(notes)},
      {"pass", orNull(finding.pass)},
      {"pattern", orNull(finding.pattern)},
      {"op", orNull(finding.op)},
      {"location", orNull(spell(locate(finding.message.position, fault)))},
      {"part", fault.example.part == 0 || fault.example.isGenerated()
                   ? json::Value(nullptr)
                   : fault.example.part},
      {"diff", orNull(fault.finding.evidence.diff)},
      {"witness", toJson(witnessOf(fault.finding))},
      {"reproducer", orNull(fault.reproducer)},
      {"ops", fault.ops},
      {"fully_reduced", fault.progress == Reduced::Fully},
      {"command", orNull(replayCommand(fault, tool))}};
  addTriage(FaultId::of(finding, fault.driver), Symptom::of(finding),
            fault.bugReport, fields);
  fields["plain_tool_shows"] = fault.plainToolShows;
  fields["triggers"] = fault.triggers;
  if (fault.example.dump.line != 0)
    fields["dump"] = asUtf8(spell(fault.example.dump));
  if (fault.example.isWatched() || fault.example.dump.line != 0)
    fields["confirmed"] = fault.isConfirmed;
  if (fault.example.isMutant())
    fields["foreign"] = fault.foreign;
  return fields;
}

void printJsonReport(const History &history, raw_ostream &os) {
  json::Array findings;
  for (const Record *record : history.inOrder()) {
    json::Object fields{{"property", record->id.property},
                        {"kind", record->id.kind},
                        {"driver", record->id.driver},
                        {"rollback", record->id.rollback},
                        {"status", nameOf(record->status)},
                        {"known", !record->needsAttention()},
                        {"upstream", orNull(record->upstream)},
                        {"severity", nameOf(record->severity)},
                        {"diff", orNull(record->diff)},
                        {"culprit", orNull(record->culprit)},
                        {"foreign", record->foreign},
                        {"count", record->count},
                        {"first_seen", record->firstSeen},
                        {"message", asUtf8(record->message)},
                        {"pass", orNull(record->pass)},
                        {"pattern", orNull(record->pattern)},
                        {"op", orNull(record->op)},
                        {"location", orNull(record->location)},
                        {"reproducer", orNull(record->reproducer)},
                        {"witness", toJson(record->witness)},
                        {"command", orNull(record->command)}};
    addTriage(record->id, record->symptom(), record->bugReport, fields);
    findings.push_back(std::move(fields));
  }
  Night night = history.nights.empty() ? Night() : history.nights.back();
  json::Value report = json::Object{
      {"cases", night.totalCases()},
      {"conversions", night.conversions},
      {"seconds", night.seconds},
      {"verdicts", toJson(night.verdicts)},
      {"nights", history.nights.size()},
      {"remarks", json::Array(llvm::map_range(night.remarks, asUtf8))},
      {"errors", json::Array(llvm::map_range(night.errors,
                                             [](const std::string &text) {
                                               return toJson(Remark{{}, text});
                                             }))},
      {"findings", std::move(findings)}};
  os << formatv("{0:2}\n", report);
}

void printJsonReport(const Summary &summary, const Tool &tool,
                     raw_ostream &os) {
  auto list = [](ArrayRef<Remark> remarks) {
    return json::Array(llvm::map_range(
        remarks, [](const Remark &remark) { return toJson(remark); }));
  };
  VerdictTable verdicts = tabulate(summary.verdicts);
  std::vector<Remark> skipped = summary.skipped;
  llvm::append_range(skipped, summary.skippedCases);
  json::Array findings;
  for (const Fault *fault : inOrder(summary)) {
    findings.push_back(toJson(*fault, tool));
    if (summary.comparison && !summary.comparison->command.empty())
      (*findings.back().getAsObject())["command"] =
          asUtf8(summary.comparison->command);
  }
  json::Object drivers;
  for (const auto &[driver, tally] : summary.drivers)
    drivers[nameOf(driver)] = json::Object{
        {"conversions", tally.conversions},
        {"with_pdl", tally.withPdl},
        {"injected", tally.injected},
        {"succeeded", tally.succeeded},
        {"failed", tally.failed},
        {"skipped", sumOf(tally.skipped)},
        {"skip_reasons", asObject(llvm::map_range(tally.skipped,
                                                  [](auto entry) {
                                                    return std::pair(
                                                        reasonOf(entry.first),
                                                        entry.second);
                                                  }))},
        {"with_findings", tally.withFindings},
        {"unpromised", tally.unpromised}};
  json::Value report =
      json::Object{{"cases", summary.cases},
                   {"conversions", summary.conversions()},
                   {"seconds", summary.seconds},
                   {"seed", summary.seed},
                   {"way", nameOf(wayIn(summary, tool))},
                   {"checked", checkedIn(verdicts)},
                   {"verdicts", toJson(verdicts)},
                   {"functions", toJson(summary.functions)},
                   {"unfinished", summary.unfinished},
                   {"interrupted", summary.interrupted},
                   {"findings", std::move(findings)},
                   {"unconfirmed", summary.unconfirmed},
                   {"drivers", std::move(drivers)},
                   {"shapes", asObject(summary.shapes)},
                   {"patterns", asObject(summary.patterns)},
                   {"skipped", list(skipped)},
                   {"skip_reasons", asObject(countReasons(skipped))},
                   {"ignored_flags",
                    json::Array(llvm::map_range(summary.ignoredFlags, asUtf8))},
                   {"failures", list(summary.failures)},
                   {"fixed", list(summary.fixed)},
                   {"errors", list(summary.errors)}};
  if (const std::optional<WatchedCommand> &watched = summary.watched)
    (*report.getAsObject())["watched"] =
        json::Object{{"status", watched->status},
                     {"processes", watched->processes},
                     {"pipelines", summary.cases},
                     {"passes", summary.passRuns}};
  for (const auto &[name, value] : summary.details)
    (*report.getAsObject())[name] = value;
  os << formatv("{0:2}\n", report);
}

} // namespace plumb
