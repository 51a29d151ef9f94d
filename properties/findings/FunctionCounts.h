// What `same-result` made of the functions of one case, or of a run.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace plumb {

struct FunctionCounts {
  uint64_t unchanged = 0;
  /// The rest counts only those that the pipeline changed.
  uint64_t proved = 0, tested = 0, violated = 0;
  /// By the reason, and by what lacked semantics.
  std::map<std::string, uint64_t> skipped = {}, withoutSemantics = {};

  /// For each thing that kept a tested function from being proved.
  std::map<std::string, uint64_t> narrowings = {};

  /// By the error of the lowering.
  std::map<std::string, uint64_t> notLowered = {};
  /// The skipped ones, by what a team could do about them.
  std::map<std::string, uint64_t> remedies = {};

  void add(const FunctionCounts &other) {
    unchanged += other.unchanged;
    proved += other.proved;
    tested += other.tested;
    violated += other.violated;
    for (auto member :
         {&FunctionCounts::skipped, &FunctionCounts::withoutSemantics,
          &FunctionCounts::narrowings, &FunctionCounts::notLowered,
          &FunctionCounts::remedies})
      for (const auto &[name, count] : other.*member)
        (this->*member)[name] += count;
  }
};

} // namespace plumb
