#include "fuzz/tool/Symbolizer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Support/Path.h"

#include <mutex>

namespace plumb {
using llvm::StringRef;

/// Several, where functions were inlined.
static void appendFrames(StringRef file, uint64_t address, Frames &frames) {
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  static llvm::symbolize::LLVMSymbolizer &symbolizer = *[] {
    llvm::symbolize::LLVMSymbolizer::Options options;
    options.Demangle = false;
    return new llvm::symbolize::LLVMSymbolizer(options);
  }();
  std::optional<llvm::DIInliningInfo> calls = llvm::expectedToOptional(
      symbolizer.symbolizeInlinedCode(file, {address}));
  for (unsigned index = 0; calls && index < calls->getNumberOfFrames();
       ++index) {
    const llvm::DILineInfo &call = calls->getFrame(index);
    frames.push_back({call.FunctionName == llvm::DILineInfo::BadString
                          ? ""
                          : call.FunctionName,
                      {call.FileName, call.Line, std::max(call.Column, 1U)}});
  }
}

Frames symbolize(StringRef stack, StringRef program, bool isFromSignal) {
  // Stack::capture, the handler, and the system's return from it.
  constexpr size_t callsOfHandler = 3;
  Frames frames;
  llvm::SmallVector<StringRef> lines;
  stack.split(lines, '\n');
  for (auto [index, line] : llvm::enumerate(lines)) {
    auto [number, file] = line.split(' ');
    uint64_t address = 0;
    if ((isFromSignal && index < callsOfHandler) ||
        !llvm::to_integer(number, address, 10))
      continue;
    // Every other address is the one after its call.
    bool isExact = isFromSignal && index == callsOfHandler;
    appendFrames(file.empty() ? program : file, address - !isExact, frames);
  }
  return frames;
}

std::optional<Remark> findUsersCode(const Frames &frames) {
  for (const Frame &frame : frames) {
    StringRef file = frame.position.file, function = frame.function;
    // Further out is only the pass that began the conversion.
    if (function.contains("5plumb5Probe15watchConversion"))
      break;
    auto isUnder = [&](StringRef folder) { return file.contains(folder); };
    if (frame.position.line != 0 && !function.contains("5plumb") &&
        !function.starts_with("__") &&
        llvm::is_contained({".cpp", ".cc", ".cxx", ".h", ".hpp"},
                           llvm::sys::path::extension(file)) &&
        llvm::none_of(std::array{"/include/mlir/", "/include/llvm/",
                                 "/include/c++/", "/mlir/lib/IR/",
                                 "/mlir/lib/Transforms/Utils/", "/llvm/lib/",
                                 "/mlir/lib/Rewrite/", "/sysdeps/"},
                      isUnder))
      return Remark{frame.position, "in this code"};
  }
  return std::nullopt;
}

} // namespace plumb
