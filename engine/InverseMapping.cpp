#include "engine/InverseMapping.h"

namespace plumb::engine {

void InverseMapping::update() {
  for (LinkId id = older.size(); id < mapping.size(); ++id) {
    if (mapping[id].changesType()) {
      older.push_back(noLink);
      continue;
    }
    Value target = mapping.replacements(id).front();
    LinkId &newest = newestInto.try_emplace(target, noLink).first->second;
    older.push_back(std::exchange(newest, id));
  }
}

void InverseMapping::truncate(LinkId count) {
  for (; older.size() > count; older.pop_back()) {
    LinkId id = older.size() - 1;
    if (!mapping[id].changesType())
      newestInto[mapping.replacements(id).front()] = older.back();
  }
}

bool InverseMapping::anyLinkInto(Value value,
                                 function_ref<bool(LinkId)> test) const {
  SmallVector<Value> pending{value};
  while (!pending.empty()) {
    for (LinkId id = newestInto.lookup_or(pending.pop_back_val(), noLink);
         id != noLink; id = older[id]) {
      if (test(id))
        return true;
      if (!mapping[id].shadowed)
        pending.push_back(mapping[id].from);
    }
  }
  return false;
}

} // namespace plumb::engine
