#include "fuzz/RunLine.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace plumb {
using llvm::StringRef;

/// Expands the substitutions of lit that make sense in a flag.
static std::optional<std::string> expand(StringRef word, StringRef folder) {
  std::string result;
  for (size_t at = word.find('%'); at != StringRef::npos; at = word.find('%')) {
    result += word.take_front(at);
    word = word.drop_front(at + 1);
    if (word.consume_front("%"))
      result += '%';
    else if (word.consume_front("S") || word.consume_front("p"))
      result += folder;
    else
      return std::nullopt;
  }
  return result + word.str();
}

static RunLine parseCommand(StringRef command, StringRef folder) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char *> tokens;
  llvm::cl::TokenizeGNUCommandLine(command, saver, tokens);
  llvm::ArrayRef<const char *> words = tokens;

  RunLine run;
  run.expectsFailure = !words.empty() && StringRef(words.front()) == "not";
  words = words.drop_front(run.expectsFailure);
  if (words.empty() || !StringRef(words.consume_front()).contains("opt")) {
    run.problem = "it does not start with an opt tool";
    return run;
  }
  bool readsFile = false;
  while (!words.empty()) {
    StringRef word = words.consume_front();
    if (word.starts_with("|") || word == "&&" || word == ";")
      break;
    if (word == "%s" || word == "<%s") {
      readsFile = true;
    } else if (word == "-o" || word == ">" || word == "2>") {
      words = words.drop_front(!words.empty());
    } else if (word == "<" || word.starts_with(">") || word.starts_with("2>") ||
               word.starts_with("-o=")) {
      continue;
    } else if (std::optional<std::string> flag = expand(word, folder)) {
      run.flags.push_back(*flag);
    } else {
      run.problem = "'" + word.str() + "' needs a substitution of lit's";
    }
  }
  if (!readsFile && run.problem.empty())
    run.problem = "it does not read %s";
  return run;
}

bool consumeRunPrefix(StringRef &line) {
  auto [comment, command] = line.split("RUN:");
  if (comment.trim() != "//" || comment.size() == line.size())
    return false;
  line = command.trim();
  return true;
}

std::vector<RunLine> parseRunLines(StringRef text, StringRef path) {
  StringRef folder = llvm::sys::path::parent_path(path);
  std::vector<RunLine> runs;
  std::string command;
  unsigned number = 0, first = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    if (!consumeRunPrefix(line))
      continue;
    if (command.empty())
      first = number;
    bool continues = line.consume_back("\\");
    command += line.str() + " ";
    if (continues)
      continue;
    runs.push_back(parseCommand(std::exchange(command, {}),
                                folder.empty() ? "." : folder));
    runs.back().line = first;
  }
  if (!command.empty())
    runs.push_back({first, {}, false, "it is continued, but nothing follows"});
  return runs;
}

static std::string quote(StringRef word) {
  if (!word.empty() && llvm::all_of(word, [](char letter) {
        return llvm::isAlnum(letter) ||
               StringRef("-_=.,/:+@%").contains(letter);
      }))
    return word.str();
  std::string quoted = "'";
  for (char letter : word)
    quoted += letter == '\'' || letter == '\\'
                  ? std::string("'\\") + letter + "'"
                  : std::string(1, letter);
  return quoted + "'";
}

std::string joinQuoted(llvm::ArrayRef<std::string> words) {
  return llvm::join(llvm::map_to_vector(words, quote), " ");
}

} // namespace plumb
