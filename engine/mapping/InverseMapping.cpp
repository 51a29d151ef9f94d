#include "engine/mapping/InverseMapping.h"

namespace plumb::engine {

void InverseMapping::update() {
  for (LinkId id = older.size(); id < mapping.size(); ++id) {
    if (mapping[id].changesType()) {
      older.push_back(noLink);
      continue;
    }
    Value target = mapping.replacements(id).front();
    older.push_back(newestInto.exchange(target, id));
  }
}

void InverseMapping::truncate(LinkId count) {
  for (; older.size() > count; older.pop_back()) {
    LinkId id = older.size() - 1;
    if (!mapping[id].changesType())
      newestInto.exchange(mapping.replacements(id).front(), older.back());
  }
}

bool InverseMapping::anyLinkInto(Value value,
                                 function_ref<bool(LinkId)> test) const {
  SmallVector<Value> pending{value};
  while (!pending.empty()) {
    for (LinkId id = newestInto.lookup(pending.pop_back_val()); id != noLink;
         id = older[id]) {
      if (test(id))
        return true;
      if (!mapping[id].shadowed)
        pending.push_back(mapping[id].from);
    }
  }
  return false;
}

} // namespace plumb::engine
