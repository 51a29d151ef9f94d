#include "generators/shrink/Spelling.h"

#include "llvm/ADT/StringExtras.h"

namespace plumb::shrink {

SmallVector<StringRef> parametersIn(StringRef text) {
  SmallVector<StringRef> parameters;
  int depth = 0;
  bool isQuoted = false;
  for (size_t start = 0, at = 0; at < text.size(); ++at) {
    char letter = text[at];
    isQuoted ^= letter == '"';
    if (isQuoted || text.take_front(at + 1).ends_with("->"))
      continue;
    depth -= StringRef(">)]}").contains(letter);
    if (depth == 1 ? letter == ',' : depth == 0 && letter == '>' && at > start)
      parameters.push_back(text.slice(std::exchange(start, at + 1), at).trim());
    if (StringRef("<([{").contains(letter) && depth++ == 0)
      start = at + 1;
  }
  return parameters;
}

SmallVector<StringRef> sizesIn(StringRef type) {
  SmallVector<StringRef> sizes;
  for (StringRef rest = type; !rest.empty();) {
    StringRef gap = rest.take_until(llvm::isDigit),
              digits = rest.drop_front(gap.size()).take_while(llvm::isDigit);
    rest = rest.drop_front(gap.size() + digits.size());
    StringRef name = gap.substr(gap.find_last_of(" <([{,:=?]*") + 1);
    // The x of a shape begins no name.
    name.consume_front("x");
    if (!digits.empty() && llvm::is_contained({"", "i", "si", "ui"}, name))
      sizes.push_back(digits);
  }
  return sizes;
}

SmallVector<StringRef> numbersIn(StringRef attribute) {
  SmallVector<StringRef> numbers;
  auto isInWord = [](char letter) {
    return llvm::isAlnum(letter) || StringRef("_.+-").contains(letter);
  };
  for (StringRef rest = attribute;
       !(rest = rest.drop_until(isInWord)).empty();) {
    StringRef word = rest.take_while(isInWord), digits = word.ltrim('-');
    if (!digits.empty() && llvm::isDigit(digits.front()) && !word.contains('x'))
      numbers.push_back(word);
    rest = rest.drop_front(word.size());
  }
  return numbers;
}

} // namespace plumb::shrink
