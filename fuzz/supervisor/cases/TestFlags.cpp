#include "fuzz/supervisor/cases/TestFlags.h"

namespace plumb {

/// Removes a flag of mlir-opt's, and returns its value if it was there.
static std::optional<std::string> takeFlag(Flags &flags, StringRef name) {
  std::optional<std::string> value;
  llvm::erase_if(flags, [&](StringRef flag) {
    if (nameOfFlag(flag) == name)
      value = flag.split('=').second;
    return nameOfFlag(flag) == name;
  });
  return value;
}

/// A worker prints nothing, and chooses its own threads.
static bool hasNoEffect(StringRef name) {
  return llvm::any_of(std::array{"dump-pass-pipeline",
                                 "elide-resource-data-from-bytecode",
                                 "emit-bytecode",
                                 "list-passes",
                                 "log-actions-to",
                                 "log-mlir-actions-filter",
                                 "mlir-diagnostic-verbosity-level",
                                 "mlir-disable-",
                                 "mlir-elide-",
                                 "mlir-enable-debugger-hook",
                                 "mlir-generate-reproducer",
                                 "mlir-output-format",
                                 "mlir-pass-pipeline-",
                                 "mlir-pass-statistics",
                                 "mlir-pretty-",
                                 "mlir-print-",
                                 "mlir-timing",
                                 "mlir-use-nameloc-as-prefix",
                                 "output-split-marker",
                                 "profile-actions-to",
                                 "remark",
                                 "show-dialects",
                                 "verify-roundtrip"},
                      [&](StringRef start) { return name.starts_with(start); });
}

std::string whyUnusable(const Flags &flags) {
  for (StringRef flag : flags)
    if (nameOfFlag(flag) == "mlir-debug-counter")
      return "--mlir-debug-counter would change which steps run, and the "
             "probe takes its place";
  return {};
}

namespace {
struct TestFlags {
  std::optional<std::string> splitMarker, verifyDiagnostics;
};
} // namespace

static TestFlags takeTestFlags(Flags &flags, std::set<std::string> &ignored) {
  for (StringRef flag : flags)
    if (hasNoEffect(nameOfFlag(flag)))
      ignored.insert("--" + nameOfFlag(flag).str());
  // A black box has to give text.
  for (StringRef name :
       {"emit-bytecode", "emit-bytecode-version", "output-split-marker"})
    takeFlag(flags, name);
  return {takeFlag(flags, "split-input-file"),
          takeFlag(flags, "verify-diagnostics")};
}

/// Each part, with its first line. As in MLIR, the marker counts wherever it
/// stands, unless a '0' or nothing follows it.
static std::vector<std::pair<unsigned, std::string>> split(StringRef text,
                                                           StringRef marker) {
  std::vector<std::pair<unsigned, std::string>> parts{{1, ""}};
  size_t start = 0;
  unsigned line = 1;
  for (size_t at = 0; (at = text.find(marker, at)) != StringRef::npos;) {
    size_t end = std::exchange(at, at + marker.size());
    if (at == text.size() || text[at] == '0')
      continue;
    parts.back().second += text.slice(start, end);
    line += text.slice(start, end).count('\n');
    StringRef rest = text.substr(at).split('\n').first;
    if (rest.trim().empty()) {
      at += rest.size() + 1;
      parts.emplace_back(++line, "");
    } else {
      // What follows on the marker's line keeps its columns.
      size_t column = at - (text.take_front(at).rfind('\n') + 1);
      parts.emplace_back(line, std::string(std::min<size_t>(column, 200), ' '));
    }
    start = at;
  }
  parts.back().second += text.substr(start);
  return parts;
}

void addParts(Case whole, std::vector<Case> &cases,
              std::set<std::string> &ignored) {
  std::optional<std::string> marker;
  for (Flags &stage : whole.earlierStages)
    if (TestFlags earlier = takeTestFlags(stage, ignored); !marker)
      marker = earlier.splitMarker;
  TestFlags last = takeTestFlags(whole.flags, ignored);
  if (whole.earlierStages.empty())
    marker = last.splitMarker;

  bool isSplit = marker && !whole.isBytecode();
  std::string text = std::exchange(whole.text, {});
  auto parts = isSplit ? split(text, marker->empty() ? "// -----" : *marker)
                       : std::vector{std::pair(1U, std::move(text))};
  unsigned count = 0;
  for (auto &[firstLine, part] : parts) {
    Case &added = cases.emplace_back(whole);
    added.part = parts.size() == 1 ? 0 : ++count;
    // With `only-expected`, the test puts up with any other error. A verifier
    // may fail with only a warning.
    added.conditions.expectsErrors |=
        last.verifyDiagnostics &&
        (last.verifyDiagnostics == "only-expected" ||
         StringRef(part).contains("expected-error") ||
         StringRef(part).contains("expected-warning"));
    added.firstLine = firstLine;
    added.linesToPad = firstLine - 1;
    added.text = std::move(part);
  }
}

} // namespace plumb
