// The page that someone reads in the morning.
#include "fuzz/supervisor/report/Pages.h"
#include "fuzz/supervisor/system/Clock.h"
#include "fuzz/supervisor/system/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

namespace plumb {
using llvm::formatv;
using llvm::raw_ostream;
using llvm::StringRef;

static constexpr llvm::StringLiteral head = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>mlir-plumb report</title><style>
body { font: 15px/1.45 system-ui, sans-serif; max-width: 72em; margin: 2em auto; padding: 0 1em; color: #1c2128; background: #fff }
h2 { border-bottom: 1px solid #d0d7de; margin-top: 1.6em }
details { border: 1px solid #d0d7de; border-left: 5px solid #8c959f; border-radius: 5px; padding: .5em 1em; margin: .6em 0 }
details.new, details.returned { border-left-color: #cf222e } details.fixed { border-left-color: #1a7f37 }
summary { cursor: pointer } summary, p, td { overflow-wrap: anywhere }
pre { background: #f6f8fa; padding: .7em; overflow-x: auto; font-size: 13px; margin: .4em 0 }
pre.command { white-space: pre-wrap; user-select: all }
.case { display: flex; flex-wrap: wrap; gap: 1em; align-items: flex-start } .case pre { flex: 1 1 28em } img { max-width: 100% }
table { border-collapse: collapse } td, th { padding: .15em .9em .15em 0; text-align: left } .number { text-align: right; white-space: nowrap }
meter { width: 12em }
</style></head><body>
)";

/// As an image it can do nothing but be looked at.
static std::string draw(const std::string &picture) {
  static const llvm::ErrorOr<std::string> dot =
      llvm::sys::findProgramByName("dot");
  if (!dot)
    return "<p>Install Graphviz to see a picture here.</p>";
  std::string svg;
  if (!llvm::expectedToOptional(
           runToEnd({{*dot, "-Tsvg"}, {}}, picture, /*cpuSeconds=*/5,
                    [&](StringRef line) { (svg += line) += '\n'; }))
           .value_or(std::nullopt))
    return {};
  return formatv("<img alt=\"The ops of the case, with the fault in red\" "
                 "src=\"data:image/svg+xml;base64,{0}\">",
                 llvm::encodeBase64(svg));
}

static void printRecord(const ShownRecord &shown, bool withPicture,
                        raw_ostream &os) {
  const Record &record = shown.record;
  os << formatv(
      "<details class=\"{0}\"{1}><summary><b>{0}{9} [{2}]</b> {3}</summary>\n"
      "<p>{4}<br>{5}<br>Seen {6} time{7} since {8}.</p>\n",
      nameOf(record.status), record.needsAttention() ? " open" : "",
      escapeMarkup(record.id.property), escapeMarkup(record.message),
      escapeMarkup(blameOf(shown)), escapeMarkup(record.location), record.count,
      record.count == 1 ? "" : "s", escapeMarkup(record.firstSeen),
      record.severity == Severity::Warning ? " warning" : "");
  for (const std::string &note : record.notes)
    os << "<p>Note: " << escapeMarkup(note) << "</p>\n";
  if (!record.diff.empty())
    os << "<pre class=\"diff\">" << escapeMarkup(record.diff) << "</pre>\n";
  os << "<pre class=\"command\">" << escapeMarkup(record.command) << "</pre>\n";
  if (!record.text.empty())
    os << formatv("<div class=\"case\"><pre>{0}</pre>{1}</div>\n",
                  escapeMarkup(record.text),
                  withPicture && !record.picture.empty() ? draw(record.picture)
                                                         : "");
  os << "</details>\n";
}

static void printCoverage(const Night &night, raw_ostream &os) {
  auto printTable = [&](const std::map<std::string, uint64_t> &counts) {
    os << "<table>";
    for (const auto &[name, count] : counts)
      os << formatv("<tr><td class=\"number\">{0:N}<td>{1}\n", count,
                    escapeMarkup(name));
    os << "</table>\n";
  };
  if (!night.remarks.empty())
    os << formatv("<h2>Remarks</h2>\n<pre>{0}</pre>\n",
                  escapeMarkup(llvm::join(night.remarks, "\n")));
  os << "<h2>What was covered</h2>\n<p>Cases:</p>";
  printTable(night.cases);
  os << "<p>Checked: " << escapeMarkup(llvm::join(night.checked, ", "))
     << "</p>\n";
  if (!night.verdicts.empty())
    os << formatv("<pre>{0}</pre>\n", escapeMarkup(spell(night.verdicts)));
  os << formatv("<details><summary>{0} patterns fired</summary>",
                night.patterns.size());
  printTable(night.patterns);
  os << "</details>\n";
  if (!night.neverFired.empty())
    os << formatv("<details><summary>{0} patterns never fired</summary><pre>{1}"
                  "</pre></details>\n",
                  night.neverFired.size(),
                  escapeMarkup(llvm::join(night.neverFired, "\n")));
}

static void printTrend(llvm::ArrayRef<Night> nights, raw_ostream &os) {
  uint64_t most = 1;
  for (const Night &night : nights)
    most = std::max(most, night.totalCases());
  os << "<h2>Trend</h2>\n<table><tr><th>night<th class=\"number\">cases<th>";
  for (StringRef name : statusNames)
    os << "<th class=\"number\">" << name;
  for (const Night &night : llvm::reverse(nights)) {
    os << formatv(
        "\n<tr><td>{0}<td class=\"number\">{1:N}<td><meter max=\"{2}\" "
        "value=\"{1}\"></meter>",
        escapeMarkup(night.date), night.totalCases(), most);
    for (StringRef name : statusNames) {
      auto count = night.statuses.find(name.str());
      os << "<td class=\"number\">"
         << (count == night.statuses.end() ? 0 : count->second);
    }
  }
  os << "</table>\n";
}

std::string printHtml(const History &history) {
  // Each takes a process, and Ctrl-C must not have to wait.
  constexpr size_t mostPictures = 60;
  std::string page = head.str();
  llvm::raw_string_ostream os(page);
  os << "<h1>mlir-plumb: " << headlineOf(history) << "</h1>\n";
  if (!history.nights.empty())
    os << formatv("<p>{0}: {1:N} cases in {2:f0} s.</p>\n",
                  escapeMarkup(history.nights.back().date),
                  history.nights.back().totalCases(),
                  history.nights.back().seconds);
  std::vector<ShownRecord> records = history.withTwinsMerged();
  auto listed = llvm::find_if(
      records, [](const ShownRecord &shown) { return shown.record.isListed; });
  os << "<h2>Findings</h2>\n";
  if (records.empty() || !records.front().record.needsAttention())
    os << "<p>Nothing is new.</p>\n";
  for (auto [index, shown] :
       llvm::enumerate(llvm::make_range(records.begin(), listed)))
    printRecord(shown, index < mostPictures && secondsLeft() > 0, os);
  if (listed != records.end()) {
    os << formatv(
        "<details><summary>{0} more are on the known list</summary>\n",
        records.end() - listed);
    for (const ShownRecord &shown : llvm::make_range(listed, records.end()))
      printRecord(shown, /*withPicture=*/false, os);
    os << "</details>\n";
  }
  if (!history.nights.empty()) {
    printCoverage(history.nights.back(), os);
    printTrend(history.nights, os);
  }
  os << "</body></html>\n";
  return page;
}

} // namespace plumb
