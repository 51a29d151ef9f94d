#include "engine/support/Options.h"

#include "compat/Engine.h"
#include "llvm/ADT/StringExtras.h"

#include <atomic>
#include <cstdlib>

static std::atomic<const char *> givenOptions = nullptr;

const char plumbEngineIsLinked = 1;
const char *plumbExchangeEngineOptions(const char *options) {
  return givenOptions.exchange(options);
}

namespace plumb::engine {

static_assert([] { return std::string_view(__PRETTY_FUNCTION__); }().find(
                  compat::engineScope) != std::string_view::npos);

using llvm::Error;
using llvm::StringRef;

template <typename T>
static Error choose(T &field, StringRef option, StringRef value,
                    std::initializer_list<std::pair<StringRef, T>> choices) {
  for (auto [name, choice] : choices) {
    if (name == value) {
      field = choice;
      return Error::success();
    }
  }
  return llvm::createStringError(
      "unknown value '" + value + "' for engine option '" + option +
      "'; valid values: " + llvm::join(llvm::make_first_range(choices), ", "));
}

static Error set(Options &options, StringRef option, StringRef value) {
  if (option == "placement")
    return choose(options.placement, option, value,
                  {{"always", Placement::Always},
                   {"dominance", Placement::Dominance},
                   {"same-block", Placement::SameBlock},
                   {"one-to-one", Placement::OneToOne}});
  if (option == "inverse")
    return choose(options.inverse, option, value,
                  {{"eager", InverseStrategy::Eager},
                   {"lazy", InverseStrategy::Lazy},
                   {"incremental", InverseStrategy::Incremental},
                   {"none", InverseStrategy::None}});
  if (option == "explain" || option == "stats")
    return choose(option == "stats" ? options.stats : options.explain, option,
                  value, {{"0", false}, {"1", true}});
  return llvm::createStringError(
      "unknown engine option '" + option +
      "'; valid options: placement, inverse, explain, stats");
}

llvm::Expected<Options> Options::parse(StringRef text) {
  Options options;
  for (StringRef item : llvm::split(text, ',')) {
    if (item.trim().empty())
      continue;
    auto [option, value] = item.split('=');
    if (Error error = set(options, option.trim(), value.trim()))
      return error;
  }
  return options;
}

llvm::Expected<Options> Options::current() {
  const char *text = givenOptions;
  return parse(text ? text : std::getenv("PLUMB_ENGINE_OPTIONS"));
}

} // namespace plumb::engine
