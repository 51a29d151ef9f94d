#include "engine/mapping/ValueMapping.h"

namespace plumb::engine {

/// How far a search for an earlier stage goes. Finding one only saves a cast,
/// and a bound keeps long chains linear.
static constexpr unsigned maxStages = 16;

void ValueMapping::resetShortcuts(Link &link) {
  link.pathEnd = link.single;
  bool keepsType = link.single && link.single.getType() == link.from.getType();
  link.runEnd = keepsType ? link.single : Value();
}

LinkId ValueMapping::add(Value from, ValueRange to, LinkKind kind,
                         Origin origin) {
  LinkId id = links.size();
  Link link(from, origin, kind);
  link.count = to.size();
  link.poolStart = pool.size();
  link.shortcutsAtCreation = shortcuts.size();
  if (to.size() == 1)
    link.single = to.front();
  else
    llvm::append_range(pool, to);
  resetShortcuts(link);
  LinkId first = find(from);
  link.shadowed = first != noLink;
  if (!link.shadowed)
    linkOf.exchange(from, id);
  else if (link.count != 0)
    links[first].replacedAgain = true;
  typeChanges += link.changesType();
  links.push_back(link);
  return id;
}

void ValueMapping::truncate(LinkId count) {
  if (count == links.size())
    return;
  // Only a shortcut made after a link can lead over it.
  for (size_t kept = links[count].shortcutsAtCreation; shortcuts.size() > kept;
       shortcuts.pop_back())
    resetShortcuts(links[shortcuts.back()]);
  pool.resize(links[count].poolStart);
  for (; links.size() > count; links.pop_back()) {
    const Link &link = links.back();
    typeChanges -= link.changesType();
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
  return ArrayRef(pool).slice(link.poolStart, link.count);
}

Value ValueMapping::follow(Value value, Value Link::*shortcut) {
  Value end = value;
  unsigned hops = 0;
  for (LinkId id = find(end); id != noLink && links[id].*shortcut;
       id = find(end), ++hops)
    end = links[id].*shortcut;
  // Short chains, which are nearly all, are not worth the writes.
  while (hops > 2 && value != end) {
    LinkId id = find(value);
    value = std::exchange(links[id].*shortcut, end);
    shortcuts.push_back(id);
  }
  return end;
}

void ValueMapping::appendLeaves(Value value, SmallVectorImpl<Value> &leaves) {
  SmallVector<Value, 8> pending;
  while (true) {
    value = follow(value, &Link::pathEnd);
    LinkId id = pool.empty() ? noLink : find(value);
    if (id == noLink || links[id].count == 0)
      leaves.push_back(value);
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
  for (unsigned stages = 0; stages < maxStages && advance(current); ++stages)
    if (accept(current))
      match = current;
  stage.append(match);
}

bool ValueMapping::wouldCloseCycle(Value from, ValueRange to) {
  SmallVector<Value, 4> leaves;
  appendLeaves(to, leaves);
  return llvm::is_contained(leaves, from);
}

} // namespace plumb::engine
