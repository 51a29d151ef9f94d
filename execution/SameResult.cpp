#include "execution/SameResult.h"

#include "execution/Interpreter.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "llvm/ADT/StringExtras.h"

#include <random>

namespace plumb::execution {
using llvm::createStringError;

static bool isPlainInteger(Type type) {
  return type.isSignlessInteger() && type.getIntOrFloatBitWidth() <= 64;
}

llvm::Expected<Meaning> findMeaning(ModuleOp program) {
  auto main = program.lookupSymbol<FunctionOpInterface>("main");
  if (!main || main.getNumResults() != 1 ||
      !llvm::all_of(main.getArgumentTypes(), isPlainInteger) ||
      !isPlainInteger(main.getResultTypes().front()))
    return createStringError(
        "there is no @main that takes integers and returns one");
  Meaning meaning{FunctionType::get(main.getContext(), main.getArgumentTypes(),
                                    main.getResultTypes()),
                  {}};
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a finding must repeat.
  std::mt19937_64 random(1);
  constexpr unsigned callCount = 12;
  while (meaning.calls.size() < callCount) {
    SmallVector<APInt> arguments;
    for (Type type : main.getArgumentTypes()) {
      // Small numbers of either sign, and any at all.
      uint64_t number =
          meaning.calls.size() < callCount / 2 ? (random() % 9) - 4 : random();
      arguments.push_back(
          APInt(64, number).trunc(type.getIntOrFloatBitWidth()));
    }
    std::optional<APInt> result = interpret(main, arguments);
    if (!result)
      return createStringError("the input has no defined result");
    meaning.calls.push_back({arguments, *result});
  }
  return meaning;
}

static std::string spell(const APInt &number) {
  return llvm::toString(number, 10, /*Signed=*/true);
}

llvm::Error checkSameResult(const Meaning &meaning, ModuleOp lowered,
                            function_ref<void()> willRun, Findings &findings) {
  auto main = lowered.lookupSymbol<FunctionOpInterface>("main");
  if (!main || main.getArgumentTypes() != meaning.type.getInputs() ||
      main.getResultTypes() != meaning.type.getResults())
    return createStringError("the lowering changed the signature of @main");
  ExecutionEngineOptions options;
  options.jitCodeGenOptLevel = llvm::CodeGenOptLevel::None;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  auto engine = ExecutionEngine::create(lowered, options);
  if (!engine)
    return engine.takeError();
  llvm::Expected<void (*)(void **)> entry = (*engine)->lookupPacked("main");
  if (!entry)
    return entry.takeError();

  willRun();
  for (const Meaning::Call &call : meaning.calls) {
    // The low bytes of a word come first.
    static_assert(std::endian::native == std::endian::little);
    auto words =
        llvm::map_to_vector(call.arguments, std::mem_fn(&APInt::getZExtValue));
    words.push_back(0);
    auto pointers = llvm::to_vector_of<void *>(llvm::make_pointer_range(words));
    (*entry)(pointers.data());
    APInt result = APInt(64, words.back()).trunc(call.result.getBitWidth());
    if (result == call.result)
      continue;
    findings.push_back(
        {property::sameResult.str(),
         "wrong-value",
         {{},
          llvm::formatv(
              "@main({0}) gives {1}, but {2} after the lowering",
              llvm::join(llvm::map_to_vector(call.arguments, spell), ", "),
              spell(call.result), spell(result))}});
    break;
  }
  return llvm::Error::success();
}

} // namespace plumb::execution
