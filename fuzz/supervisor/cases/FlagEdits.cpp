#include "fuzz/supervisor/cases/FlagEdits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"

namespace plumb {

/// Where the item that starts at `at` ends: at a comma, or at the bracket that
/// closes its list.
static size_t endOfItem(StringRef text, size_t at) {
  for (int depth = 0; at < text.size(); ++at) {
    if (depth == 0 && StringRef(",)}").contains(text[at]))
      break;
    depth +=
        StringRef("({").contains(text[at]) - StringRef(")}").contains(text[at]);
  }
  return at;
}

/// The pipeline without one pass, one nested pipeline or one pass's options.
static std::vector<std::string> shorterPipelines(StringRef text) {
  std::vector<std::string> shorter;
  auto cut = [&](size_t from, size_t to) {
    shorter.push_back((text.take_front(from) + text.substr(to)).str());
  };
  for (size_t at = 0; at < text.size(); ++at) {
    size_t end = endOfItem(text, at + 1);
    if (text[at] == '{') {
      while (end < text.size() && text[end] == ',')
        end = endOfItem(text, end + 1);
      cut(std::exchange(at, end), end + 1);
    } else if (text[at] == ',') {
      cut(at, end);
    } else if (text[at] == '(' && end > at + 1) {
      cut(at + 1, end + text.substr(end).starts_with(","));
    }
  }
  return shorter;
}

std::vector<Flags> shorterFlags(const Flags &flags) {
  std::vector<Flags> shorter;
  // Passes after the one at fault are the likeliest to go.
  for (size_t index = flags.size(); index-- > 0;) {
    Flags &without = shorter.emplace_back(flags);
    without.erase(without.begin() + index);
    StringRef flag = flags[index];
    std::vector<std::string> pipelines =
        shorterPipelines(flag.contains("(") ? flag : "");
    for (const std::string &pipeline : llvm::reverse(pipelines))
      shorter.emplace_back(flags)[index] = pipeline;
    if (pipelines.empty() && flag.contains("="))
      shorter.emplace_back(flags)[index] = flag.split('=').first;
  }
  return shorter;
}

std::vector<Flags> flagsWithOtherOptions(const Flags &flags) {
  llvm::Regex option("[={ ]([a-z0-9-]+)=([0-9]+|true|false)"),
      size("(size|sizes|factor|factors|rank|dims|nested|reps|multiples)$"),
      promise("assume|unsafe|force|test|verify|bit|allow|must");
  std::vector<Flags> others;
  for (auto [index, flag] : llvm::enumerate(flags)) {
    llvm::SmallVector<StringRef> parts;
    for (StringRef rest = flag; option.match(rest, &parts);) {
      rest = rest.substr(parts[2].end() - rest.begin());
      bool isTruth = !llvm::isDigit(parts[2].front());
      for (StringRef value : isTruth
                                 ? std::vector<StringRef>{"true", "false"}
                                 : std::vector<StringRef>{"1", "2", "3", "5"})
        if (value != parts[2] && !promise.match(parts[1]) &&
            (isTruth || size.match(parts[1])))
          others.emplace_back(flags)[index].replace(
              parts[2].begin() - flag.data(), parts[2].size(), value);
    }
  }
  return others;
}

std::vector<Prefix> prefixesOf(const Flags &flags) {
  std::vector<Prefix> prefixes;
  Flags earlier;
  for (StringRef flag : flags) {
    bool isPipeline = flag.contains("pass-pipeline=") ||
                      (!flag.starts_with("-") && flag.ends_with(")"));
    auto add = [&](const std::string &last, StringRef name, std::string alone) {
      prefixes.push_back({earlier, name.trim().str(), std::move(alone)});
      prefixes.back().flags.push_back(last);
    };
    if (!isPipeline && flag.starts_with("-"))
      add(flag.str(), flag.ltrim('-').split('=').first, flag.str());
    // Each with its bracket.
    std::vector<StringRef> anchors;
    for (size_t at = 0; isPipeline && at < flag.size(); ++at) {
      if (flag[at] == '(')
        anchors.push_back(
            flag.slice(flag.find_last_of("=(,", at) + 1, at + 1).trim());
      else if (flag[at] == ')' && !anchors.empty())
        anchors.pop_back();
      StringRef item = flag.slice(at + 1, endOfItem(flag, at + 1)),
                name = item.split('{').first;
      // An item with a bracket is a nested pipeline.
      if (!StringRef("(,").contains(flag[at]) || name.contains('(') ||
          name.trim().empty())
        continue;
      at += item.size();
      std::string closers(anchors.size(), ')');
      add(flag.take_front(at + 1).str() + closers, name,
          "--pass-pipeline=" + llvm::join(anchors, "") + item.trim().str() +
              closers);
    }
    earlier.push_back(flag.str());
  }
  return prefixes;
}

Flags flagsForReading(const Flags &flags) {
  Flags kept;
  for (StringRef flag : flags)
    if (llvm::is_contained({"allow-unregistered-dialect", "load-dialect-plugin",
                            "irdl-file", "no-implicit-module",
                            "mlir-very-unsafe-disable-verifier-on-parsing"},
                           nameOfFlag(flag)))
      kept.push_back(flag.str());
  return kept;
}

Flags flagsWithoutPasses(const Flags &flags) {
  Flags reading = flagsForReading(flags), kept;
  for (const std::string &flag : flags)
    if (StringRef name = nameOfFlag(flag);
        llvm::is_contained(reading, flag) || name.starts_with("mlir-") ||
        name.starts_with("verify-") || name == "load-pass-plugin")
      kept.push_back(flag);
  return kept;
}

bool runsPass(const Flags &flags) { return flagsWithoutPasses(flags) != flags; }

std::optional<std::string> explainHelp(const Flags &flags) {
  std::vector<std::string> suspects;
  for (StringRef flag : flags)
    if (nameOfFlag(flag).starts_with("h"))
      suspects.push_back("'" + flag.split('=').first.str() + "'");
  if (suspects.empty())
    return std::nullopt;
  return "the tool does not know the flag " + llvm::join(suspects, " or ");
}

} // namespace plumb
