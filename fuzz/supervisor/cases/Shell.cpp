#include "fuzz/supervisor/cases/Shell.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace plumb {

static Expected<std::string> consumeWord(StringRef &rest) {
  std::string word;
  char quote = 0;
  for (; !rest.empty(); rest = rest.substr(1)) {
    char letter = rest.front();
    if (!quote && StringRef(" \t|&;<>").contains(letter))
      break;
    if (quote != '\'' && (letter == '`' || rest.starts_with("$(")))
      return createStringError("it needs a shell to run a command");
    if (quote ? letter == quote : letter == '\'' || letter == '"') {
      quote = quote ? '\0' : letter;
      continue;
    }
    if (letter == '\\' && rest.size() > 1 && quote != '\'' &&
        (!quote || StringRef("\"\\$`").contains(rest[1])))
      rest = rest.substr(1);
    word += rest.front();
  }
  if (quote)
    return createStringError("a quote is not closed");
  return word;
}

Expected<std::vector<ShellCommand>> parseShell(StringRef line) {
  std::vector<ShellCommand> commands(1);
  auto consumeAny = [&](std::initializer_list<StringRef> operators) {
    return llvm::any_of(
        operators, [&](StringRef text) { return line.consume_front(text); });
  };
  for (std::string ignored; !(line = line.ltrim()).empty();) {
    std::string *target = nullptr;
    if (consumeAny({"2>&1", "1>&2", ">&2"}))
      continue;
    commands.back().appends |= line.starts_with(">>");
    if (consumeAny({"2>>", "2>"})) {
      target = &ignored;
    } else if (consumeAny({"&>", ">&", ">>", "1>", ">"})) {
      target = &commands.back().output;
    } else if (consumeAny({"<"})) {
      target = &commands.back().input;
    } else if (consumeAny({"&&", "||", ";", "&"})) {
      commands.emplace_back();
      continue;
    } else if (consumeAny({"|&", "|"})) {
      commands.emplace_back().isPiped = true;
      continue;
    }
    line = line.ltrim();
    Expected<std::string> word = consumeWord(line);
    if (!word)
      return word.takeError();
    (target ? *target : commands.back().words.emplace_back()) = *word;
  }
  llvm::erase_if(commands, [](const ShellCommand &command) {
    return command.words.empty();
  });
  return commands;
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

std::string joinQuoted(ArrayRef<std::string> words) {
  return llvm::join(llvm::map_to_vector(words, quote), " ");
}

} // namespace plumb
