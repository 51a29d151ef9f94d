// A history for people and for CI. Whatever comes from users' IR stays text.
#pragma once

#include "fuzz/supervisor/history/History.h"

namespace plumb {

/// One page that needs no other file.
std::string printHtml(const History &history);
std::string printJUnit(const History &history);
std::string printMarkdown(const History &history);

struct Page {
  const char *name;
  /// Every such file of ours holds this.
  const char *mark;
  std::string (*print)(const History &);
};
inline constexpr std::array<Page, 3> pages{
    {{"junit.xml", "<testsuite name=\"mlir-plumb\"", printJUnit},
     {"summary.md", "# mlir-plumb: ", printMarkdown},
     {"report.html", "<title>mlir-plumb report</title>", printHtml}}};

/// Writes report.html, junit.xml and summary.md.
Error writePages(const History &history, StringRef folder);

/// As in "2 new, 0 returned, 5 known, 1 fixed".
std::string headlineOf(const History &history);
std::string blameOf(const ShownRecord &shown);
/// A few indented lines, or nothing if it has one finding.
std::string spellOthersOf(const Group &group);
/// For HTML and for XML, which cannot hold control characters at all.
std::string escapeMarkup(StringRef text);

} // namespace plumb
