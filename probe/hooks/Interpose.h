// Two ways to stand in front of one of MLIR's functions: by being preloaded,
// or, with PLUMB_LINKED, by the linker's --wrap.
//
// PLUMB_INTERPOSE(Result, name, symbol, parameters...) begins the definition of
// the function that takes the symbol's calls. A method takes its object first.
// `name##Next()` gives the function that would have had them, or null.
#pragma once

// cmake/name-hooks.sh writes this.
#include "PlumbSymbols.h"

#include <dlfcn.h>

// NOLINTBEGIN(bugprone-macro-parentheses): `Result` is a type.
#ifdef PLUMB_LINKED
#define PLUMB_WAY_IN "linked"
#define PLUMB_INTERPOSE(Result, name, symbol, ...)                             \
  [[gnu::weak]] Result name##Real(__VA_ARGS__) asm("__real_" symbol);          \
  [[maybe_unused]] static auto *name##Next() { return &name##Real; }           \
  Result name(__VA_ARGS__) asm("__wrap_" symbol);                              \
  Result name(__VA_ARGS__)
#else
#define PLUMB_WAY_IN "preloaded"
#define PLUMB_INTERPOSE(Result, name, symbol, ...)                             \
  Result name(__VA_ARGS__) asm(symbol);                                        \
  [[maybe_unused]] static auto *name##Next() {                                 \
    static void *next = dlsym(RTLD_NEXT, symbol);                              \
    return reinterpret_cast<decltype(&name)>(next);                            \
  }                                                                            \
  Result name(__VA_ARGS__)
#endif
// NOLINTEND(bugprone-macro-parentheses)
