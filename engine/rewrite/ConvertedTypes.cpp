#include "engine/rewrite/ConvertedTypes.h"

namespace plumb::engine {
namespace {

/// The header keeps both private. An explicit instantiation may name them.
size_t countRules(const TypeConverter &converter);
bool looksAtValues(const TypeConverter &converter);

template <auto Rules, auto LastContextAware>
struct RuleReader {
  friend size_t countRules(const TypeConverter &converter) {
    return (converter.*Rules).size();
  }
  friend bool looksAtValues(const TypeConverter &converter) {
    return converter.*LastContextAware >= 0;
  }
};
template struct RuleReader<&TypeConverter::conversions,
                           &TypeConverter::contextAwareTypeConversionsIndex>;

} // namespace

Type ConvertedTypes::lookup(const TypeConverter &converter, Value value) {
  const Entry &entry = entryFor(value.getType());
  bool holds = entry.from == value.getType() && entry.converter == &converter &&
               entry.ruleCount == countRules(converter);
  return holds ? entry.to : Type();
}

LogicalResult ConvertedTypes::convert(const TypeConverter &converter,
                                      Value value,
                                      SmallVectorImpl<Type> &types) {
  if (failed(converter.convertType(value, types)))
    return failure();
  if (types.size() == 1 && !looksAtValues(converter))
    entryFor(value.getType()) = {&converter, countRules(converter),
                                 value.getType(), types.front()};
  return success();
}

} // namespace plumb::engine
