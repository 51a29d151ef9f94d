// What our engine offers beyond MLIR's header. With MLIR's own driver, these
// symbols are null.
#pragma once

#include <string>
#include <string_view>

/// Defined only if the engine is linked into the program itself.
extern "C" [[gnu::weak]] const char plumbEngineIsLinked;
/// Has the engine take `options` on every thread, or PLUMB_ENGINE_OPTIONS if
/// that is null. Returns what it was given before.
extern "C" [[gnu::weak]] const char *
plumbExchangeEngineOptions(const char *options);

namespace plumb::compat {

/// The namespace of the engine's functions, which tells them in a stack.
inline constexpr std::string_view engineScope = "plumb::engine::";

/// Gives the engine these options for as long as it lives.
class EngineOptions {
public:
  explicit EngineOptions(std::string given)
      : text(std::move(given)), outer(exchange(text.c_str())) {}
  EngineOptions(const EngineOptions &) = delete;
  ~EngineOptions() { exchange(outer); }

private:
  static const char *exchange(const char *options) {
    return &plumbExchangeEngineOptions ? plumbExchangeEngineOptions(options)
                                       : nullptr;
  }

  std::string text;
  const char *outer;
};

} // namespace plumb::compat
