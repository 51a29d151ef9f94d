#include "fuzz/supervisor/faults/Presentation.h"

#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/cases/Shell.h"

namespace plumb {

std::string spell(const Position &position) {
  if (position.line == 0)
    return position.file;
  return formatv("{0}:{1}:{2}", position.file, position.line, position.column);
}

std::string spell(const Remark &remark) {
  std::string place = spell(remark.position);
  return place.empty() ? remark.text : place + ": " + remark.text;
}

std::string spellBlame(StringRef drivers, std::optional<bool> rollback,
                       StringRef pass, StringRef pattern, StringRef culprit) {
  std::string text = "driver: " + drivers.str();
  if (rollback)
    text += *rollback ? ", rollback on" : ", rollback off";
  for (const auto &[label, value] :
       {std::pair("pass", pass), {"pattern", pattern}, {"culprit", culprit}})
    if (!value.empty())
      text += formatv("; {0}: {1}", label, value);
  return text;
}

std::string spellAlike(const FaultId &id) {
  std::string text = id.name();
  if (!id.site.empty())
    text += ": " + id.site;
  return id.pass.empty() ? text : text + ", in pass " + id.pass;
}

bool isInExample(const Position &position, const Fault &fault) {
  return position.file.empty() || position.file == "<stdin>" ||
         position.file == asUtf8(fault.example.name);
}

Position locate(Position position, const Fault &fault) {
  if (isInExample(position, fault))
    position.file = fault.example.isGenerated() && !fault.reproducer.empty()
                        ? fault.reproducer
                        : fault.example.name;
  return position;
}

Case withFlagsToShow(Case testCase, const Finding &finding) {
  // A worker prints in this form, and the tool would not by itself.
  constexpr const char *generic = "--mlir-print-op-generic";
  if (const auto *death = std::get_if<Death>(&finding.violation);
      death && death->frame == "mlir::Operation::print" &&
      !llvm::is_contained(testCase.flags, generic))
    testCase.flags.emplace_back(generic);
  return testCase;
}

std::string printReproducer(const Case &testCase, bool isUnreduced,
                            const Finding &finding) {
  std::string text = printCase(withFlagsToShow(testCase, finding), isUnreduced);
  if (finding.property == Property::SameResult && !testCase.isBytecode())
    text += asComment(diagnose(finding).message.text);
  return text;
}

Flags flagsForResults(const Tool &tool) {
  const ResultSettings &results = tool.results;
  Flags flags;
  if (!results.lowering.empty())
    flags.push_back("--lower-with=" + joinQuoted(results.lowering));
  for (const std::string &library : results.plugins)
    flags.push_back("--semantics=" + library);
  if (results.interpreter)
    flags.push_back("--interpreter=" + results.interpreter->opt());
  if (results.solverSeconds)
    flags.push_back(formatv("--solver-time={0:f0}ms",
                            std::ceil(*results.solverSeconds * 1000)));
  return flags;
}

std::string replayCommand(const Fault &fault, const Tool &tool) {
  if (fault.reproducer.empty())
    return {};
  bool isCorpusEntry =
      fault.reproducer == fault.example.name && !fault.example.expected.empty();
  bool migrates = fault.example.conditions.insight == Insight::Migrate;
  std::vector<std::string> words{
      tool.installation().program(),
      isCorpusEntry ? "replay"
      : migrates    ? "migrate"
                    : "check",
      "--driver=" + (fault.finding.property == Property::DriversAgree
                         ? "both"
                         : nameOf(fault.driver).str()),
      "--known=none"};
  if (!tool.engineFlag().empty())
    words.push_back(tool.engineFlag());
  if (!tool.holdsThePasses || fault.example.tool == unknownTool)
    words.push_back("--opt=" + (fault.example.tool == unknownTool
                                    ? "YOUR-OPT"
                                    : fault.example.tool));
  else if (!tool.isDefault())
    words.push_back("--opt=" + tool.opt());
  if (!tool.refusal.empty())
    words.push_back("--refusal=" + tool.refusal);
  if (fault.finding.property == Property::SameResult)
    llvm::append_range(words, flagsForResults(tool));
  if (tool.attachment == Attachment::BlackBox)
    words.emplace_back("--way=black-box");
  words.push_back(fault.reproducer);
  if (fault.reproducer.ends_with(".mlirbc")) {
    words.emplace_back("--");
    llvm::append_range(words, fault.example.flags);
  }
  return joinQuoted(words);
}

Attachment wayIn(const Summary &summary, const Tool &tool) {
  if (!summary.watched)
    return tool.attachment;
  return summary.watched->isLinked ? Attachment::Linked : Attachment::Preloaded;
}

std::vector<const Fault *> inOrder(const Summary &summary) {
  std::vector<const Fault *> faults;
  for (const Fault &fault : llvm::make_second_range(summary.faults))
    faults.push_back(&fault);
  std::ranges::stable_sort(faults, {}, [](const Fault *fault) {
    return std::tuple(!fault->known, fault->example.dumpsTurn, fault->triggers,
                      !fault->upstream.empty(), impactOf(fault->finding),
                      fault->foreign.size());
  });
  return faults;
}

std::vector<ShownFault> asEntries(const Summary &summary) {
  std::vector<ShownFault> shown;
  std::map<std::pair<bool, std::string>, size_t> byCause;
  for (const Fault *fault : inOrder(summary)) {
    Diagnosis found = fault->diagnosis();
    bool isStock = fault->driver == Driver::Stock;
    auto twin = summary.faults.find(
        FaultId::of(found, isStock ? Driver::Plumb : Driver::Stock));
    bool hasTwin =
        twin != summary.faults.end() && twin->second.known == fault->known;
    if (!isStock && hasTwin)
      continue;
    auto [first, isNew] = byCause.try_emplace(
        {fault->known, Symptom::of(found).group()}, shown.size());
    if (isNew || (fault->known && found.severity == Severity::Error))
      shown.push_back({fault, hasTwin ? "both" : nameOf(fault->driver)});
    else
      shown[first->second].alike.push_back(fault);
  }
  return shown;
}

std::optional<WitnessText> witnessOf(const Finding &finding) {
  const auto *wrong = std::get_if<WrongResult>(&finding.violation);
  if (!wrong)
    return std::nullopt;
  const semantics::Witness &witness = wrong->witness;
  return WitnessText{wrong->function, witness.arguments, witness.before,
                     witness.after, witness.detail};
}

std::string reasonIn(const Remark &skipped) {
  auto [start, reason] = StringRef(skipped.text).split(": ");
  return start.starts_with("skipped") ? reason.str() : skipped.text;
}

Counts commonestFirst(const std::map<std::string, uint64_t> &byName) {
  Counts counts(byName.begin(), byName.end());
  std::ranges::stable_sort(counts, std::greater(), &Counts::value_type::second);
  return counts;
}

Counts countReasons(ArrayRef<Remark> skipped) {
  std::map<std::string, uint64_t> byReason;
  for (const Remark &remark : skipped)
    ++byReason[reasonIn(remark)];
  return commonestFirst(byReason);
}

VerdictTable tabulate(const VerdictCounts &counts) {
  VerdictTable table;
  for (Property property : allProperties) {
    VerdictRow row{counts[property].held,
                   counts[property].violated,
                   {},
                   counts[property].proved};
    for (auto [reason, count] : llvm::enumerate(counts[property].skipped))
      if (count != 0)
        row.skipped[reasonOf(static_cast<Skip>(reason)).str()] = count;
    if (row.wasChecked() || !row.skipped.empty())
      table[nameOf(property).str()] = std::move(row);
  }
  return table;
}

std::string spell(const VerdictTable &table) {
  constexpr const char *layout = "{0,-15} {1,8} {2,8} {3,8}{4}\n";
  std::string text =
      formatv(layout, "cases", "held", "violated", "skipped", "");
  for (StringRef name : propertyNames) {
    auto found = table.find(name.str());
    if (found == table.end())
      continue;
    const VerdictRow &row = found->second;
    std::string label = "  " + name.str();
    if (row.skipped.empty())
      text += formatv(layout, label, row.held, row.violated, 0, "");
    for (const auto &[reason, count] : row.skipped)
      text += label.empty()
                  ? formatv(layout, "", "", "", count, "  " + reason).str()
                  : formatv(layout, std::exchange(label, ""), row.held,
                            row.violated, count, "  " + reason)
                        .str();
  }
  return text;
}

std::vector<std::string> checkedIn(const VerdictTable &table) {
  std::vector<std::string> names;
  for (const auto &[name, row] : table)
    if (row.wasChecked())
      names.push_back(name);
  return names;
}

json::Value orNull(StringRef text) {
  return text.empty() ? json::Value(nullptr) : json::Value(asUtf8(text));
}

json::Value toJson(const Remark &remark) {
  return json::Object{{"location", orNull(spell(remark.position))},
                      {"message", asUtf8(remark.text)}};
}

} // namespace plumb
