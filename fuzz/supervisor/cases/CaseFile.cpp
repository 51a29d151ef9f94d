#include "fuzz/supervisor/cases/CaseFile.h"

#include "fuzz/supervisor/cases/RunLine.h"
#include "fuzz/supervisor/cases/Shell.h"
#include "fuzz/supervisor/cases/TestFlags.h"
#include "fuzz/supervisor/system/Files.h"
#include "fuzz/supervisor/system/Terminal.h"

namespace plumb {

static constexpr llvm::StringLiteral formatVersion = "1";
static constexpr unsigned maxRepeats = 1000;
static constexpr llvm::StringLiteral
    directivePrefix = "// PLUMB-",
    unreducedNote =
        "// This case is not fully reduced; `mlir-plumb reduce` can go on.";

static bool readExpectations(StringRef list, Case &testCase) {
  llvm::SmallVector<StringRef> items;
  llvm::SplitString(list, items);
  return llvm::all_of(items, [&](StringRef item) {
    auto [driver, outcome] = item.split('=');
    testCase.expected[driver == "plumb" ? Driver::Plumb : Driver::Stock] =
        outcome;
    return (driver == "plumb" || driver == "stock") &&
           (outcome == expectation::success ||
            outcome == expectation::failure || outcome == expectation::skip ||
            llvm::all_of(llvm::split(outcome, ','), [](StringRef name) {
              return parseProperty(name).has_value();
            }));
  });
}

static bool readDirective(StringRef name, StringRef value, Case &testCase) {
  Conditions &conditions = testCase.conditions;
  if (name == "FORMAT")
    return value == formatVersion;
  if (name == "EXPECT")
    return readExpectations(value, testCase);
  if (name == "ENGINE-OPTIONS") {
    conditions.engineOptions = value;
    return true;
  }
  if (name == "FAIL") {
    auto [count, pattern] = value.split(' ');
    conditions.failPattern = pattern;
    return llvm::to_integer(count, conditions.failAt, 10) && !pattern.empty();
  }
  if (name == "REPEATS")
    return llvm::to_integer(value, conditions.repeats, 10) &&
           conditions.repeats <= maxRepeats;
  testCase.choosesSameResult |= name == "SAME-RESULT";
  if (name == "ROLLBACK")
    conditions.rollback = value == "on";
  else if (name == "ACROSS-MODES")
    conditions.acrossModes = value == "on";
  else if (name == "SAME-RESULT")
    conditions.sameResult = value == "on";
  else if (name == "LISTENER")
    conditions.bare = value == "off";
  else
    return false;
  return value == "on" || value == "off";
}

static std::optional<Remark> readDirectives(Case &testCase) {
  unsigned number = 0;
  for (StringRef line : llvm::split(testCase.text, '\n')) {
    ++number;
    StringRef directive = line.trim();
    if (!directive.consume_front(directivePrefix))
      continue;
    auto [name, value] = directive.split(':');
    if (!readDirective(name.trim(), value.trim(), testCase))
      return Remark{{testCase.name, number, 1},
                    ("a case of format " + formatVersion + " cannot have '" +
                     line.trim() + "'")
                        .str()};
  }
  return std::nullopt;
}

static std::optional<Remark> checkLimits(const std::string &path,
                                         StringRef text) {
  auto at = [&](size_t offset, const llvm::Twine &problem) {
    StringRef before = text.take_front(offset);
    return Remark{{path, static_cast<unsigned>(before.count('\n')) + 1,
                   static_cast<unsigned>(offset - before.rfind('\n'))},
                  problem.str()};
  };
  if (text.starts_with(bytecodeMagic))
    return std::nullopt;
  if (size_t zero = text.find('\0'); zero != StringRef::npos)
    return at(zero, "this is neither text in UTF-8 nor MLIR's bytecode");
  if (std::optional<size_t> bracket = findTooDeepBracket(text))
    return at(*bracket, "nested too deeply: the limit is " +
                            llvm::Twine(deepestNesting) + " brackets");
  return std::nullopt;
}

static std::optional<Remark> readWhole(const std::string &path,
                                       std::string &text) {
  constexpr uint64_t mostMebibytes = 256;
  if (uint64_t size = 0;
      !fs::file_size(path, size) && size > mostMebibytes << 20)
    return Remark{{path},
                  "too large: the limit is " + llvm::utostr(mostMebibytes) +
                      " MiB"};
  llvm::ErrorOr<std::string> read = readFile(path);
  if (!read)
    return Remark{{path}, read.getError().message()};
  text = std::move(*read);
  return std::nullopt;
}

std::optional<Remark> readInput(const std::string &path, std::string &text) {
  std::optional<Remark> error = readWhole(path, text);
  return error ? error : checkLimits(path, text);
}

namespace {
class Loader {
public:
  Loader(std::optional<Flags> flags, const LitConfig &config)
      : flags(std::move(flags)), config(config) {}

  /// A file that is not surely IR counts only if a RUN line gives it to an opt
  /// tool.
  void load(const std::string &path, bool isSurelyIR) {
    std::string text;
    if (std::optional<Remark> error = readWhole(path, text); !error)
      add(path, text, isSurelyIR);
    else if (isSurelyIR)
      loaded.errors.push_back(*error);
    else
      loaded.skipped.push_back({{path}, "skipped: " + error->text});
  }

  void add(const std::string &path, const std::string &text, bool isSurelyIR) {
    std::vector<OptRun> runs;
    if ((!flags || !isSurelyIR) && !StringRef(text).starts_with(bytecodeMagic))
      runs = parseRunLines(text, path, config);
    auto readsIt = [](const OptRun &run) {
      return run.problem.empty() && run.file.empty();
    };
    bool isIR = isSurelyIR || llvm::any_of(runs, readsIt);
    Case whole{path, text, flags.value_or(Flags())};
    std::optional<Remark> error = isIR ? checkLimits(path, text) : std::nullopt;
    if (isIR && !error)
      error = readDirectives(whole);
    if (error)
      return loaded.errors.push_back(*error);
    if (flags && isIR)
      return addParts(whole, loaded.cases, loaded.ignoredFlags);
    if (flags || runs.empty())
      return loaded.skipped.push_back(
          {{path},
           flags
               ? "skipped: no RUN line gives it to an opt tool"
               : "skipped: no usable RUN line, and no pass flags after '--'"});

    // Lines often differ only in what they check.
    std::set<std::pair<std::string, std::vector<Flags>>> seen;
    for (const OptRun &run : runs) {
      if (run.problem.empty() && !seen.emplace(run.file, run.stages).second)
        continue;
      std::string problem = addRun(run, whole);
      if (problem.empty())
        continue;
      loaded.skipped.push_back(
          {{path, run.line, 1}, "skipped a RUN line: " + problem});
      if (!run.isExcluded && !run.isForeign)
        loaded.dropped.push_back(loaded.skipped.back());
    }
  }

  LoadedCases loaded;

private:
  /// Returns why the run cannot be used, if it cannot.
  std::string addRun(const OptRun &run, Case whole) {
    if (!run.problem.empty())
      return run.problem;
    for (const Flags &stage : run.stages)
      if (std::string problem = whyUnusable(stage); !problem.empty())
        return problem;
    if (!run.file.empty()) {
      whole = {run.file, "", {}};
      if (std::optional<Remark> error = readInput(run.file, whole.text))
        return run.file + ": " + error->text;
    }
    whole.flags = run.stages.back();
    whole.earlierStages = ArrayRef(run.stages).drop_back();
    whole.conditions.expectsErrors = run.expectsFailure;
    whole.runLine = run.line;
    whole.isForeign = run.isForeign;
    addParts(std::move(whole), loaded.cases, loaded.ignoredFlags);
    return {};
  }

  std::optional<Flags> flags;
  const LitConfig &config;
};
} // namespace

LoadedCases loadText(const std::string &name, const std::string &text,
                     const LitConfig &config) {
  Loader loader(std::nullopt, config);
  loader.add(name, text, /*isSurelyIR=*/true);
  return std::move(loader.loaded);
}

LoadedCases loadCases(ArrayRef<std::string> paths, std::optional<Flags> flags,
                      const LitConfig &config, const OwnOutput &output) {
  if (flags) {
    Error error = expandResponseFiles(*flags).moveInto(flags);
    if (std::string problem =
            error ? llvm::toString(std::move(error)) : whyUnusable(*flags);
        !problem.empty())
      return {.errors = {{{}, problem}}};
  }
  Loader loader(flags, config);
  LoadedCases &loaded = loader.loaded;
  for (const std::string &path : paths) {
    if (!fs::is_directory(path)) {
      loader.load(path, /*isSurelyIR=*/true);
      continue;
    }
    FoundFiles found = findFiles(path, output);
    llvm::append_range(loaded.skipped, found.skipped);
    llvm::append_range(loaded.errors, found.errors);
    if (found.paths.empty() && found.errors.empty())
      loaded.errors.push_back(
          {{path}, "no .mlir file, and no other test, in this folder"});
    for (const std::string &file : found.paths)
      loader.load(file, isNamedLikeIR(file));
  }
  return std::move(loaded);
}

std::string withoutDirectives(StringRef text) {
  std::string rest;
  for (StringRef line : llvm::split(text.trim(), '\n'))
    if (!line.ltrim().starts_with(directivePrefix) && line != unreducedNote &&
        consumeKeyword(line).empty())
      (rest += line) += '\n';
  return rest;
}

std::string printRunLine(const Case &testCase) {
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "// RUN: " << (testCase.conditions.expectsErrors ? "not " : "");
  auto write = [&](ArrayRef<std::string> words) {
    for (char letter : joinQuoted(words))
      os << (letter == '\n' || letter == '\r' ? ' ' : letter)
         << (letter == '%' ? "%" : "");
  };
  if (testCase.tool == unknownTool)
    os << unknownTool;
  else
    write(testCase.tool.empty()
              ? "mlir-opt"
              : llvm::sys::path::filename(testCase.tool).str());
  os << " %s ";
  write(testCase.flags);
  return text + '\n';
}

std::string asComment(StringRef text) {
  std::string line = printable(text);
  std::ranges::replace(line, '\n', ' ');
  // lit finds its keywords anywhere in a line, and each ends in one of these.
  std::string comment = "// ";
  for (char letter : line) {
    if ((letter == ':' || letter == '.') && llvm::isUpper(comment.back()))
      comment += ' ';
    comment += letter;
  }
  return comment + '\n';
}

/// A name or a string in the IR may hold one of lit's keywords.
static std::string escapeKeywords(StringRef text) {
  std::string escaped;
  bool isInString = false;
  for (auto [at, letter] : llvm::enumerate(text)) {
    StringRef before = text.take_front(at);
    isInString = letter != '\n' &&
                 isInString != (letter == '"' && !before.ends_with("\\"));
    if (isInString && letter == ':' &&
        llvm::any_of(
            std::array{"RUN", "DEFINE", "REQUIRES", "UNSUPPORTED", "XFAIL"},
            [&](StringRef word) { return before.ends_with(word); }))
      escaped += "\\3A";
    else
      escaped += letter;
  }
  return escaped;
}

std::string printCase(const Case &testCase, bool isUnreduced) {
  if (testCase.isBytecode())
    return testCase.text;
  const Conditions &conditions = testCase.conditions;
  std::string text = printRunLine(testCase);
  llvm::raw_string_ostream os(text);
  // The directives go last, so that a generated case keeps its line numbers.
  os << escapeKeywords(withoutDirectives(testCase.text));

  if (isUnreduced)
    os << unreducedNote << '\n';
  os << directivePrefix << "FORMAT: " << formatVersion << '\n';
  if (!conditions.engineOptions.empty())
    os << directivePrefix << "ENGINE-OPTIONS: " << conditions.engineOptions
       << '\n';
  if (conditions.rollback)
    os << directivePrefix
       << "ROLLBACK: " << (*conditions.rollback ? "on" : "off") << '\n';
  if (conditions.repeats != 0)
    os << directivePrefix << "REPEATS: " << conditions.repeats << '\n';
  if (conditions.failAt != 0)
    os << directivePrefix << "FAIL: " << conditions.failAt << ' '
       << conditions.failPattern << '\n';
  if (conditions.acrossModes)
    os << directivePrefix << "ACROSS-MODES: on\n";
  if (conditions.sameResult || testCase.choosesSameResult)
    os << directivePrefix
       << "SAME-RESULT: " << (conditions.sameResult ? "on" : "off") << '\n';
  if (conditions.bare)
    os << directivePrefix << "LISTENER: off\n";
  return text;
}

} // namespace plumb
