#include "properties/results/SameResult.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "semantics/Interpreter.h"
#include "llvm/ADT/StringExtras.h"

#include <random>

namespace plumb {

static bool isPlainInteger(Type type) {
  return type.isSignlessInteger() && type.getIntOrFloatBitWidth() <= 64;
}

std::variant<Meaning, Skip> findMeaning(ModuleOp program) {
  auto main = program.lookupSymbol<FunctionOpInterface>("main");
  if (!main || main.getNumResults() != 1 ||
      !llvm::all_of(main.getArgumentTypes(), isPlainInteger) ||
      !isPlainInteger(main.getResultTypes().front()))
    return Skip::NoMain;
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
    std::optional<APInt> result = semantics::interpret(main, arguments);
    if (!result)
      return Skip::NoDefinedResult;
    meaning.calls.push_back({arguments, *result});
  }
  return meaning;
}

Verdict checkSameResult(const Meaning &meaning, ModuleOp lowered,
                        function_ref<void()> willRun) {
  auto main = lowered.lookupSymbol<FunctionOpInterface>("main");
  if (!main || main.getArgumentTypes() != meaning.type.getInputs() ||
      main.getResultTypes() != meaning.type.getResults())
    return Verdict::skipped(Skip::SignatureChanged);
  ExecutionEngineOptions options;
  options.jitCodeGenOptLevel = llvm::CodeGenOptLevel::None;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  auto engine =
      llvm::expectedToOptional(ExecutionEngine::create(lowered, options));
  auto entry = engine
                   ? llvm::expectedToOptional((*engine)->lookupPacked("main"))
                   : std::nullopt;
  if (!entry)
    return Verdict::skipped(Skip::NotLowered);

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
    WrongResult wrong{WrongResult::WrongValue,
                      {},
                      call.result.getSExtValue(),
                      result.getSExtValue()};
    for (const APInt &argument : call.arguments)
      wrong.arguments.push_back(argument.getSExtValue());
    return {{wrong}};
  }
  return {};
}

} // namespace plumb
