#include "engine/legalize/PatternTable.h"

#include "llvm/ADT/MapVector.h"

namespace plumb::engine {
using Action = ConversionTarget::LegalizationAction;

PatternTable::Entry &PatternTable::lookup(OperationName name) {
  Entry *&entry = entryOf[name];
  if (!entry)
    entry = &entries.emplace_back(Entry{target.getOpAction(name), {}});
  return *entry;
}

SmallVector<const RewritePattern *>
PatternTable::sortByRank(SmallVector<const RewritePattern *> patterns) {
  llvm::erase_if(patterns, [](const Pattern *pattern) {
    return pattern->getBenefit().isImpossibleToMatch();
  });
  // Ranking looks at the whole set, which costs more than a small conversion.
  if (patterns.size() == 1 && patterns.front()->getGeneratedOps().empty())
    return patterns;
  if (llvm::none_of(patterns, [&](const Pattern *pattern) {
        return rank(*pattern) != 0;
      }))
    return {};
  // Beside one that can succeed, stock tries even those that cannot, and first.
  auto priority = [&](const Pattern *pattern) {
    unsigned position = rank(*pattern);
    return position == 0 ? UINT_MAX : position;
  };
  llvm::stable_sort(patterns, [&](const Pattern *lhs, const Pattern *rhs) {
    return priority(lhs) > priority(rhs);
  });
  return patterns;
}

ArrayRef<const RewritePattern *> PatternTable::patternsFor(OperationName name,
                                                           Entry &entry) {
  if (entry.patterns)
    return *entry.patterns;
  SmallVector<const RewritePattern *> own, any;
  const auto &byName = set.getOpSpecificNativePatterns();
  if (auto found = byName.find(name); found != byName.end())
    llvm::append_range(own, found->second);
  llvm::append_range(
      any, llvm::make_pointer_range(set.getMatchAnyOpNativePatterns()));
  own = sortByRank(std::move(own));
  any = sortByRank(std::move(any));

  // The two lists are interleaved by the benefit of their next patterns.
  auto &merged = entry.patterns.emplace();
  ArrayRef<const RewritePattern *> rest = any;
  for (const RewritePattern *pattern : own) {
    while (!rest.empty() && pattern->getBenefit() < rest.front()->getBenefit())
      merged.push_back(rest.consume_front());
    merged.push_back(pattern);
  }
  llvm::append_range(merged, rest);
  return merged;
}

unsigned PatternTable::rank(const Pattern &pattern) {
  if (!anyRootless)
    rankRootless();
  if (std::optional<OperationName> root = pattern.getRootKind())
    rankRooted(*root);
  return ranks.lookup(&pattern);
}

void PatternTable::forEachPattern(
    function_ref<void(const Pattern &)> visit) const {
  for (const auto &[name, patterns] : set.getOpSpecificNativePatterns())
    llvm::for_each(llvm::make_pointee_range(patterns), visit);
  llvm::for_each(set.getMatchAnyOpNativePatterns(), visit);
  llvm::for_each(llvm::make_pointee_range(pdlPatterns), visit);
}

PatternTable::PatternList PatternTable::rootedAt(OperationName name) const {
  PatternList patterns;
  const auto &byName = set.getOpSpecificNativePatterns();
  if (auto found = byName.find(name); found != byName.end())
    llvm::append_range(patterns, found->second);
  llvm::append_range(patterns, pdlPatterns);
  llvm::erase_if(patterns, [&](const Pattern *pattern) {
    return pattern->getRootKind() != name;
  });
  return patterns;
}

namespace {
/// Smaller goes first.
struct Cost {
  unsigned depth;
  int negatedBenefit;
  Cost(unsigned depth, const Pattern &pattern)
      : depth(depth), negatedBenefit(pattern.getBenefit().isImpossibleToMatch()
                                         ? 1
                                         : -pattern.getBenefit().getBenefit()) {
  }
  auto operator<=>(const Cost &) const = default;
};
} // namespace

void PatternTable::rankRootless() {
  // A pattern for an interface or a trait counts once for each op that has it.
  llvm::MapVector<const Pattern *, unsigned> weights;
  forEachPattern([&](const Pattern &pattern) {
    if (!pattern.getRootKind())
      ++weights[&pattern];
  });
  anyRootless = !weights.empty();

  SmallVector<std::pair<Cost, const Pattern *>> sorted;
  unsigned remaining = 0;
  for (auto [pattern, weight] : weights) {
    sorted.emplace_back(Cost(depthOf(*pattern), *pattern), pattern);
    remaining += weight;
  }
  llvm::stable_sort(sorted, llvm::less_first());

  // Patterns that match by a trait or an interface came out of a hash table. To
  // keep its order out of the result, the ones of equal cost share a rank.
  unsigned sharedRank = 0;
  for (auto [index, item] : llvm::enumerate(sorted)) {
    auto [cost, pattern] = item;
    if (index == 0 || cost != sorted[index - 1].first)
      sharedRank = remaining;
    bool byKind = pattern->getRootInterfaceID() || pattern->getRootTraitID();
    ranks[pattern] = byKind ? sharedRank : remaining;
    remaining -= weights[pattern];
  }
}

unsigned PatternTable::rankRooted(OperationName name) {
  if (auto [known, isNew] = depths.try_emplace(name); !isNew)
    return known->second.value_or(0);

  SmallVector<std::pair<Cost, const Pattern *>> sorted;
  if (target.getOpAction(name) != Action::Legal)
    for (const Pattern *pattern : rootedAt(name))
      if (canSucceed(*pattern))
        sorted.emplace_back(Cost(depthOf(*pattern), *pattern), pattern);
  if (!*anyRootless)
    std::ranges::reverse(sorted);
  llvm::stable_sort(sorted, llvm::less_first());
  for (auto [index, item] : llvm::enumerate(sorted))
    ranks[item.second] = sorted.size() - index;

  unsigned depth = sorted.empty() ? 0 : sorted.front().first.depth;
  depths[name] = depth;
  return depth;
}

unsigned PatternTable::depthOf(const Pattern &pattern) {
  unsigned deepest = 0;
  for (OperationName generated : pattern.getGeneratedOps())
    deepest = std::max(deepest, rankRooted(generated));
  return deepest + 1;
}

bool PatternTable::canSucceed(const Pattern &pattern) {
  // A rootless pattern might legalize anything.
  return *anyRootless ||
         llvm::all_of(pattern.getGeneratedOps(),
                      [&](OperationName name) { return canBecomeLegal(name); });
}

bool PatternTable::canBecomeLegal(OperationName name) {
  if (target.getOpAction(name).value_or(Action::Illegal) != Action::Illegal)
    return true;
  if (!legalizable) {
    legalizable.emplace();
    size_t before = 0;
    do {
      before = legalizable->size();
      forEachPattern([&](const Pattern &pattern) {
        if (canSucceed(pattern))
          legalizable->insert(*pattern.getRootKind());
      });
    } while (legalizable->size() != before);
  }
  return legalizable->contains(name);
}

} // namespace plumb::engine
