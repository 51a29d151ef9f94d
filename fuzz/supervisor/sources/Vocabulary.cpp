#include "fuzz/supervisor/sources/Vocabulary.h"

#include "fuzz/protocol/Triggers.h"

#include <set>

namespace plumb {

static bool isBuiltinType(StringRef word) {
  for (StringRef start : {"i", "si", "ui", "f", "bf", "tf"})
    if (StringRef rest = word; rest.consume_front(start) && !rest.empty() &&
                               llvm::isDigit(rest.front()))
      return true;
  return llvm::is_contained(
      {"complex", "index", "memref", "none", "tensor", "tuple", "vector"},
      word);
}

bool canBeAvoided(StringRef name) {
  return name.contains('.') || isBuiltinType(name) ||
         llvm::any_of(trigger::all,
                      [&](const Trigger &known) { return known.name == name; });
}

/// Kinds are told by the text, since no one tool need read all the seeds, and
/// the worst of them kill it.
static void forEachKind(StringRef text, function_ref<void(StringRef)> visit) {
  auto isInWord = [](char letter) {
    return llvm::isAlnum(letter) || StringRef("_.$").contains(letter);
  };
  while (!text.empty()) {
    if (text.starts_with("//")) {
      text = text.split('\n').second;
      continue;
    }
    bool isName = StringRef("%@^#").contains(text.front());
    StringRef word = text.drop_front(isName).take_while(isInWord);
    text = text.drop_front(std::max<size_t>(isName + word.size(), 1));
    // A shape stands right before its element, as in 4x?xf32.
    if (StringRef element = word.ltrim("0123456789x");
        word.drop_back(element.size()).ends_with("x") && isBuiltinType(element))
      word = element;
    if (word == "unrealized_conversion_cast")
      word = "builtin.unrealized_conversion_cast";
    bool isOfDialect = word.contains('.') && llvm::isAlpha(word.front()) &&
                       word != "builtin.module";
    if (!isName && (isOfDialect || isBuiltinType(word)))
      visit(word);
  }
}

void Vocabulary::add(StringRef text) {
  forEachKind(text, [&](StringRef word) { words.insert(word); });
}

std::vector<std::string> Vocabulary::foreignIn(StringRef text) const {
  std::set<StringRef> foreign;
  forEachKind(text, [&](StringRef word) {
    if (!words.contains(word))
      foreign.insert(word);
  });
  return {foreign.begin(), foreign.end()};
}

std::vector<std::string> Vocabulary::builtinTypes() const {
  std::vector<std::string> types;
  for (StringRef word : words.keys())
    if (isBuiltinType(word))
      types.push_back(word.str());
  return types;
}

} // namespace plumb
