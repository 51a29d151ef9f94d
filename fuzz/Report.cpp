#include "fuzz/Report.h"

#include "fuzz/CaseFile.h"
#include "fuzz/RunLine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatAdapters.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

namespace plumb {
using llvm::formatv;
using llvm::raw_ostream;
using llvm::SourceMgr;
using llvm::StringRef;
namespace json = llvm::json;

static std::string spell(const Position &position) {
  if (position.line == 0)
    return position.file;
  return formatv("{0}:{1}:{2}", position.file, position.line, position.column);
}

static bool isInExample(const Position &position, const Fault &fault) {
  return position.file.empty() || position.file == asUtf8(fault.example.name);
}

/// A generated case has no file but its reproducer.
static Position locate(Position position, const Fault &fault) {
  if (isInExample(position, fault))
    position.file = fault.example.generated && !fault.reproducer.empty()
                        ? fault.reproducer
                        : fault.example.name;
  return position;
}

static std::string replayCommand(const Fault &fault, const Toolbox &toolbox) {
  if (fault.reproducer.empty())
    return {};
  bool isCorpusEntry =
      fault.reproducer == fault.example.name && !fault.example.expected.empty();
  std::vector<std::string> words{
      toolbox.program(), isCorpusEntry ? "replay" : "check",
      "--driver=" + (fault.finding.property == property::driversAgree
                         ? "both"
                         : nameOf(fault.driver).str()),
      "--known=none"};
  if (!toolbox.engineFlag().empty())
    words.push_back(toolbox.engineFlag());
  if (!toolbox.hasDefaultOpt())
    words.push_back("--opt=" + toolbox.opt());
  words.push_back(fault.reproducer);
  if (isBytecode(fault.example)) {
    words.emplace_back("--");
    llvm::append_range(words, fault.example.flags);
  }
  return joinQuoted(words);
}

static void printRemark(const Remark &remark, SourceMgr::DiagKind kind,
                        raw_ostream &os) {
  llvm::SMDiagnostic(spell(remark.position), kind, remark.text).print("", os);
}

static void printInSource(const Remark &remark, SourceMgr::DiagKind kind,
                          const Fault &fault, raw_ostream &os) {
  Position position = locate(remark.position, fault);
  SourceMgr sources;
  unsigned buffer = sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(fault.example.text, position.file), {});
  llvm::SMLoc place;
  if (position.line != 0 && isInExample(remark.position, fault) &&
      !isBytecode(fault.example))
    place =
        sources.FindLocForLineAndColumn(buffer, position.line, position.column);
  if (place.isValid())
    sources.PrintMessage(os, place, kind, remark.text);
  else
    printRemark({position, remark.text}, kind, os);
}

static void printKnownFault(const Fault &fault, raw_ostream &os) {
  const Finding &finding = fault.finding;
  printRemark(
      {locate(finding.message.position, fault),
       formatv("[{0}] {1} (known; driver: {2}; count: {3})", finding.property,
               finding.message.text, nameOf(fault.driver), fault.count)},
      SourceMgr::DK_Remark, os);
}

static void printFault(const Fault &fault, const Toolbox &toolbox,
                       raw_ostream &os) {
  if (fault.known)
    return printKnownFault(fault, os);
  const Finding &finding = fault.finding;
  printInSource({finding.message.position,
                 formatv("[{0}] {1}", finding.property, finding.message.text)},
                SourceMgr::DK_Error, fault, os);
  for (const Remark &note : finding.notes)
    printInSource(note, SourceMgr::DK_Note, fault, os);
  os << "  driver: " << nameOf(fault.driver);
  if (finding.rollback)
    os << ", rollback " << (*finding.rollback ? "on" : "off");
  for (const auto &[label, value] :
       {std::pair("pass", finding.pass), std::pair("pattern", finding.pattern),
        std::pair("culprit", fault.culprit)})
    if (!value.empty())
      os << "; " << label << ": " << value;
  os << "; count: " << fault.count << '\n';
  if (!fault.reproducer.empty())
    os << "  replay: " << replayCommand(fault, toolbox) << '\n';
  os << '\n';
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

/// Known faults first, so that the new ones end up on the screen.
static std::vector<const Fault *> inOrder(const Summary &summary) {
  std::vector<const Fault *> faults;
  for (bool known : {true, false})
    for (const auto &[id, fault] : summary.faults)
      if (fault.known == known)
        faults.push_back(&fault);
  return faults;
}

static std::string count(uint64_t number, StringRef noun) {
  return formatv("{0} {1}{2}", number, noun, number == 1 ? "" : "s");
}

void printReport(const Summary &summary, const Toolbox &toolbox,
                 raw_ostream &os) {
  if (!summary.shapes.empty()) {
    printCounts("Scenarios with each shape", summary.shapes, os);
    printCounts("Patterns applied", summary.patterns, os);
  }
  for (const Remark &remark : llvm::concat<const Remark>(
           summary.skipped, summary.failures, summary.fixed))
    printRemark(remark, SourceMgr::DK_Note, os);
  for (const Fault *fault : inOrder(summary))
    printFault(*fault, toolbox, os);

  for (const auto &[driver, tally] : summary.drivers) {
    if (summary.guided)
      break;
    os << formatv(
        "{0}: watched {1}; {2} succeeded, {3} failed cleanly, {4} with "
        "findings, {5} skipped\n",
        nameOf(driver), count(tally.conversions, "conversion"), tally.succeeded,
        tally.failed, tally.withFindings, tally.skipped);
    if (tally.unpromised != 0)
      os << formatv("{0}: {1} out of order with rollback on, which it allows\n",
                    nameOf(driver), count(tally.unpromised, "erasure"));
  }
  if (summary.unconfirmed != 0)
    os << count(summary.unconfirmed, "finding")
       << " did not come back in a fresh worker\n";
  if (summary.conversions() == 0)
    os << "warning: no conversion was watched\n";
  os << (summary.interrupted ? "interrupted after " : "")
     << formatv("{0} in {1:f1} s", count(summary.cases, "case"),
                summary.seconds);
  if (summary.seed)
    os << " from seed " << *summary.seed;
  os << formatv(": {0}, {1} known\n", count(summary.newFaults(), "new fault"),
                summary.faults.size() - summary.newFaults());
}

void printErrors(const Summary &summary, raw_ostream &os) {
  for (const Remark &error : summary.errors)
    printRemark(error, SourceMgr::DK_Error, os);
}

static json::Value orNull(StringRef text) {
  return text.empty() ? json::Value(nullptr) : json::Value(asUtf8(text));
}

static json::Value toJson(const Remark &remark) {
  return json::Object{{"location", orNull(spell(remark.position))},
                      {"message", asUtf8(remark.text)}};
}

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
                     {"succeeded", tally.succeeded},
                     {"failed", tally.failed},
                     {"skipped", tally.skipped},
                     {"with_findings", tally.withFindings},
                     {"unpromised", tally.unpromised}};
  json::Value report = json::Object{{"cases", summary.cases},
                                    {"conversions", summary.conversions()},
                                    {"seconds", summary.seconds},
                                    {"seed", summary.seed},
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
  if (!summary.reduced.empty())
    (*report.getAsObject())["reduced"] = asUtf8(summary.reduced);
  os << formatv("{0:2}\n", report);
}

} // namespace plumb
