// The page that someone reads in the morning.
#include "PageAssets.h"
#include "fuzz/supervisor/report/HtmlFindings.h"
#include "fuzz/supervisor/report/Pages.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/SHA256.h"

namespace plumb {

/// The policy lets no script run but ours, and nothing be fetched.
static void printHead(raw_ostream &os) {
  os << formatv(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{0}'">
<title>mlir-plumb report</title><style>
{1}</style></head><body>
)",
                llvm::encodeBase64(llvm::SHA256::hash(
                    llvm::arrayRefFromStringRef(pageScript))),
                pageStyle);
}

static void printSkipped(const Night &night, raw_ostream &os) {
  os << "<h2 id=\"skipped\">What was skipped</h2>\n";
  if (night.skipped.empty())
    os << "<p>No file, RUN line or case is recorded as skipped.</p>\n";
  for (const auto &[reason, places] : night.skipped)
    os << formatv("<details><summary>{0}: {1}</summary><pre>{2}</pre>"
                  "</details>\n",
                  places.size(), escapeMarkup(reason),
                  escapeMarkup(llvm::join(places, "\n")));
  if (!night.verdicts.empty())
    os << formatv("<p>Of the cases that ran, so many held, violated or "
                  "skipped each property:</p>\n<pre>{0}</pre>\n",
                  escapeMarkup(spell(night.verdicts)));
}

static void printCoverage(const Night &night, raw_ostream &os) {
  auto printTable = [&](const std::map<std::string, uint64_t> &counts) {
    os << "<table>";
    for (const auto &[name, count] : counts)
      os << formatv("<tr><td class=\"number\">{0:N}<td>{1}\n", count,
                    escapeMarkup(name));
    os << "</table>\n";
  };
  if (!night.errors.empty())
    os << formatv("<h2>Errors</h2>\n<pre>{0}</pre>\n",
                  escapeMarkup(llvm::join(night.errors, "\n")));
  if (!night.remarks.empty())
    os << formatv("<h2>Remarks</h2>\n<pre>{0}</pre>\n",
                  escapeMarkup(llvm::join(night.remarks, "\n")));
  os << "<h2 id=\"covered\">What was covered</h2>\n<p>Cases:</p>";
  printTable(night.cases);
  os << "<p>Checked: " << escapeMarkup(llvm::join(night.checked, ", "))
     << "</p>\n";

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

static void printTrend(ArrayRef<Night> nights, raw_ostream &os) {
  uint64_t most = 1;
  for (const Night &night : nights)
    most = std::max(most, night.totalCases());
  os << "<h2 id=\"trend\">Trend</h2>\n<table><tr><th>night<th "
        "class=\"number\">cases<th>";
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
  std::string page;
  llvm::raw_string_ostream os(page);
  printHead(os);
  os << "<h1>mlir-plumb: " << headlineOf(history) << "</h1>\n";
  const Night *night =
      history.nights.empty() ? nullptr : &history.nights.back();
  if (night)
    os << formatv("<p>{0}: {1:N} cases in {2:f0} s. Below the table: "
                  "<a href=\"#skipped\">what was skipped</a>, "
                  "<a href=\"#covered\">which patterns fired</a> and "
                  "<a href=\"#trend\">the trend</a>.</p>\n",
                  escapeMarkup(night->date), night->totalCases(),
                  night->seconds);
  std::vector<Group> groups = history.inGroups();
  if (groups.empty() || !groups.front().front().record.needsAttention())
    os << "<p>Nothing is new.</p>\n";
  if (!groups.empty())
    printFindingsTable(groups, os);
  if (night) {
    printSkipped(*night, os);
    printCoverage(*night, os);
    printTrend(history.nights, os);
  }
  if (!groups.empty()) {
    os << "<h2>Each finding</h2>\n";
    printFindingsInFull(groups, os);
  }
  os << "<script>" << pageScript << "</script></body></html>\n";
  return page;
}

} // namespace plumb
