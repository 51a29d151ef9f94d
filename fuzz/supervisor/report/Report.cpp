#include "fuzz/supervisor/report/Report.h"

#include "fuzz/protocol/Triggers.h"
#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/report/Pages.h"
#include "fuzz/supervisor/system/Files.h"
#include "llvm/Support/FormatAdapters.h"
#include "llvm/Support/SourceMgr.h"

namespace plumb {
using llvm::SourceMgr;

static void printRemark(const Remark &remark, SourceMgr::DiagKind kind,
                        raw_ostream &os) {
  llvm::SMDiagnostic(spell(remark.position), kind, remark.text).print("", os);
}

static void printInSource(const Remark &remark, SourceMgr::DiagKind kind,
                          const Fault &fault, raw_ostream &os) {
  Position position = locate(remark.position, fault);
  std::string text =
      fault.example.source.empty() ? fault.example.text : fault.example.source;
  if (!isInExample(remark.position, fault) || fault.example.isWatched()) {
    llvm::ErrorOr<std::string> other = readFile(position.file);
    text = other ? *other : "";
  }
  SourceMgr sources;
  unsigned buffer = sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(text, position.file), {});
  llvm::SMLoc place;
  if (position.line != 0 && !StringRef(text).starts_with(bytecodeMagic) &&
      !StringRef(text).contains('\0'))
    place =
        sources.FindLocForLineAndColumn(buffer, position.line, position.column);
  if (place.isValid())
    sources.PrintMessage(os, place, kind, remark.text);
  else
    printRemark({position, remark.text}, kind, os);
}

static void printKnownFault(const Fault &fault, StringRef drivers,
                            raw_ostream &os) {
  Diagnosis finding = fault.diagnosis();
  printRemark(
      {locate(finding.message.position, fault),
       formatv("[{0}] {1} (known; driver: {2}{3}; count: {4})",
               nameOf(finding.property), finding.message.text, drivers,
               finding.pattern.empty() ? "" : "; pattern: " + finding.pattern,
               fault.count)},
      SourceMgr::DK_Remark, os);
}

static void printAlike(const ShownFault &shown, raw_ostream &os) {
  if (shown.alike.empty())
    return;
  os << headingOfAlike;
  for (const Fault *fault : shown.alike) {
    Diagnosis other = fault->diagnosis();
    os << formatv("    {0}: {1}\n",
                  spell(locate(other.message.position, *fault)),
                  spellAlike(FaultId::of(other, fault->driver)));
  }
}

static void printMessage(const Fault &fault, const Diagnosis &finding,
                         raw_ostream &os) {
  printInSource(
      {finding.message.position,
       formatv("[{0}] {1}", nameOf(finding.property), finding.message.text)},
      finding.severity == Severity::Error ? SourceMgr::DK_Error
                                          : SourceMgr::DK_Warning,
      fault, os);
}

static void printFault(const ShownFault &shown, const Tool &tool,
                       raw_ostream &os) {
  const Fault &fault = *shown.fault;
  StringRef drivers = shown.drivers;
  if (fault.known)
    return printKnownFault(fault, drivers, os);
  Diagnosis finding = fault.diagnosis();
  printMessage(fault, finding, os);
  for (const Remark &note : finding.notes)
    printInSource(note, SourceMgr::DK_Note, fault, os);
  os << "  "
     << spellBlame(drivers, finding.rollback, finding.pass, finding.pattern,
                   nameOf(finding.culprit));
  os << "; count: " << fault.count << '\n';
  if (fault.example.part != 0 && !fault.example.isGenerated())
    os << formatv("  in part {0} of the file, from line {1}\n",
                  fault.example.part, fault.example.firstLine);
  if (fault.example.dump.line != 0)
    os << "  dump: " << spell(fault.example.dump) << '\n';
  for (StringRef line : llvm::split(fault.finding.evidence.diff, '\n'))
    if (!line.empty())
      os << "    " << line << '\n';
  if (!fault.upstream.empty())
    os << "  upstream: this is a fault of MLIR's own; see " << fault.upstream
       << '\n';
  if (!fault.foreign.empty())
    os << "  no seed has: " << llvm::join(fault.foreign, ", ") << '\n';
  if (fault.plainToolShows && fault.example.isGenerated())
    os << "  without mlir-plumb, " << llvm::sys::path::filename(tool.opt())
       << (*fault.plainToolShows ? " shows this too\n"
                                 : " does not show this\n");
  printAlike(shown, os);
  if (!fault.reproducer.empty())
    os << "  replay: " << replayCommand(fault, tool) << '\n';
  if (fault.isConfirmed == false)
    os << "  the reproducer does not show it in " << tool.opt() << '\n';
  else if (fault.example.tool == unknownTool ||
           (fault.example.dump.line != 0 && !fault.isConfirmed))
    os << "  to confirm and reduce it, name an opt tool with that pass in "
          "--opt\n";
  else if (!fault.reproducer.empty() &&
           fault.reproducer != fault.example.name &&
           fault.progress != Reduced::Fully)
    os << "  the reproducer is not fully reduced\n";
  os << '\n';
}

static void printTriggers(ArrayRef<std::string> names, raw_ostream &os) {
  std::vector<StringRef> descriptions;
  for (const Trigger &each : trigger::all)
    if (llvm::is_contained(names, each.name))
      descriptions.push_back(each.description);
  os << formatv("The faults below came with {0}. If your compiler never meets "
                "that, give --avoid={1}.\n\n",
                llvm::join(descriptions, " and "), llvm::join(names, ","));
}

static std::string count(uint64_t number, StringRef noun) {
  return formatv("{0} {1}{2}", number, noun, number == 1 ? "" : "s");
}

static void printToDo(const Summary &summary, ArrayRef<ShownFault> faults,
                      raw_ostream &os) {
  size_t news = llvm::count_if(
      faults, [](const ShownFault &shown) { return !shown.fault->known; });
  if (!summary.errors.empty())
    os << "to do: see to the "
       << (summary.errors.size() == 1 ? "error" : "errors") << " at the end\n";
  if (news != 0)
    os << formatv("to do: mend the {0} above, or accept {1} with --known=FILE "
                  "--update-known\n",
                  news == 1 ? "fault" : count(news, "fault"),
                  news == 1 ? "it" : "them");
  if (news == 0 && summary.errors.empty())
    os << "to do: nothing, as far as this run has checked\n";
}

static void printChecked(const Summary &summary, const Tool &tool,
                         raw_ostream &os) {
  static constexpr std::array ways{
      "with the probe preloaded", "with the harness linked in",
      "as a black box, since the harness is not inside it"};
  os << formatv("way in: {0}, {1}\n",
                summary.watched ? summary.watched->program : tool.opt(),
                ways[static_cast<size_t>(wayIn(summary, tool))]);
  if (summary.watched)
    os << formatv(
        "watched: pipelines {0}, in processes {1}; runs of a pass {2}\n",
        summary.cases, summary.watched->processes, summary.passRuns);
  VerdictTable table = tabulate(summary.verdicts);
  std::vector<std::string> checked, unchecked;
  for (StringRef name : propertyNames) {
    auto row = table.find(name.str());
    if (row == table.end() || !row->second.wasChecked())
      unchecked.push_back(name.str());
    else
      checked.push_back(name.str() +
                        (row->second.skipped.empty() ? "" : " (in part)"));
  }
  if (!checked.empty())
    os << "checked: " << llvm::join(checked, ", ") << '\n';
  if (!unchecked.empty())
    os << "not checked: " << llvm::join(unchecked, ", ") << '\n';
  // The lists above and the findings have said all about the others.
  std::erase_if(table,
                [](const auto &entry) { return entry.second.skipped.empty(); });
  constexpr size_t fewestInGroup = 6;
  std::map<std::map<std::string, uint64_t>, std::vector<std::string>> alike;
  for (StringRef name : propertyNames)
    if (auto row = table.find(name.str());
        row != table.end() && row->second.skipped.size() == 1)
      alike[row->second.skipped].push_back(name.str());
  for (const auto &[skipped, names] : alike) {
    if (names.size() < fewestInGroup)
      continue;
    os << formatv("skipped in {0}, since {1}: {2}\n",
                  count(skipped.begin()->second, "case"),
                  skipped.begin()->first, llvm::join(names, ", "));
    for (const std::string &name : names)
      table.erase(name);
  }
  if (!table.empty())
    os << spell(table);
}

template <typename Table>
static void printCounts(StringRef title, const Table &counts, raw_ostream &os) {
  os << title << ':';
  for (auto [index, entry] : llvm::enumerate(counts))
    os << (index % 2 == 0 ? "\n" : "")
       << formatv("{0,10}  {1}", entry.second,
                  llvm::fmt_align(entry.first, llvm::AlignStyle::Left,
                                  index % 2 == 0 ? 28 : 0));
  os << "\n\n";
}

static void printFunctions(const FunctionCounts &counts, raw_ostream &os) {
  uint64_t skipped = sumOf(counts.skipped);
  if (counts.proved + counts.tested + counts.violated + skipped == 0)
    return;
  os << formatv("functions that changed: {0} proved, {1} tested, {2} wrong, "
                "{3} skipped\n",
                counts.proved, counts.tested, counts.violated, skipped);
  if (!counts.narrowings.empty())
    os << "tested and not proved, since:\n";
  for (const auto &[name, number] : commonestFirst(counts.narrowings))
    os << formatv("{0,6}  {1}\n", number, name);
  Counts missing = commonestFirst(counts.withoutSemantics);
  constexpr size_t mostShown = 8;
  for (auto [index, entry] :
       llvm::enumerate(ArrayRef(missing).take_front(mostShown)))
    os << (index == 0 ? "most often without semantics: " : ", ") << entry.first
       << " (" << entry.second << ')';
  os << (missing.empty() ? "" : "\n");
  Counts errors = commonestFirst(counts.notLowered);
  if (!errors.empty())
    os << "not lowered, since:\n";
  for (const auto &[error, number] : ArrayRef(errors).take_front(mostShown))
    os << formatv("{0,6}  {1}\n", number, error);
  if (!counts.remedies.empty())
    os << "to compare the functions that were skipped:\n";
  for (const auto &[remedy, number] : commonestFirst(counts.remedies))
    os << formatv("{0,6}  {1}\n", number, remedy);
}

static void printSkipped(const Summary &summary, raw_ostream &os) {
  if (!summary.skipped.empty())
    os << "files and RUN lines skipped: " << summary.skipped.size() << '\n';
  for (const auto &[reason, number] : countReasons(summary.skipped))
    os << formatv("{0,6}  {1}\n", number, reason);
  if (!summary.ignoredFlags.empty())
    os << "flags that had no effect, since they are about the tool's output or "
          "its threads: "
       << llvm::join(summary.ignoredFlags, " ") << '\n';
}

static void printComparison(const Summary &summary, const Tool &tool,
                            raw_ostream &os) {
  for (const Fault *fault : inOrder(summary)) {
    Diagnosis finding = fault->diagnosis();
    if (summary.comparison->command.empty())
      printFault({fault, nameOf(fault->driver)}, tool, os);
    else if (fault->known)
      printRemark({locate(finding.message.position, *fault),
                   finding.message.text + " (known)"},
                  SourceMgr::DK_Remark, os);
    else
      printMessage(*fault, finding, os);
  }
  for (const Remark &remark : summary.comparison->remarks)
    printRemark(remark, SourceMgr::DK_Note, os);
  const FunctionCounts &counts = summary.functions;
  os << formatv("functions: {0} proved, {1} tested, {2} wrong, {3} skipped, "
                "{4} unchanged\n",
                counts.proved, counts.tested, counts.violated,
                sumOf(counts.skipped), counts.unchanged);
}

void printReport(const Summary &summary, const Tool &tool,
                 raw_ostream &terminal) {
  TerminalStream os(terminal);
  if (summary.comparison)
    return printComparison(summary, tool, os);
  if (!summary.shapes.empty()) {
    printCounts("Scenarios with each shape", summary.shapes, os);
    if (!summary.patterns.empty())
      printCounts("Patterns applied", summary.patterns, os);
  }
  for (const Remark &remark : llvm::concat<const Remark>(
           summary.skipped, summary.failures, summary.fixed))
    printRemark(remark, SourceMgr::DK_Note, os);
  os << summary.detailText;
  std::vector<ShownFault> faults = asEntries(summary);
  ArrayRef<std::string> triggers;
  for (const ShownFault &shown : faults) {
    if (ArrayRef next = shown.fault->triggers;
        std::exchange(triggers, next) != next)
      printTriggers(triggers, os);
    printFault(shown, tool, os);
  }

  printToDo(summary, faults, os);
  os << summary.closingText;
  printChecked(summary, tool, os);
  printFunctions(summary.functions, os);
  for (const auto &[driver, tally] : summary.drivers) {
    if (summary.guided)
      break;
    os << formatv(
        "{0}: watched {1}; {2} succeeded, {3} failed cleanly, {4} with "
        "findings, {5} skipped\n",
        nameOf(driver), count(tally.conversions, "conversion"), tally.succeeded,
        tally.failed, tally.withFindings, sumOf(tally.skipped));
    for (auto [reason, cases] : tally.skipped)
      os << formatv("{0}: skipped {1}: {2}\n", nameOf(driver),
                    count(cases, "case"), reasonOf(reason));
    if (tally.injected != 0)
      os << formatv("{0}: injected {1}\n", nameOf(driver),
                    count(tally.injected, "failure"));

    if (tally.unpromised != 0)
      os << formatv("{0}: {1} out of order with rollback on, which it allows\n",
                    nameOf(driver), count(tally.unpromised, "erasure"));
  }
  if (summary.unconfirmed != 0)
    os << count(summary.unconfirmed, "finding")
       << " did not come back in a fresh worker\n";
  printSkipped(summary, os);
  VerdictTable table = tabulate(summary.verdicts);
  if (summary.conversions() == 0 && tool.can().seesSteps &&
      !table.contains(nameOf(Property::Contract).str()) &&
      !table.contains(nameOf(Property::Api).str()))
    os << "warning: no conversion or other driver was watched\n";
  os << (summary.interrupted ? "interrupted after " : "")
     << formatv("{0} in {1:f1} s", count(summary.cases, "case"),
                summary.seconds);
  if (summary.seed)
    os << " from seed " << *summary.seed;
  size_t known = llvm::count_if(
      faults, [](const ShownFault &shown) { return shown.fault->known; });
  size_t warnings = llvm::count_if(faults, [](const ShownFault &shown) {
    return !shown.fault->known &&
           severityOf(shown.fault->finding) == Severity::Warning;
  });
  os << ": " << count(faults.size() - known, "new fault");
  if (warnings != 0)
    os << " (" << count(warnings, "warning") << ')';
  os << ", " << known << " known\n";
}

void printReport(const History &history, StringRef folder,
                 raw_ostream &terminal) {
  TerminalStream os(terminal);
  for (const Group &group : history.inGroups())
    if (const Record &record = group.front().record; record.needsAttention())
      os << formatv("{0}: {1}: {2} [{3}] {4}\n  {5}\n{6}  replay: {7}\n\n",
                    record.location, nameOf(record.severity),
                    nameOf(record.status), record.id.property, record.message,
                    blameOf(group.front()), spellOthersOf(group),
                    record.command);
  if (!history.nights.empty())
    for (const std::string &remark : history.nights.back().remarks)
      os << "note: " << remark << '\n';
  os << headlineOf(history) << ": " << folder << "/report.html\n";
}

void printErrors(ArrayRef<Remark> errors, raw_ostream &terminal) {
  TerminalStream os(terminal);
  for (const Remark &error : errors)
    printRemark(error, SourceMgr::DK_Error, os);
}

} // namespace plumb
