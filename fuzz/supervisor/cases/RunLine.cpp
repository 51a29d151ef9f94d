#include "fuzz/supervisor/cases/RunLine.h"

#include "fuzz/supervisor/cases/Shell.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <map>

namespace plumb {
using llvm::StringRef;
namespace path = llvm::sys::path;

StringRef consumeKeyword(StringRef &line) {
  auto [keyword, rest] = line.ltrim().ltrim('/').split(':');
  keyword = keyword.ltrim();
  if (!line.ltrim().starts_with("//") ||
      !llvm::is_contained({"RUN", "DEFINE", "REDEFINE"}, keyword) ||
      keyword.end() == line.end())
    return {};
  line = rest.trim();
  return keyword;
}

static constexpr llvm::StringLiteral noInput = "it does not read %s";

namespace {

/// Follows the IR from command to command. An `OptRun` stands for the IR that
/// it gives, too.
class Script {
public:
  Script(StringRef path, StringRef tool) : path(path), tool(tool) {}

  void define(StringRef definition) {
    auto [name, value] = definition.split('=');
    if (name.starts_with("%{"))
      definitions[name.trim().str()] = value.trim();
  }

  void run(std::string line, unsigned number) {
    size_t before = runs.size();
    std::string problem = "it runs no opt tool";
    llvm::Expected<std::vector<ShellCommand>> commands =
        parseShell(expandDefinitions(std::move(line)));
    if (!commands) {
      problem = llvm::toString(commands.takeError());
    } else if (llvm::any_of(*commands, [](const ShellCommand &command) {
                 return llvm::is_contained(command.words, "%if");
               })) {
      problem = "it depends on a feature of lit's";
    } else {
      OptRun piped;
      for (const ShellCommand &command : *commands)
        piped = runCommand(command, piped, number);
    }
    if (runs.size() == before)
      runs.push_back({number, problem});
  }

  std::vector<OptRun> runs;

private:
  std::string expandDefinitions(std::string line) const {
    // Definitions may refer to each other, and by mistake in a circle.
    for (unsigned left = 100; left > 0; --left) {
      auto used = llvm::find_if(definitions, [&](const auto &definition) {
        return StringRef(line).contains(definition.first);
      });
      if (used == definitions.end())
        break;
      line.replace(line.find(used->first), used->first.size(), used->second);
    }
    return line;
  }

  /// Expands the substitutions of lit that make sense in a flag.
  std::optional<std::string> expand(StringRef word) const {
    StringRef folder = path::parent_path(path);
    std::string result;
    for (size_t at = word.find('%'); at != StringRef::npos;
         at = word.find('%')) {
      result += word.take_front(at);
      word = word.drop_front(at + 1);
      if (word.consume_front("%"))
        result += '%';
      else if (!word.starts_with("shlib") && word.consume_front("s"))
        result += path;
      else if (word.consume_front("S") ||
               ((word == "p" || word.starts_with("p/")) &&
                word.consume_front("p")))
        result += folder.empty() ? "." : folder;
      else
        return std::nullopt;
    }
    return result + word.str();
  }

  static bool isInFolder(StringRef word) {
    return word.starts_with("%S/") || word.starts_with("%p/");
  }

  OptRun read(const std::string &file) const {
    if (auto written = files.find(file); written != files.end())
      return written->second;
    if (file == "%s")
      return {};
    if (std::optional<std::string> other = expand(file);
        other && isInFolder(file))
      return {.file = *other};
    return {.problem = "its input, '" + file + "', is not from an opt tool"};
  }

  bool isOpt(StringRef name) const {
    return name == tool || (name != "opt" && name.contains_insensitive("opt"));
  }

  /// Returns what the command writes to standard output.
  OptRun runCommand(const ShellCommand &command, const OptRun &piped,
                    unsigned number) {
    llvm::ArrayRef<std::string> words = command.words;
    bool expectsFailure = false;
    std::string problem;
    for (; words.size() > 1; words.consume_front()) {
      StringRef word = words.front();
      if (word == "not")
        expectsFailure = true;
      else if (word == "--crash")
        problem = "it expects a crash";
      else if (word == "env" || word.contains('='))
        problem = "it sets the environment";
      else
        break;
    }
    StringRef name = path::filename(words.consume_front());
    OptRun data{.problem = noInput.str()};
    if (!command.input.empty())
      data = read(command.input);
    else if (command.isPiped)
      data = piped;

    std::string output = command.output;
    if (isOpt(name)) {
      addStage(data, words, output);
      data.line = number;
      data.expectsFailure = expectsFailure;
      data.isForeign |= name != tool && !name.starts_with("mlir-opt");
      if (!problem.empty())
        data.problem = problem;
      runs.push_back(data);
    } else if (name == "cat" && words.size() == 1) {
      data = read(words.front());
    } else if (name == "tee" && words.size() == 1) {
      files[words.front()] = data;
    } else {
      data = {.problem = "its input comes from '" + name.str() + "'"};
      if (const auto *flag = llvm::find(words, "-o"); words.end() - flag > 1)
        output = flag[1];
    }
    if (!output.empty())
      files[output] = data;
    return data;
  }

  void addStage(OptRun &data, llvm::ArrayRef<std::string> words,
                std::string &output) const {
    std::vector<std::string> flags;
    std::string problem;
    bool hasInput = data.problem != noInput || llvm::is_contained(words, "%s");
    while (!words.empty()) {
      StringRef word = words.consume_front();
      if (word == "-o" && !words.empty()) {
        if (StringRef file = words.consume_front(); file != "-")
          output = file;
      } else if (word.starts_with("-o=") || word.starts_with("--o=")) {
        output = word.split('=').second;
      } else if (word == "%s" || word.starts_with("%t") ||
                 (!hasInput && isInFolder(word))) {
        data = read(word.str());
        hasInput = true;
      } else if (std::optional<std::string> flag = expand(word)) {
        if (word != "-")
          flags.push_back(*flag);
      } else {
        problem = "'" + word.str() + "' needs a substitution of lit's";
      }
    }
    if (data.problem.empty())
      data.problem = problem;
    data.stages.push_back(std::move(flags));
  }

  StringRef path, tool;
  std::map<std::string, std::string> definitions;
  /// What earlier commands wrote, by the name as they spelled it.
  std::map<std::string, OptRun> files;
};

} // namespace

std::vector<OptRun> parseRunLines(StringRef text, StringRef path,
                                  StringRef tool) {
  Script script(path, tool);
  std::string joined;
  unsigned number = 0, first = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    StringRef keyword = consumeKeyword(line);
    if (keyword.empty())
      continue;
    if (joined.empty())
      first = number;
    bool continues = line.consume_back("\\");
    joined += line.rtrim().str() + " ";
    if (continues)
      continue;
    if (keyword == "RUN")
      script.run(joined, first);
    else
      script.define(joined);
    joined.clear();
  }
  if (!joined.empty())
    script.runs.push_back({first, "it is continued, but nothing follows"});
  return std::move(script.runs);
}

} // namespace plumb
