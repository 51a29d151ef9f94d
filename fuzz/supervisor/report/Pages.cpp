#include "fuzz/supervisor/report/Pages.h"

#include "fuzz/supervisor/system/Files.h"

namespace plumb {

std::string escapeMarkup(StringRef text) {
  std::string plain = printable(asUtf8(text)), escaped;
  // XML has no way to write these two.
  for (StringRef banned : {"\xef\xbf\xbe", "\xef\xbf\xbf"})
    for (size_t at = 0; (at = plain.find(banned, at)) != std::string::npos;)
      plain.replace(at, banned.size(), "???");

  llvm::raw_string_ostream os(escaped);
  llvm::printHTMLEscaped(plain, os);
  return escaped;
}

std::string headlineOf(const History &history) {
  bool hasFailed =
      !history.nights.empty() && !history.nights.back().errors.empty();
  return formatv(
      "{0} new, {1} returned, {2} known, {3} fixed{4}",
      history.count(FaultStatus::New), history.count(FaultStatus::Returned),
      history.count(FaultStatus::Known), history.count(FaultStatus::Fixed),
      hasFailed ? ", but a run failed" : "");
}

std::string blameOf(const ShownRecord &shown) {
  const Record &record = shown.record;
  std::string text = spellBlame(shown.drivers, record.id.rollback, record.pass,
                                record.pattern, record.culprit);
  if (!record.upstream.empty())
    text += "; upstream: " + record.upstream;
  if (!record.foreign.empty())
    text += "; no seed has: " + llvm::join(record.foreign, ", ");
  return text;
}

std::string spellOthersOf(const Group &group) {
  std::string text;
  for (const ShownRecord &other : llvm::drop_begin(group))
    text += formatv("    {0} {1}\n", nameOf(other.record.status),
                    spellAlike(other.record.id));
  return text.empty() ? "" : headingOfAlike + text;
}

std::string printJUnit(const History &history) {
  std::string cases;
  llvm::raw_string_ostream os(cases);
  std::vector<ShownRecord> records = history.withTwinsMerged();
  std::map<std::string, unsigned> names;
  size_t tests = records.size(), failures = 0, skipped = 0, errors = 0;
  if (!history.nights.empty()) {
    tests += history.nights.back().cases.size();
    for (const auto &[part, count] : history.nights.back().cases)
      os << formatv(
          "  <testcase classname=\"ran\" name=\"{0}\"><system-out>{1} "
          "cases</system-out></testcase>\n",
          escapeMarkup(part), count);
    for (const std::string &error : history.nights.back().errors)
      os << formatv("  <testcase classname=\"ran\" name=\"error #{0}\"><error "
                    "message=\"{1}\"/></testcase>\n",
                    ++errors, escapeMarkup(error));
  }
  for (const ShownRecord &shown : records) {
    const Record &record = shown.record;
    const FaultId &id = record.id;
    // A CI server keeps one result for each name, from night to night.
    std::string name = id.kind + " (" +
                       spellBlame(shown.drivers, id.rollback, record.pass,
                                  record.pattern, record.culprit) +
                       ")";
    if (!id.site.empty() && id.site != record.pattern)
      name += " in " + id.site;
    if (unsigned earlier = names[id.property + name]++)
      name += formatv(" #{0}", earlier + 1);
    os << formatv("  <testcase classname=\"{0}\" name=\"{1}\">",
                  escapeMarkup(id.property), escapeMarkup(name));
    if (history.failsTheRun(record)) {
      ++failures;
      os << formatv("<failure type=\"{0}\" message=\"{1}\">{2}</failure>",
                    nameOf(record.status), escapeMarkup(record.message),
                    escapeMarkup(record.location + "\n" + record.command +
                                 "\n\n" + record.text));
    } else if (record.status != FaultStatus::Fixed) {
      ++skipped;
      os << formatv("<skipped message=\"{0}\"/>",
                    record.needsAttention() ? "warning" : "known");
    }
    os << "</testcase>\n";
  }
  return formatv(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuite name=\"mlir-plumb\" tests=\"{0}\" failures=\"{1}\" "
      "skipped=\"{2}\" errors=\"{3}\">\n{4}</testsuite>\n",
      tests + errors, failures, skipped, errors, cases);
}

/// Nothing in an indented block can end it, and nothing in it is markup.
static std::string asCodeBlock(StringRef text) {
  std::string plain = printable(asUtf8(text)), block;
  for (StringRef line : llvm::split(StringRef(plain).trim(), '\n'))
    block += "    " + line.str() + "\n";
  return block;
}

std::string printMarkdown(const History &history) {
  // A job's summary may hold 1 MiB, and nobody reads that much.
  constexpr size_t mostShown = 20;
  std::string text = "# mlir-plumb: " + headlineOf(history) + "\n\n";
  if (!history.nights.empty())
    text += formatv("{0} cases in {1:f0} s.\n\n",
                    history.nights.back().totalCases(),
                    history.nights.back().seconds);
  if (!history.nights.empty() && !history.nights.back().errors.empty())
    text += asCodeBlock(llvm::join(
                ArrayRef(history.nights.back().errors).take_front(mostShown),
                "\n")) +
            "\n";
  for (auto [index, group] : llvm::enumerate(history.inGroups())) {
    const Record &record = group.front().record;
    if (!record.needsAttention())
      break;
    if (index == mostShown)
      return text + "The others are in report.html.\n";
    text += formatv("## {0}. {1}\n\n{2}\n", index + 1, nameOf(record.status),
                    asCodeBlock(formatv("{0}: [{1}] {2}\n{3}\n{4}{5}",
                                        record.location, record.id.property,
                                        record.message, blameOf(group.front()),
                                        spellOthersOf(group), record.command)
                                    .str()));
  }
  return text;
}

Error writePages(const History &history, StringRef folder) {
  for (const Page &page : pages)
    if (Error error = writeFileInFolder(folder.str() + "/" + page.name,
                                        page.print(history)))
      return error;
  return Error::success();
}

} // namespace plumb
