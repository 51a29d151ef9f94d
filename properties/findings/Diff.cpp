#include "properties/findings/Diff.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace plumb {
using llvm::StringRef;

static std::string withoutNumbering(StringRef line) {
  std::string kept;
  bool isInName = false;
  for (char letter : line.trim()) {
    if (!isInName || !llvm::isDigit(letter))
      kept += letter;
    isInName =
        letter == '%' || letter == '^' || (isInName && llvm::isAlnum(letter));
  }
  return kept;
}

static std::string compare(StringRef before, StringRef after,
                           llvm::function_ref<std::string(StringRef)> keyOf) {
  constexpr size_t mostLines = 6, mostColumns = 200;
  llvm::SmallVector<StringRef> old, now;
  before.rtrim().split(old, '\n');
  after.rtrim().split(now, '\n');
  llvm::ArrayRef<StringRef> gone = old, come = now;
  while (!gone.empty() && !come.empty() && keyOf(gone[0]) == keyOf(come[0])) {
    gone = gone.drop_front();
    come = come.drop_front();
  }
  while (!gone.empty() && !come.empty() &&
         keyOf(gone.back()) == keyOf(come.back())) {
    gone = gone.drop_back();
    come = come.drop_back();
  }
  std::string text;
  auto list = [&](StringRef sign, llvm::ArrayRef<StringRef> lines,
                  llvm::ArrayRef<StringRef> others) {
    llvm::StringMap<int> unmatched;
    for (StringRef line : others)
      ++unmatched[keyOf(line)];
    size_t count = 0;
    for (StringRef line : lines)
      if (--unmatched[keyOf(line)] < 0 && ++count <= mostLines)
        text += (sign + line.trim().take_front(mostColumns) +
                 (line.trim().size() > mostColumns ? "...\n" : "\n"))
                    .str();
    if (count > mostLines)
      text += (sign + "(" + llvm::Twine(count - mostLines) + " more)\n").str();
  };
  list("- ", gone, come);
  list("+ ", come, gone);
  // With nothing added or removed, the lines have only moved.
  if (text.empty()) {
    list("- ", gone, {});
    list("+ ", come, {});
  }
  return text;
}

std::string diffOf(StringRef before, StringRef after) {
  std::string text = compare(before, after, withoutNumbering);
  return text.empty() ? compare(before, after, std::mem_fn(&StringRef::str))
                      : text;
}

} // namespace plumb
