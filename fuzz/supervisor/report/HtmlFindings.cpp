#include "fuzz/supervisor/report/HtmlFindings.h"

#include "fuzz/supervisor/report/Pages.h"
#include "fuzz/supervisor/system/Clock.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Program.h"

namespace plumb {

namespace {
/// A column by which the table can be filtered.
struct Facet {
  StringRef name;
  std::string text;
  /// The column sorts by rank, and then by text.
  int rank = 0;

  auto operator<=>(const Facet &other) const {
    return std::tie(rank, text) <=> std::tie(other.rank, other.text);
  }
};
} // namespace

static std::array<Facet, 4> facetsOf(const Record &record) {
  Impact impact = record.symptom().impact();
  return {{{"severity", nameOf(impact).str(), 1 + static_cast<int>(impact)},
           {"status", nameOf(record.status).str(),
            1 + static_cast<int>(record.status)},
           {"pass", record.pass},
           {"pattern", shortNameOf(record.pattern).str()}}};
}

static void printFilters(ArrayRef<Group> groups, raw_ostream &os) {
  std::array<std::set<Facet>, 4> choices;
  for (const Group &group : groups)
    for (const ShownRecord &shown : group)
      for (auto [choice, facet] : llvm::zip(choices, facetsOf(shown.record)))
        choice.insert(facet);
  os << "<form id=\"filters\" hidden>\n";
  for (const std::set<Facet> &choice : choices) {
    os << formatv("<label>{0} <select name=\"{0}\"><option>all",
                  choice.begin()->name);
    for (const Facet &facet : choice)
      os << formatv("<option value=\"{0}\">{1}", escapeMarkup(facet.text),
                    facet.text.empty() ? "(none)" : escapeMarkup(facet.text));
    os << "</select></label>\n";
  }
  os << "<label>text <input type=\"search\" name=\"text\"></label>\n"
        "<label><input type=\"checkbox\" name=\"grouped\" checked> one row for "
        "each group</label>\n<output name=\"shown\"></output></form>\n";
}

static std::string linkTo(const Record &record, StringRef text) {
  return formatv("<a href=\"#{0}\">{1}</a>", escapeMarkup(record.id.name()),
                 escapeMarkup(text));
}

static void printRow(const Record &record, size_t groupSize, raw_ostream &os) {
  constexpr size_t longestMessage = 140;
  os << formatv("<tr data-id=\"{0}\" data-group=\"{1}\"",
                escapeMarkup(record.id.name()), record.symptom().group());
  std::array facets = facetsOf(record);
  for (const Facet &facet : facets)
    os << formatv(" data-{0}=\"{1}\"", facet.name, escapeMarkup(facet.text));
  os << '>';
  for (const Facet &facet : facets)
    if (facet.rank == 0)
      os << "<td class=\"name\">" << escapeMarkup(facet.text);
    else
      os << formatv("<td class=\"{0}\" data-rank=\"{1}\">{0}", facet.text,
                    facet.rank);
  std::string message = record.message.substr(0, longestMessage);
  os << formatv(
      "<td class=\"name\">{0}<td class=\"number\">{1}<td>{2}</tr>\n",
      linkTo(record, message == record.message ? message : message + "..."),
      groupSize,
      !record.bugReport                  ? "not run"
      : record.bugReport->plainToolShows ? "yes"
                                         : "no");
}

void printFindingsTable(ArrayRef<Group> groups, raw_ostream &os) {
  printFilters(groups, os);
  os << "<table id=\"findings\"><thead><tr>";
  for (StringRef title : {"severity", "status", "pass", "pattern", "finding",
                          "in group", "plain tool"})
    os << "<th><button>" << title << "</button>";
  os << "</thead><tbody>\n";
  for (const Group &group : groups)
    for (const ShownRecord &shown : group)
      printRow(shown.record, group.size(), os);
  os << "</tbody></table>\n<p>The findings of a group probably have one cause. "
        "The last column says whether the tool shows the fault without "
        "mlir-plumb.</p>\n";
}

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

static void printWitness(const WitnessText &witness, raw_ostream &os) {
  auto list = [](const std::vector<std::string> &values) {
    return llvm::join(values, ", ");
  };
  os << "<h3>Witness</h3>\n<table class=\"witness\">";
  for (const auto &[label, text] :
       {std::pair("call",
                  "@" + witness.function + "(" + list(witness.arguments) + ")"),
        {"before the pass", list(witness.before)},
        {"after it", list(witness.after)},
        {"detail", witness.detail}})
    if (!text.empty())
      os << formatv("<tr><th>{0}<td>{1}", label, escapeMarkup(text));
  os << "</table>\n";
}

static void printDiff(StringRef diff, raw_ostream &os) {
  os << "<h3>What the guilty step changed</h3>\n<pre class=\"diff\">";
  for (StringRef line : llvm::split(diff.rtrim(), '\n'))
    os << formatv("<span class=\"{0}\">{1}</span>\n",
                  line.starts_with("-")   ? "removed"
                  : line.starts_with("+") ? "added"
                                          : "",
                  escapeMarkup(line));
  os << "</pre>\n";
}

static void printBugReport(const Record &record, raw_ostream &os) {
  if (record.bugReport)
    os << formatv("<h3>Bug report <button class=\"copy\">Copy</button></h3>\n"
                  "<pre class=\"bug-report\">{0}</pre>\n",
                  escapeMarkup(record.bugReport->markdown));
  else if (!record.reproducer.empty())
    os << "<h3>Bug report</h3>\n<p>The run wrote none. To get one, "
          "put <code>bug-report</code> in the place of the word after "
          "<code>mlir-plumb</code> in the command above.</p>\n";
}

/// The first of a group lists the others, and those point back to it.
static void printGroup(const Record &record, const Group &group,
                       raw_ostream &os) {
  if (group.size() == 1)
    return;
  bool isFirst = &record == &group.front().record;
  os << "<h3>Probably the same cause</h3>\n<ul>";
  for (const ShownRecord &other :
       isFirst ? ArrayRef(group).drop_front() : ArrayRef(group).take_front())
    os << formatv("<li>{0} {1}", nameOf(other.record.status),
                  linkTo(other.record, spellAlike(other.record.id)));
  os << "</ul>\n";
}

static void printInFull(const ShownRecord &shown, const Group &group,
                        bool withPicture, raw_ostream &os) {
  const Record &record = shown.record;
  os << formatv("<details class=\"{0}\" id=\"{1}\"><summary><b>{0}{2} "
                "[{3}]</b> {4}</summary>\n",
                nameOf(record.status), escapeMarkup(record.id.name()),
                record.severity == Severity::Warning ? " warning" : "",
                escapeMarkup(record.id.property), escapeMarkup(record.message));
  os << formatv("<p>{0}<br>{1}<br>{2}<br>Seen {3} time{4} since {5}.{6}</p>\n",
                linkTo(record, record.id.name()), escapeMarkup(blameOf(shown)),
                escapeMarkup(record.location), record.count,
                record.count == 1 ? "" : "s", escapeMarkup(record.firstSeen),
                record.isListed ? " It is on a known list." : "");
  for (const std::string &note : record.notes)
    os << "<p>Note: " << escapeMarkup(note) << "</p>\n";
  if (record.witness)
    printWitness(*record.witness, os);
  if (!record.diff.empty())
    printDiff(record.diff, os);
  os << "<h3>Reproducer</h3>\n<pre class=\"command\">"
     << escapeMarkup(record.command) << "</pre>\n";
  if (!record.text.empty())
    os << formatv("<div class=\"case\"><pre>{0}</pre>{1}</div>\n",
                  escapeMarkup(record.text),
                  withPicture && !record.picture.empty() ? draw(record.picture)
                                                         : "");
  printBugReport(record, os);
  printGroup(record, group, os);
  os << "</details>\n";
}

void printFindingsInFull(ArrayRef<Group> groups, raw_ostream &os) {
  // Each takes a process, and Ctrl-C must not have to wait.
  constexpr size_t mostPictures = 60;
  for (auto [index, group] : llvm::enumerate(groups))
    for (const ShownRecord &shown : group)
      printInFull(shown, group,
                  index < mostPictures && &shown == &group.front() &&
                      !shown.record.isListed && secondsLeft() > 0,
                  os);
}

} // namespace plumb
