// The value mapping read backwards: what did this value replace?
#pragma once

#include "engine/mapping/ValueMapping.h"

namespace plumb::engine {

/// Holds only the links that keep the type. The users of any other link need a
/// cast of their own, so they never wait on a later one.
class InverseMapping {
public:
  explicit InverseMapping(const ValueMapping &mapping) : mapping(mapping) {}

  /// Takes in the links that were added since the last call.
  void update();
  /// Forgets all but the first `count` links. Call it before the mapping does.
  void truncate(LinkId count);
  /// Whether `test` holds for any link whose chain leads to `value`.
  bool anyLinkInto(Value value, function_ref<bool(LinkId)> test) const;

private:
  const ValueMapping &mapping;
  /// The links into one value form a list, newest first.
  AddressTable<Value> newestInto;
  std::vector<LinkId> older;
};

} // namespace plumb::engine
