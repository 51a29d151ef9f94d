#include "fuzz/supervisor/cases/CaseFile.h"

#include "fuzz/supervisor/cases/RunLine.h"
#include "fuzz/supervisor/cases/Shell.h"
#include "fuzz/supervisor/system/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

namespace plumb {
using llvm::StringRef;
namespace fs = llvm::sys::fs;

static constexpr llvm::StringLiteral formatVersion = "1";
static constexpr unsigned maxRepeats = 1000;
static constexpr llvm::StringLiteral
    directivePrefix = "// PLUMB-",
    bytecodeMagic = "ML\xefR",
    unreducedNote =
        "// This case is not fully reduced; `mlir-plumb reduce` can go on.";

bool isBytecode(const Case &testCase) {
  return StringRef(testCase.text).starts_with(bytecodeMagic);
}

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

/// Removes a flag of mlir-opt's, and returns its value if it was there.
static std::optional<std::string> takeFlag(std::vector<std::string> &flags,
                                           StringRef name) {
  std::optional<std::string> value;
  llvm::erase_if(flags, [&](StringRef flag) {
    auto [key, given] = flag.ltrim('-').split('=');
    if (key == name)
      value = given;
    return key == name;
  });
  return value;
}

/// Removes the flags that are about files and tests, and not about passes.
/// Returns the marker at which to split the input, if it is to be split.
static std::optional<std::string> takeTestFlags(std::vector<std::string> &flags,
                                                bool &verifies) {
  verifies = takeFlag(flags, "verify-diagnostics").has_value();
  for (StringRef name :
       {"emit-bytecode", "emit-bytecode-version", "output-split-marker"})
    takeFlag(flags, name);
  return takeFlag(flags, "split-input-file");
}

/// Adds a case for each part of the file.
static void addParts(Case whole, std::vector<Case> &cases) {
  bool verifies = false;
  std::optional<std::string> marker;
  for (std::vector<std::string> &stage : whole.earlierStages)
    if (auto own = takeTestFlags(stage, verifies); !marker)
      marker = own;
  if (auto own = takeTestFlags(whole.flags, verifies);
      whole.earlierStages.empty())
    marker = own;

  std::string text = std::exchange(whole.text, {});
  std::vector<std::pair<unsigned, std::string>> parts{{1, ""}};
  if (marker && !StringRef(text).starts_with(bytecodeMagic)) {
    StringRef separator = marker->empty() ? "// -----" : StringRef(*marker);
    unsigned number = 0;
    for (StringRef line : llvm::split(text, '\n')) {
      ++number;
      // MLIR splits wherever the marker is, unless it merely begins a ruler.
      StringRef rest = line.ltrim();
      if (rest.consume_front(separator) && !rest.starts_with("-"))
        parts.emplace_back(number + 1, "");
      else
        parts.back().second += line.str() + "\n";
    }
  } else {
    parts.front().second = std::move(text);
  }
  unsigned count = 0;
  for (auto &[firstLine, part] : parts) {
    Case &added = cases.emplace_back(whole);
    added.part = parts.size() == 1 ? 0 : ++count;
    added.conditions.expectsErrors |=
        verifies && StringRef(part).contains("expected-error");
    added.firstLine = firstLine;
    added.linesToPad = firstLine - 1;
    added.text = std::move(part);
  }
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

static std::optional<Remark> readInput(const std::string &path,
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
  return checkLimits(path, text);
}

/// Returns why the run cannot be used, if it cannot.
static std::string addRun(const OptRun &run, Case whole,
                          std::vector<Case> &cases) {
  if (!run.problem.empty())
    return run.problem;
  if (!run.file.empty()) {
    whole = {run.file, "", {}};
    if (std::optional<Remark> error = readInput(run.file, whole.text))
      return run.file + ": " + error->text;
  }
  whole.flags = run.stages.back();
  whole.earlierStages = llvm::ArrayRef(run.stages).drop_back();
  whole.conditions.expectsErrors = run.expectsFailure;
  whole.runLine = run.line;
  whole.isForeign = run.isForeign;
  addParts(std::move(whole), cases);
  return {};
}

static void addFile(const std::string &path, const std::string &text,
                    bool named,
                    const std::optional<std::vector<std::string>> &flags,
                    StringRef tool, LoadedCases &loaded) {
  Case whole{path, text, flags.value_or(std::vector<std::string>())};
  if (std::optional<Remark> error = readDirectives(whole))
    return loaded.errors.push_back(*error);
  if (flags)
    return addParts(whole, loaded.cases);

  size_t before = loaded.cases.size();
  std::vector<OptRun> runs =
      parseRunLines(text, path, llvm::sys::path::filename(tool));
  // Lines often differ only in what they check.
  std::set<std::pair<std::string, std::vector<Flags>>> seen;
  for (const OptRun &run : runs) {
    if (run.problem.empty() && !seen.emplace(run.file, run.stages).second)
      continue;
    if (std::string problem = addRun(run, whole, loaded.cases);
        !problem.empty())
      loaded.skipped.push_back(
          {{path, run.line, 1}, "skipped a RUN line: " + problem});
  }
  if (named && loaded.cases.size() == before)
    loaded.errors.push_back({{path},
                             "no usable '// RUN: mlir-opt %s ...' line, "
                             "and no pass flags after '--'"});
  else if (runs.empty())
    loaded.skipped.push_back({{path}, "skipped: no RUN line"});
}

static void loadFile(const std::string &path, bool named,
                     const std::optional<Flags> &flags, StringRef tool,
                     LoadedCases &loaded) {
  std::string text;
  if (std::optional<Remark> error = readInput(path, text))
    return loaded.errors.push_back(*error);
  addFile(path, text, named, flags, tool, loaded);
}

LoadedCases loadText(const std::string &name, const std::string &text,
                     StringRef tool) {
  LoadedCases loaded;
  addFile(name, text, /*named=*/true, std::nullopt, tool, loaded);
  return loaded;
}

LoadedCases loadCases(llvm::ArrayRef<std::string> paths,
                      const std::optional<std::vector<std::string>> &flags,
                      StringRef tool, const OwnOutput &output) {
  LoadedCases loaded;
  for (const std::string &path : paths) {
    if (!fs::is_directory(path)) {
      loadFile(path, /*named=*/true, flags, tool, loaded);
      continue;
    }
    FoundFiles found = findFiles(path, flags.has_value(), output);
    llvm::append_range(loaded.skipped, found.skipped);
    llvm::append_range(loaded.errors, found.errors);
    if (found.paths.empty() && found.errors.empty())
      loaded.errors.push_back({{path}, "no .mlir file in this folder"});
    for (const std::string &file : found.paths)
      loadFile(file, /*named=*/false, flags, tool, loaded);
  }
  return loaded;
}

std::string printCase(const Case &testCase, bool isUnreduced) {
  if (isBytecode(testCase))
    return testCase.text;
  const Conditions &conditions = testCase.conditions;
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "// RUN: " << (conditions.expectsErrors ? "not " : "");
  auto write = [&](llvm::ArrayRef<std::string> words) {
    for (char letter : joinQuoted(words))
      os << letter << (letter == '%' ? "%" : "");
  };
  if (testCase.tool == unknownTool)
    os << unknownTool;
  else
    write(testCase.tool.empty()
              ? "mlir-opt"
              : llvm::sys::path::filename(testCase.tool).str());
  os << " %s ";
  write(testCase.flags);
  os << '\n';
  // The directives go last, so that a generated case keeps its line numbers.
  for (StringRef line : llvm::split(StringRef(testCase.text).trim(), '\n'))
    if (!line.ltrim().starts_with(directivePrefix) && line != unreducedNote &&
        consumeKeyword(line).empty())
      os << line << '\n';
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
  if (conditions.sameResult)
    os << directivePrefix << "SAME-RESULT: on\n";
  if (conditions.bare)
    os << directivePrefix << "LISTENER: off\n";
  return text;
}

} // namespace plumb
