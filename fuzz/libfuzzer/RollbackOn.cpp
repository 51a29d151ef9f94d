// The libFuzzer target for scenarios with rollback on.
#include "fuzz/libfuzzer/InProcess.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  plumb::abortOnFinding(plumb::checkChoices({data, size}, {.rollback = true}));
  return 0;
}
