#include "fuzz/supervisor/cases/RunLine.h"

#include "fuzz/supervisor/cases/Case.h"
#include "fuzz/supervisor/cases/Shell.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/CommandLine.h"

namespace plumb {
namespace path = llvm::sys::path;

StringRef consumeKeyword(StringRef &line) {
  // Each language has its own sign for a comment.
  StringRef comment = line.ltrim(), text = comment.ltrim("/!;#*- \t");
  if (text.size() == comment.size())
    return {};
  for (StringRef keyword : {"RUN:", "DEFINE:", "REDEFINE:", "REQUIRES:",
                            "UNSUPPORTED:", "XFAIL:", "END."})
    if (text.consume_front(keyword)) {
      line = text.trim();
      return keyword.drop_back();
    }
  return {};
}

Expected<std::vector<std::string>>
expandResponseFiles(ArrayRef<std::string> given) {
  llvm::BumpPtrAllocator allocator;
  llvm::SmallVector<const char *> words =
      llvm::map_to_vector(given, std::mem_fn(&std::string::c_str));
  if (Error error = llvm::cl::ExpansionContext(allocator,
                                               llvm::cl::TokenizeGNUCommandLine)
                        .expandResponseFiles(words))
    return error;
  for (StringRef word : words)
    if (word.starts_with("@"))
      return createStringError(word.drop_front() + ": no such file of flags");
  return std::vector<std::string>(words.begin(), words.end());
}

/// As in "fir-opt" for "/usr/bin/fir-opt-22".
static StringRef nameOfProgram(StringRef word) {
  if (word == unknownTool)
    return word;
  StringRef name = path::filename(word).ltrim('%');
  auto [stem, version] = name.rsplit('-');
  return !version.empty() && llvm::all_of(version, llvm::isDigit) ? stem : name;
}

static constexpr llvm::StringLiteral noInput = "it does not read %s";

namespace {

/// Follows the IR from command to command. An `OptRun` stands for the IR that
/// it gives, too.
class Script {
public:
  Script(StringRef path, const LitConfig &config)
      : path(path), tool(nameOfProgram(config.tool)),
        features(config.features) {}

  void define(StringRef definition) {
    auto [name, value] = definition.split('=');
    if (name.starts_with("%"))
      definitions[name.trim().str()] = value.trim();
  }

  void run(std::string line, unsigned number) {
    std::optional<std::string> resolved =
        resolveConditions(expandDefinitions(std::move(line)), features);
    if (!resolved)
      return runs.push_back({number, "its %if is malformed"});
    Expected<std::vector<ShellCommand>> commands = parseShell(*resolved);
    if (!commands)
      return runs.push_back({number, llvm::toString(commands.takeError())});
    if (commands->empty())
      return runs.push_back(
          {number, "it needs a feature that --features does not name"});
    size_t before = runs.size();
    OptRun piped;
    for (const ShellCommand &command : *commands)
      piped = runCommand(command, piped, number);
    ArrayRef<std::string> words = commands->front().words;
    if (runs.size() == before)
      runs.push_back(
          {number,
           "it runs no opt tool, but '" +
               path::filename(words[words.size() > 1 && words[0] == "not"])
                   .str() +
               "'"});
  }

  std::vector<OptRun> runs;

private:
  std::string expandDefinitions(std::string line) const {
    // Definitions may refer to each other, and by mistake in a circle.
    for (unsigned left = 1000; left > 0 && line.size() < 1 << 16; --left) {
      auto used = llvm::find_if(definitions, [&](const auto &definition) {
        return StringRef(line).contains(definition.first);
      });
      if (used == definitions.end())
        break;
      line.replace(line.find(used->first), used->first.size(), used->second);
    }
    // lit's other forms of a path differ only on Windows, or behind a symbolic
    // link.
    for (char letter : StringRef("sSpt"))
      for (const char *form : {"%/{0}", "%{{{0}:real}", "%{{/{0}:real}"}) {
        std::string spelled = formatv(form, letter);
        for (size_t at = 0; (at = line.find(spelled, at)) != std::string::npos;)
          line.replace(at, spelled.size(), {'%', letter});
      }
    return line;
  }

  /// Puts the words of each `@FILE` in its place.
  Expected<std::vector<std::string>>
  expandFiles(ArrayRef<std::string> words) const {
    std::vector<std::string> result;
    for (const std::string &word : words) {
      if (!word.starts_with('@')) {
        result.push_back(word);
      } else if (auto echoed = texts.find(word.substr(1));
                 echoed != texts.end()) {
        llvm::BumpPtrAllocator allocator;
        llvm::StringSaver saver(allocator);
        llvm::SmallVector<const char *> flags;
        llvm::cl::TokenizeGNUCommandLine(echoed->second, saver, flags);
        llvm::append_range(result, flags);
      } else {
        Expected<std::vector<std::string>> flags =
            expandResponseFiles(expand(word).value_or(word));
        if (!flags)
          return flags;
        // lit does not look into such a file.
        for (StringRef flag : *flags)
          result.push_back(llvm::join(llvm::split(flag, '%'), "%%"));
      }
    }
    return result;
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
    ArrayRef<std::string> words = command.words;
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
    StringRef name = nameOfProgram(words.consume_front());
    OptRun data{.problem = noInput.str()};
    if (!command.input.empty())
      data = read(command.input);
    else if (command.isPiped)
      data = piped;

    std::string output = command.output;
    if (isOpt(name)) {
      if (Expected<std::vector<std::string>> all = expandFiles(words))
        addStage(data, *all, output);
      else
        problem = llvm::toString(all.takeError());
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
    if (name == "echo" && !output.empty())
      texts[output] =
          (command.appends ? texts[output] + " " : "") + llvm::join(words, " ");
    return data;
  }

  void addStage(OptRun &data, ArrayRef<std::string> words,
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
  ArrayRef<std::string> features;
  std::map<std::string, std::string> definitions;
  /// What earlier commands wrote, by the name as they spelled it.
  std::map<std::string, OptRun> files;
  std::map<std::string, std::string> texts;
};

} // namespace

/// Why lit would not run the file, or not expect it to pass, if it is for this
/// line.
static std::string whyExcluded(StringRef keyword, StringRef list,
                               ArrayRef<std::string> features) {
  for (StringRef item : llvm::split(list, ',')) {
    item = item.trim();
    if (item.empty())
      continue;
    std::optional<bool> holds = item == "*" ? true : evaluate(item, features);
    if (!holds)
      return ("its " + keyword + " line is malformed").str();
    if (*holds != (keyword == "REQUIRES"))
      return ("the file has '" + keyword + ": " + item +
              "'; --features names what your build has")
          .str();
  }
  return {};
}

std::vector<OptRun> parseRunLines(StringRef text, StringRef path,
                                  const LitConfig &config) {
  Script script(path, config);
  std::string joined, exclusion;
  unsigned number = 0, first = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    StringRef keyword = consumeKeyword(line);
    if (keyword == "END" && line.empty())
      break;
    if (keyword.empty() || keyword == "END")
      continue;
    if (joined.empty())
      first = number;
    bool continues = line.consume_back("\\");
    joined += line.rtrim().str() + " ";
    if (continues)
      continue;
    if (keyword == "RUN")
      script.run(joined, first);
    else if (keyword.ends_with("DEFINE"))
      script.define(joined);
    else if (exclusion.empty())
      exclusion = whyExcluded(keyword, joined, config.features);
    joined.clear();
  }
  if (!joined.empty())
    script.runs.push_back({first, "it is continued, but nothing follows"});
  for (OptRun &run : script.runs)
    if (!exclusion.empty()) {
      run.problem = exclusion;
      run.isExcluded = true;
    }
  return std::move(script.runs);
}

} // namespace plumb
