// same-result: a program computes the same values before and after lowering.
//
// Before, our interpreter runs its @main. After, MLIR's ExecutionEngine does.
// Where either cannot, nothing is claimed.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "properties/ir/Checker.h"
#include "llvm/Support/Error.h"

namespace plumb {

/// The arguments and the result of some calls of @main.
struct Meaning {
  struct Call {
    SmallVector<APInt> arguments;
    APInt result;
  };
  FunctionType type;
  std::vector<Call> calls;
};

std::variant<Meaning, Skip> findMeaning(ModuleOp program);

/// `lowered` is all in the LLVM dialect. `willRun` is called once it has been
/// compiled.
Verdict checkSameResult(const Meaning &meaning, ModuleOp lowered,
                        function_ref<void()> willRun);

} // namespace plumb
