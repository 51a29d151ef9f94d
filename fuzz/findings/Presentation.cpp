#include "fuzz/findings/Presentation.h"

#include "fuzz/cases/Shell.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb {
using llvm::formatv;

std::string spell(const Position &position) {
  if (position.line == 0)
    return position.file;
  return formatv("{0}:{1}:{2}", position.file, position.line, position.column);
}

std::string spell(const Remark &remark) {
  std::string place = spell(remark.position);
  return place.empty() ? remark.text : place + ": " + remark.text;
}

std::string spellBlame(llvm::StringRef drivers, std::optional<bool> rollback,
                       llvm::StringRef pass, llvm::StringRef pattern,
                       llvm::StringRef culprit) {
  std::string text = "driver: " + drivers.str();
  if (rollback)
    text += *rollback ? ", rollback on" : ", rollback off";
  for (const auto &[label, value] :
       {std::pair("pass", pass), {"pattern", pattern}, {"culprit", culprit}})
    if (!value.empty())
      text += formatv("; {0}: {1}", label, value);
  return text;
}

bool isInExample(const Position &position, const Fault &fault) {
  return position.file.empty() || position.file == "<stdin>" ||
         position.file == asUtf8(fault.example.name);
}

Position locate(Position position, const Fault &fault) {
  if (isInExample(position, fault))
    position.file = fault.example.generated && !fault.reproducer.empty()
                        ? fault.reproducer
                        : fault.example.name;
  return position;
}

std::string replayCommand(const Fault &fault, const Toolbox &toolbox) {
  if (fault.reproducer.empty())
    return {};
  bool isCorpusEntry =
      fault.reproducer == fault.example.name && !fault.example.expected.empty();
  bool migrates = fault.example.conditions.insight == Insight::Migrate;
  std::vector<std::string> words{
      toolbox.program(),
      isCorpusEntry ? "replay"
      : migrates    ? "migrate"
                    : "check",
      "--driver=" + (fault.finding.property == property::driversAgree
                         ? "both"
                         : nameOf(fault.driver).str()),
      "--known=none"};
  if (!toolbox.engineFlag().empty())
    words.push_back(toolbox.engineFlag());
  if (!toolbox.hasDefaultOpt())
    words.push_back("--opt=" + toolbox.opt());
  if (toolbox.way == Way::BlackBox)
    words.emplace_back("--way=black-box");
  words.push_back(fault.reproducer);
  if (fault.reproducer.ends_with(".mlirbc")) {
    words.emplace_back("--");
    llvm::append_range(words, fault.example.flags);
  }
  return joinQuoted(words);
}

std::vector<const Fault *> inOrder(const Summary &summary) {
  std::vector<const Fault *> faults;
  for (bool known : {true, false})
    for (const auto &[id, fault] : summary.faults)
      if (fault.known == known)
        faults.push_back(&fault);
  return faults;
}

std::vector<ShownFault> withTwinsMerged(const Summary &summary) {
  std::vector<ShownFault> shown;
  for (const Fault *fault : inOrder(summary)) {
    bool isStock = fault->driver == Driver::Stock;
    auto twin = summary.faults.find(
        FaultId::of(fault->finding, isStock ? Driver::Plumb : Driver::Stock));
    bool hasTwin =
        twin != summary.faults.end() && twin->second.known == fault->known;
    if (isStock || !hasTwin)
      shown.push_back({fault, hasTwin ? "both" : nameOf(fault->driver)});
  }
  return shown;
}

llvm::json::Value orNull(llvm::StringRef text) {
  return text.empty() ? llvm::json::Value(nullptr)
                      : llvm::json::Value(asUtf8(text));
}

llvm::json::Value toJson(const Remark &remark) {
  return llvm::json::Object{{"location", orNull(spell(remark.position))},
                            {"message", asUtf8(remark.text)}};
}

} // namespace plumb
