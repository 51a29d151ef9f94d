// Reads the rules in pairs/, whose README.md gives their format.
#pragma once

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace plumb::test {

struct Rule {
  struct Output {
    /// The verdict, such as "WRONG", and the text after it.
    std::string verdict, detail;
    std::string place, text = {};
    std::vector<std::pair<std::string, std::string>> edits = {};
  };
  std::string name, input = {};
  std::vector<Output> outputs = {};

  /// Unset if an edit does not apply.
  std::optional<std::string> textOf(const Output &output) const {
    std::string text = output.text.empty() ? input : output.text;
    for (const auto &[old, now] : output.edits) {
      if (!llvm::StringRef(text).contains(old))
        return std::nullopt;
      text = llvm::join(llvm::to_vector(llvm::split(text, old)),
                        llvm::StringRef(now).trim());
    }
    return text;
  }
};

inline void addLine(llvm::StringRef line, const std::string &place,
                    std::vector<Rule> &rules) {
  if (line.consume_front("// RULE: "))
    return rules.push_back({line.str()});
  Rule &rule = rules.back();
  auto [verdict, detail] = line.substr(3).split(':');
  if (line.starts_with("// ") &&
      llvm::is_contained({"PROVED", "TESTED", "WRONG", "SKIPPED"}, verdict))
    rule.outputs.push_back({verdict.str(), detail.trim().str(), place});
  else if (line.consume_front("// - "))
    rule.outputs.back().edits.emplace_back(line, "");
  else if (line.consume_front("// +"))
    rule.outputs.back().edits.back().second += line.trim().str() + "\n";
  else if (!line.empty())
    (rule.outputs.empty() ? rule.input : rule.outputs.back().text) +=
        line.str() + "\n";
}

inline std::vector<Rule> readRules() {
  std::vector<std::string> paths;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(PLUMB_PAIRS, error), end;
       !error && entry != end; entry.increment(error))
    if (llvm::sys::path::extension(entry->path()) == ".mlir")
      paths.push_back(entry->path());
  llvm::sort(paths);
  std::vector<Rule> rules;
  for (const std::string &path : paths) {
    std::unique_ptr<llvm::MemoryBuffer> file =
        std::move(*llvm::MemoryBuffer::getFile(path));
    unsigned number = 0;
    for (llvm::StringRef line : llvm::split(file->getBuffer(), '\n'))
      addLine(line, path + ":" + std::to_string(++number), rules);
  }
  return rules;
}

} // namespace plumb::test
