// Plain structs to and from bytes: the bytes of their fields, in order. The
// fields need not be listed anywhere, so none can be forgotten.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace plumb::wire {

template <typename T, template <typename...> class Template>
inline constexpr bool isA = false;
template <template <typename...> class Template, typename... Arguments>
inline constexpr bool isA<Template<Arguments...>, Template> = true;

/// It goes as its bytes. Padding would make equal values differ, so a struct
/// with any goes by its fields.
template <typename T>
inline constexpr bool isPlain =
    std::is_trivially_copyable_v<T> && !isA<T, std::optional> &&
    (!std::is_aggregate_v<T> || std::has_unique_object_representations_v<T> ||
     std::is_empty_v<T> || requires(T item) { item.size(); });

struct AnyField {
  template <typename T>
  operator T() const &;
};

/// The most initializers that the struct takes.
template <typename T, typename... Fields>
constexpr size_t countFields() {
  if constexpr (requires { T{Fields{}..., AnyField{}}; })
    return countFields<T, Fields..., AnyField>();
  else
    return sizeof...(Fields);
}

void forEachField(auto &item, auto visit) {
  constexpr size_t count = countFields<std::remove_cvref_t<decltype(item)>>();
  static_assert(count >= 1 && count <= 12, "split it, or add a line below");
  auto visitAll = [&](auto &...fields) { (visit(fields), ...); };
#define PLUMB_FIELDS(number, ...)                                              \
  if constexpr (count == (number)) {                                           \
    auto &[__VA_ARGS__] = item;                                                \
    visitAll(__VA_ARGS__);                                                     \
  }
  PLUMB_FIELDS(1, a)
  PLUMB_FIELDS(2, a, b)
  PLUMB_FIELDS(3, a, b, c)
  PLUMB_FIELDS(4, a, b, c, d)
  PLUMB_FIELDS(5, a, b, c, d, e)
  PLUMB_FIELDS(6, a, b, c, d, e, f)
  PLUMB_FIELDS(7, a, b, c, d, e, f, g)
  PLUMB_FIELDS(8, a, b, c, d, e, f, g, h)
  PLUMB_FIELDS(9, a, b, c, d, e, f, g, h, i)
  PLUMB_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  PLUMB_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  PLUMB_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
#undef PLUMB_FIELDS
}

template <typename T>
void write(const T &item, std::string &bytes) {
  auto put = [&](const auto &part) { write(part, bytes); };
  if constexpr (isPlain<T>) {
    bytes.append(reinterpret_cast<const char *>(&item), sizeof item);
  } else if constexpr (std::same_as<T, std::string>) {
    put(item.size());
    bytes += item;
  } else if constexpr (isA<T, std::vector> || isA<T, std::map>) {
    put(item.size());
    for (const auto &element : item)
      put(element);
  } else if constexpr (isA<T, std::pair>) {
    put(item.first);
    put(item.second);
  } else if constexpr (isA<T, std::optional>) {
    put(item.has_value());
    if (item)
      put(*item);
  } else if constexpr (isA<T, std::variant>) {
    put(item.index());
    std::visit(put, item);
  } else {
    forEachField(item, put);
  }
}

class Reader {
public:
  explicit Reader(llvm::StringRef bytes) : bytes(bytes) {}

  /// Whether the bytes have sufficed so far.
  bool isComplete() const { return complete; }

  template <typename T>
  void read(T &item) {
    if constexpr (isPlain<T>) {
      llvm::StringRef part = take(sizeof item);
      std::copy(part.begin(), part.end(), reinterpret_cast<char *>(&item));
    } else if constexpr (std::same_as<T, std::string>) {
      item = take(next<size_t>());
    } else if constexpr (isA<T, std::vector>) {
      for (auto left = next<size_t>(); left > 0 && complete; --left)
        read(item.emplace_back());
    } else if constexpr (isA<T, std::map>) {
      for (auto left = next<size_t>(); left > 0 && complete; --left)
        read(item[next<typename T::key_type>()]);
    } else if constexpr (isA<T, std::optional>) {
      if (next<bool>())
        read(item.emplace());
    } else if constexpr (isA<T, std::variant>) {
      readAlternative(item, next<size_t>());
    } else {
      forEachField(item, [&](auto &field) { read(field); });
    }
  }

private:
  template <typename T>
  T next() {
    T item{};
    read(item);
    return item;
  }
  template <typename... Alternatives>
  void readAlternative(std::variant<Alternatives...> &item, size_t index) {
    complete &= index < sizeof...(Alternatives);
    ((index-- == 0 ? read(item.template emplace<Alternatives>()) : void()),
     ...);
  }
  llvm::StringRef take(size_t size) {
    complete &= size <= bytes.size();
    llvm::StringRef taken = bytes.take_front(size);
    bytes = bytes.substr(size);
    return taken;
  }

  llvm::StringRef bytes;
  bool complete = true;
};

/// Appends the layout of the item's type.
template <typename T>
void describe(const T &item, std::string &layout) {
  layout += '(';
  if constexpr (isPlain<T>) {
    layout += std::to_string(sizeof item);
  } else if constexpr (isA<T, std::map>) {
    describe(typename T::mapped_type(), layout += 'm');
  } else if constexpr (requires { typename T::value_type; }) {
    describe(typename T::value_type(),
             layout += isA<T, std::optional> ? 'o' : 'v');
  } else if constexpr (isA<T, std::variant>) {
    [&]<typename... Alternatives>(const std::variant<Alternatives...> &) {
      (describe(Alternatives(), layout += '|'), ...);
    }(item);
  } else {
    forEachField(item, [&](const auto &field) { describe(field, layout); });
  }
  layout += ')';
}

} // namespace plumb::wire
