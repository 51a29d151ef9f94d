// same-result: a program computes the same values before and after lowering.
//
// Before, our interpreter runs its @main. After, MLIR's ExecutionEngine does.
// Where either cannot, nothing is claimed.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "properties/Evidence.h"
#include "llvm/Support/Error.h"

namespace plumb::execution {

/// The arguments and the result of some calls of @main.
struct Meaning {
  struct Call {
    SmallVector<APInt> arguments;
    APInt result;
  };
  FunctionType type;
  std::vector<Call> calls;
};

llvm::Expected<Meaning> findMeaning(ModuleOp program);

/// `lowered` is all in the LLVM dialect. `willRun` is called once it has been
/// compiled.
llvm::Error checkSameResult(const Meaning &meaning, ModuleOp lowered,
                            function_ref<void()> willRun, Findings &findings);

} // namespace plumb::execution
