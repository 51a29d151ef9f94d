// The libFuzzer target for our parsers. Each gets every input, and what one
// accepts must survive being written and read again.
#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/cases/Shell.h"
#include "fuzz/supervisor/faults/KnownList.h"
#include "fuzz/supervisor/history/History.h"
#include "fuzz/supervisor/tool/ActionLog.h"
#include "llvm/ADT/StringExtras.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace plumb;
using llvm::StringRef;

static void expect(bool holds, const char *claim) {
  if (holds)
    return;
  llvm::errs() << "it is not so that " << claim << '\n';
  std::abort();
}

static void parseCases(const std::string &text) {
  // No file can be under this, so %S leads nowhere.
  const std::string name = "/dev/null/case.mlir";
  for (Case &testCase : loadText(name, text, {"mlir-opt"}).cases) {
    for (const Flags &shorter : shorterFlags(testCase.flags))
      expect(shorter != testCase.flags, "shorter flags are other flags");
    if (testCase.isBytecode())
      continue;
    LoadedCases again = loadText(name, printCase(testCase), {"mlir-opt"});
    expect(again.cases.size() == 1 && again.cases[0].flags == testCase.flags,
           "a printed case loads with the same flags");
  }
}

static void parseCommands(StringRef line) {
  for (const ShellCommand &command :
       llvm::expectedToOptional(parseShell(line))
           .value_or(std::vector<ShellCommand>())) {
    if (command.words.empty())
      continue;
    auto again =
        llvm::expectedToOptional(parseShell(joinQuoted(command.words)));
    expect(again && again->size() == 1 && again->front().words == command.words,
           "quoted words split as they were");
  }
}

static void parseToolOutput(StringRef text) {
  ActionLog log;
  for (StringRef line : llvm::split(text, '\n'))
    log.read(line);
  log.atDeath();
  log.atLine(1);
  expect(!StringRef(printable(text)).contains('\x1b'),
         "no escape gets through");
  readErrors(text, "case.mlir");
}

static void parseStoredJson(StringRef text) {
  static const int fd = memfd_create("input", 0);
  std::string path = "/proc/self/fd/" + llvm::itostr(fd);
  expect(ftruncate(fd, 0) == 0 && pwrite(fd, text.data(), text.size(), 0) >= 0,
         "the input can be written");
  llvm::consumeError(KnownList::read(path).takeError());
  llvm::consumeError(History::read(path).takeError());
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  StringRef text = llvm::toStringRef({data, size});
  parseCases(text.str());
  parseCommands(text);
  parseToolOutput(text);
  parseStoredJson(text);
  scn::PlanStep::parse(text);
  return 0;
}
