#include "fuzz/supervisor/sources/TemplatePool.h"

namespace plumb {

void TemplatePool::add(OpTemplate added) {
  constexpr size_t mostOfOneKind = 24;
  Examples &known =
      added.constantOf.empty() ? ops[added.op] : constants[added.constantOf];
  if (llvm::is_contained(known.texts, added.text))
    return;
  if (uint64_t place = random() % ++known.seen;
      known.texts.size() < mostOfOneKind)
    known.texts.push_back(std::move(added.text));
  else if (place < mostOfOneKind)
    known.texts[place] = std::move(added.text);
}

TemplatePool::Kinds::iterator TemplatePool::pickKind(const Interest &interest,
                                                     StringRef prefix) {
  // The passes may have patterns for ops that their own tests lack.
  auto picked =
      std::next(ops.begin(), static_cast<ptrdiff_t>(random() % ops.size()));
  if (random() % 8 == 0)
    return picked;
  uint64_t total = 0;
  for (const auto &[name, weight] : interest)
    if (auto kind = ops.find(name);
        kind != ops.end() && StringRef(name).starts_with(prefix)) {
      total += weight;
      picked = random() % total < weight ? kind : picked;
    }
  return picked;
}

std::vector<std::string> TemplatePool::pick(const Interest &interest) {
  std::vector<std::string> texts;
  auto take = [&](const Examples &examples) {
    texts.push_back(examples.texts[random() % examples.texts.size()]);
  };
  // With few kinds, each pair and triple of them is likely to meet.
  StringRef dialect;
  for (uint64_t left = ops.empty() ? 0 : 1 + (random() % 4); left > 0; --left) {
    auto kind = pickKind(interest, random() % 2 ? dialect : "");
    if (texts.empty())
      dialect = StringRef(kind->first).take_front(kind->first.find('.') + 1);
    take(kind->second);
  }
  std::string all = llvm::join(texts, "");
  for (const auto &[type, examples] : constants)
    if (StringRef(all).contains(" " + type) ||
        StringRef(all).contains("(" + type))
      take(examples);
  return texts;
}

} // namespace plumb
