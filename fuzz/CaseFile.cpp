#include "fuzz/CaseFile.h"

#include "fuzz/Files.h"
#include "fuzz/RunLine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace plumb {
using llvm::StringRef;
namespace fs = llvm::sys::fs;

static constexpr llvm::StringLiteral formatVersion = "1";
static constexpr unsigned maxRepeats = 1000;
static constexpr llvm::StringLiteral directivePrefix = "// PLUMB-";

bool isBytecode(const Case &testCase) {
  return StringRef(testCase.text).starts_with("ML\xefR");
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
              return llvm::is_contained(property::all, name);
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
  if (name == "REPEATS")
    return llvm::to_integer(value, conditions.repeats, 10) &&
           conditions.repeats <= maxRepeats;
  if (name == "ROLLBACK")
    conditions.rollback = value == "on";
  else if (name == "ACROSS-MODES")
    conditions.acrossModes = value == "on";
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

/// Adds a case for each part of the file. Each keeps its line numbers.
static void addParts(Case whole, std::vector<Case> &cases) {
  std::optional<std::string> marker = takeFlag(whole.flags, "split-input-file");
  bool verifies = takeFlag(whole.flags, "verify-diagnostics").has_value();
  std::string text = std::exchange(whole.text, {});
  std::vector<std::string> parts(1);
  if (marker) {
    StringRef separator = marker->empty() ? "// -----" : StringRef(*marker);
    size_t number = 0;
    for (StringRef line : llvm::split(text, '\n')) {
      ++number;
      if (line.trim() == separator)
        parts.emplace_back(number, '\n');
      else
        parts.back() += line.str() + "\n";
    }
  } else {
    parts.front() = std::move(text);
  }
  for (std::string &part : parts) {
    Case &added = cases.emplace_back(whole);
    added.conditions.expectsErrors |=
        verifies && StringRef(part).contains("expected-error");
    added.text = std::move(part);
  }
}

static void loadFile(const std::string &path, bool named,
                     const std::optional<std::vector<std::string>> &flags,
                     LoadedCases &loaded) {
  llvm::ErrorOr<std::string> read = readFile(path);
  if (!read)
    return loaded.errors.push_back({{path}, read.getError().message()});
  const std::string &text = *read;
  Case whole{path, text, flags.value_or(std::vector<std::string>())};
  if (std::optional<Remark> error = readDirectives(whole))
    return loaded.errors.push_back(*error);
  if (flags)
    return addParts(whole, loaded.cases);

  size_t before = loaded.cases.size();
  std::vector<RunLine> runs = parseRunLines(text, path);
  for (const RunLine &run : runs) {
    if (!run.problem.empty()) {
      loaded.skipped.push_back(
          {{path, run.line, 1}, "skipped a RUN line: " + run.problem});
      continue;
    }
    whole.flags = run.flags;
    whole.conditions.expectsErrors = run.expectsFailure;
    addParts(whole, loaded.cases);
  }
  if (named && loaded.cases.size() == before)
    loaded.errors.push_back({{path},
                             "no usable '// RUN: mlir-opt %s ...' line, "
                             "and no pass flags after '--'"});
  else if (runs.empty())
    loaded.skipped.push_back({{path}, "skipped: no RUN line"});
}

LoadedCases loadCases(llvm::ArrayRef<std::string> paths,
                      const std::optional<std::vector<std::string>> &flags) {
  LoadedCases loaded;
  for (const std::string &path : paths) {
    if (!fs::is_directory(path)) {
      loadFile(path, /*named=*/true, flags, loaded);
      continue;
    }
    std::vector<std::string> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(path, error,
                                                /*follow_symlinks=*/false),
         end;
         entry != end && !error; entry.increment(error))
      if (StringRef(entry->path()).ends_with(".mlir"))
        files.push_back(entry->path());
    if (error || files.empty())
      loaded.errors.push_back(
          {{path}, error ? error.message() : "no .mlir file in this folder"});
    llvm::sort(files);
    for (const std::string &file : files)
      loadFile(file, /*named=*/false, flags, loaded);
  }
  return loaded;
}

std::string printCase(const Case &testCase) {
  if (isBytecode(testCase))
    return testCase.text;
  const Conditions &conditions = testCase.conditions;
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "// RUN: " << (conditions.expectsErrors ? "not " : "")
     << "mlir-opt %s ";
  for (char letter : joinQuoted(testCase.flags))
    os << letter << (letter == '%' ? "%" : "");
  os << '\n';
  // The directives go last, so that a generated case keeps its line numbers.
  for (StringRef line : llvm::split(StringRef(testCase.text).trim(), '\n'))
    if (!line.ltrim().starts_with(directivePrefix) && !consumeRunPrefix(line))
      os << line << '\n';
  os << directivePrefix << "FORMAT: " << formatVersion << '\n';
  if (!conditions.engineOptions.empty())
    os << directivePrefix << "ENGINE-OPTIONS: " << conditions.engineOptions
       << '\n';
  if (conditions.rollback)
    os << directivePrefix
       << "ROLLBACK: " << (*conditions.rollback ? "on" : "off") << '\n';
  if (conditions.repeats != 0)
    os << directivePrefix << "REPEATS: " << conditions.repeats << '\n';
  if (conditions.acrossModes)
    os << directivePrefix << "ACROSS-MODES: on\n";
  if (conditions.bare)
    os << directivePrefix << "LISTENER: off\n";
  return text;
}

} // namespace plumb
