#include "fuzz/supervisor/cases/Features.h"

#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Host.h"

namespace plumb {

namespace {
class Evaluator {
public:
  Evaluator(StringRef text, ArrayRef<std::string> given)
      : rest(text), features(given) {
    features.insert(features.end(), {"true", "shell", "system-linux"});
    if (llvm::none_of(given, [](StringRef feature) {
          return feature.starts_with("target=");
        }))
      features.push_back("target=" + llvm::sys::getProcessTriple());
  }

  std::optional<bool> run() {
    bool value = readOr();
    return isValid && rest.trim().empty() ? std::optional(value) : std::nullopt;
  }

private:
  bool consume(StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }

  bool readOr() {
    bool value = readAnd();
    while (consume("||"))
      value |= readAnd();
    return value;
  }

  bool readAnd() {
    bool value = readNot();
    while (consume("&&"))
      value &= readNot();
    return value;
  }

  bool readNot() {
    constexpr unsigned mostTerms = 1000;
    if (++terms > mostTerms)
      return isValid = false;
    if (consume("!"))
      return !readNot();
    if (!consume("("))
      return readFeature();
    bool value = readOr();
    isValid &= consume(")");
    return value;
  }

  /// A feature's name may have regular expressions in `{{ }}`.
  bool readFeature() {
    std::string pattern;
    for (;;) {
      StringRef word = rest.take_while([](char letter) {
        return llvm::isAlnum(letter) || StringRef("-+=._").contains(letter);
      });
      pattern += llvm::Regex::escape(word);
      rest = rest.drop_front(word.size());
      if (!rest.contains("}}") || !rest.consume_front("{{"))
        break;
      pattern += ("(" + rest.split("}}").first + ")").str();
      rest = rest.split("}}").second;
    }
    llvm::Regex name("^" + pattern + "$");
    isValid &= !pattern.empty() && name.isValid();
    return llvm::any_of(features,
                        [&](StringRef feature) { return name.match(feature); });
  }

  StringRef rest;
  std::vector<std::string> features;
  unsigned terms = 0;
  bool isValid = true;
};
} // namespace

std::optional<bool> evaluate(StringRef expression,
                             ArrayRef<std::string> features) {
  return Evaluator(expression, features).run();
}

std::optional<std::string> resolveConditions(StringRef given,
                                             ArrayRef<std::string> features) {
  std::string line = given.str();
  // The last has no other inside it.
  for (size_t at = 0; (at = line.rfind("%if ")) != std::string::npos;) {
    auto [condition, rest] = StringRef(line).substr(at + 4).split("%{");
    std::optional<bool> holds = evaluate(condition, features);
    if (!holds || !rest.contains("%}"))
      return std::nullopt;
    StringRef then, otherwise;
    std::tie(then, rest) = rest.split("%}");
    if (StringRef next = rest.ltrim(); next.consume_front("%else")) {
      next = next.ltrim();
      if (!next.consume_front("%{") || !next.contains("%}"))
        return std::nullopt;
      std::tie(otherwise, rest) = next.split("%}");
    }
    line = (StringRef(line).take_front(at) + (*holds ? then : otherwise) + rest)
               .str();
  }
  return line;
}

} // namespace plumb
