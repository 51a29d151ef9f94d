// The check of a worker, for libFuzzer and RapidCheck: they bring the choices,
// and the program's own driver converts.
#pragma once

#include "fuzz/protocol/Messages.h"
#include "generators/scenarios/Generator.h"

namespace plumb {

struct CheckedCase {
  std::string text;
  CheckReply reply;

  bool passed() const {
    return reply.findings().empty() && !reply.isRefused() &&
           reply.brokenRule.text.empty();
  }
  /// What went wrong, and then the scenario.
  std::string describe() const;
};

/// Generates the scenario that `bytes` choose, and checks every property.
CheckedCase checkChoices(llvm::ArrayRef<uint8_t> bytes,
                         const gen::GeneratorOptions &options = {});
void abortOnFinding(const CheckedCase &checked);

} // namespace plumb
