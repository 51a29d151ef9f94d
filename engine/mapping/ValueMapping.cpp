#include "engine/mapping/ValueMapping.h"

namespace plumb::engine {

/// How far a search for an earlier stage goes. Finding one only saves a cast,
/// and a bound keeps long chains linear.
static constexpr unsigned maxStages = 16;

void ValueMapping::resetShortcuts(LinkId id) {
  Link &link = links[id];
  if (link.count != 1)
    return;
  link.pathEnd = id;
  link.runEnd = link.single.getType() == link.from.getType() ? id : noLink;
}

uint32_t ValueMapping::intern(Origin origin) {
  auto [entry, isNew] = indexOfOrigin.try_emplace(
      {origin.pattern, origin.converter}, origins.size());
  if (isNew)
    origins.push_back(origin);
  return entry->second;
}

LinkId ValueMapping::add(Value from, ValueRange to, LinkKind kind,
                         Origin origin) {
  LinkId id = links.size();
  LinkId first = find(from);
  uint32_t by = intern(origin);
  Link &link = links.emplace_back();
  link.from = from;
  link.kind = kind;
  link.origin = by;
  link.shadowed = first != noLink;
  link.count = to.size();
  if (to.size() == 1) {
    link.single = to.front();
  } else {
    link.poolStart = pool.size();
    llvm::append_range(pool, to);
  }
  resetShortcuts(id);

  if (first == noLink)
    linkOf.exchange(from, id);
  else if (link.count != 0)
    links[first].replacedAgain = true;
  typeChanges += link.changesType();
  return id;
}

void ValueMapping::truncate(LinkId count) {
  if (count == links.size())
    return;
  // Only a shortcut made after a link can lead over it.
  for (; !shortcuts.empty() && shortcuts.back().second > count;
       shortcuts.pop_back())
    resetShortcuts(shortcuts.back().first);
  for (; links.size() > count; links.pop_back()) {
    const Link &link = links.back();
    typeChanges -= link.changesType();
    if (link.count != 1)
      pool.resize(link.poolStart);
    if (!link.shadowed)
      linkOf.erase(link.from);
    else if (link.count != 0)
      links[find(link.from)].replacedAgain = false;
  }
}

ArrayRef<Value> ValueMapping::replacements(LinkId id) const {
  const Link &link = links[id];
  if (link.count == 1)
    return link.single;
  return ArrayRef<Value>(pool).slice(link.poolStart, link.count);
}

std::pair<Value, LinkId> ValueMapping::follow(Value value, LinkId first,
                                              LinkId Link::*shortcut) {
  LinkId last = noLink, next = first;
  unsigned hops = 0;
  for (; next != noLink && links[next].*shortcut != noLink; ++hops) {
    last = links[next].*shortcut;
    value = links[last].single;
    next = after(last);
  }
  // Short chains, which are nearly all, are not worth the writes.
  for (LinkId id = first; hops > 2 && links[id].*shortcut != last;) {
    shortcuts.emplace_back(id, size());
    id = after(std::exchange(links[id].*shortcut, last));
  }
  return {value, next};
}

void ValueMapping::appendLeaves(Value value, SmallVectorImpl<Value> &leaves) {
  SmallVector<Value, 8> pending;
  while (true) {
    auto [last, id] = follow(value, find(value), &Link::pathEnd);
    if (id == noLink || links[id].count == 0)
      leaves.push_back(last);
    else
      llvm::append_range(pending, llvm::reverse(replacements(id)));
    if (pending.empty())
      return;
    value = pending.pop_back_val();
  }
}

void ValueMapping::appendLeaves(ValueRange values,
                                SmallVectorImpl<Value> &leaves) {
  for (Value value : values)
    appendLeaves(value, leaves);
}

bool ValueMapping::advance(SmallVectorImpl<Value> &stage) const {
  SmallVector<Value> next;
  bool moved = false;
  for (Value value : stage) {
    LinkId id = find(value);
    if (id == noLink || links[id].count == 0) {
      next.push_back(value);
      continue;
    }
    llvm::append_range(next, replacements(id));
    moved = true;
  }
  stage = std::move(next);
  return moved;
}

bool ValueMapping::appendLastStageWithTypes(ValueRange values, TypeRange types,
                                            SmallVectorImpl<Value> &stage) {
  SmallVector<Value> current(values), match;
  unsigned stages = 0;
  do {
    for (Value &value : current)
      value = endOfRun(value);
    if (haveTypes(current, types))
      match = current;
  } while (++stages < maxStages && advance(current));
  stage.append(match);
  return !match.empty();
}

void ValueMapping::appendLastStageIf(Value value,
                                     function_ref<bool(ValueRange)> accept,
                                     SmallVectorImpl<Value> &stage) const {
  SmallVector<Value> current{value}, match{value};
  while (advance(current))
    if (accept(current))
      match = current;
  stage.append(match);
}

bool ValueMapping::wouldCloseCycle(Value from, ValueRange to) {
  return llvm::any_of(to, [&](Value value) {
    // Most replacements are new.
    if (find(value) == noLink)
      return value == from;
    SmallVector<Value, 4> leaves;
    appendLeaves(value, leaves);
    return llvm::is_contained(leaves, from);
  });
}

} // namespace plumb::engine
