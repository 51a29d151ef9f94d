// A fixture for tests on IR in the dialects of generated programs.
#pragma once

#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "test/support/IRTest.h"

namespace plumb::test {

class ProgramTest : public IRTest {
protected:
  ProgramTest() { registerAllDialects(context); }
};

} // namespace plumb::test
