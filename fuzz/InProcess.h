// The check of a worker, for libFuzzer and RapidCheck: they bring the choices,
// and the program's own driver converts.
#pragma once

#include "fuzz/cases/Case.h"
#include "generators/Generator.h"

namespace plumb {

struct CheckedCase {
  Case testCase;
  Outcome outcome;

  bool passed() const {
    return outcome.findings.empty() && outcome.status != Status::BadInput &&
           outcome.brokenRule.text.empty();
  }
  /// What went wrong, and then the scenario.
  std::string describe() const;
};

/// Generates the scenario that `bytes` choose, and checks every property.
CheckedCase checkChoices(llvm::ArrayRef<uint8_t> bytes,
                         const gen::GeneratorOptions &options = {});
void abortOnFinding(const CheckedCase &checked);

} // namespace plumb
