// What converters have made of types, for the time of one conversion.
//
// Each operand of each op asks. A converter's own cache is shared between
// threads, and so takes a lock and several calls.

#pragma once

#include "engine/support/Support.h"

#include <array>

namespace plumb::engine {

class ConvertedTypes {
public:
  /// The one type that `value` converts to, or null if `convert` must tell.
  Type lookup(const TypeConverter &converter, Value value);
  LogicalResult convert(const TypeConverter &converter, Value value,
                        SmallVectorImpl<Type> &types);

private:
  struct Entry {
    const TypeConverter *converter = nullptr;
    /// A new rule may change any answer.
    size_t ruleCount = 0;
    Type from, to;
  };

  Entry &entryFor(Type type) {
    return entries[llvm::DenseMapInfo<Type>::getHashValue(type) %
                   entries.size()];
  }

  std::array<Entry, 32> entries;
};

} // namespace plumb::engine
