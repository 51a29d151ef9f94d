#include "fuzz/supervisor/tool/Symbolizer.h"

#include "compat/Engine.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Object/ELFObjectFile.h"

#include <mutex>

namespace plumb {

static std::string nameOfFunction(const std::string &symbol) {
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol.c_str()) || !demangler.isFunction())
    return symbol == llvm::DILineInfo::BadString ? "" : symbol;
  using Text = std::unique_ptr<char, decltype(&free)>;
  Text scope(demangler.getFunctionDeclContextName(nullptr, nullptr), free),
      name(demangler.getFunctionBaseName(nullptr, nullptr), free);
  return (StringRef(scope.get()) + "::" + StringRef(name.get())).str();
}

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
    frames.push_back({nameOfFunction(call.FunctionName),
                      {call.FileName, call.Line, std::max(call.Column, 1U)}});
  }
}

Frames symbolize(ArrayRef<CodeAddress> stack, StringRef program,
                 bool isFromSignal) {
  Frames frames;
  for (auto [index, call] : llvm::enumerate(stack)) {
    // Every other address is the one after its call.
    bool isExact = isFromSignal && index == 0;
    appendFrames(call.file.empty() ? program : call.file,
                 call.offset - !isExact, frames);
  }
  return frames;
}

std::string findMlirsFrame(const Frames &frames) {
  // A lambda's scope is a function, with its parameters.
  for (const Frame &frame : frames)
    if (StringRef name = frame.function; name.starts_with("mlir::") &&
                                         !name.contains(")::operator()") &&
                                         !name.contains("'lambda"))
      return frame.function;
  return {};
}

Callee findCallee(const Frames &frames) {
  Callee callee = Callee::Unknown;
  for (const Frame &frame : frames) {
    StringRef name = frame.function;
    if (name.starts_with("mlir::TypeConverter::") &&
        !name.contains("SignatureConversion::"))
      return Callee::Converter;
    if (name.starts_with("mlir::ConversionTarget::"))
      return Callee::Target;
    if (name == "mlir::Operation::fold")
      return Callee::Folder;
    if (name.contains("ConversionPatternRewriterImpl") ||
        name.contains(compat::engineScope))
      callee = Callee::Driver;
  }
  return callee;
}

/// What TableGen made is the user's only if it is a whole pattern.
static bool isUsersLine(const Frame &frame, bool withGenerated = false) {
  StringRef file = frame.position.file, function = frame.function;
  auto isUnder = [&](StringRef folder) { return file.contains(folder); };
  return frame.position.line != 0 && !function.contains("plumb::") &&
         !function.starts_with("__") &&
         (withGenerated ||
          llvm::is_contained({".cpp", ".cc", ".cxx", ".h", ".hpp"},
                             llvm::sys::path::extension(file))) &&
         llvm::none_of(std::array{"/include/mlir/", "/include/llvm/",
                                  "/include/c++/", "/mlir/lib/IR/",
                                  "/mlir/lib/Transforms/Utils/", "/llvm/lib/",
                                  "/mlir/lib/Rewrite/", "/probe/hooks/",
                                  "/sysdeps/"},
                       isUnder);
}

static std::string withoutNoise(StringRef function) {
  std::string name = function.str();
  constexpr StringRef anonymous = "(anonymous namespace)::";
  while (StringRef(name).contains(anonymous))
    name.erase(name.find(anonymous), anonymous.size());
  // A lambda's scope is a function, with its parameters.
  return StringRef(name).ltrim(':').split('(').first.str();
}

std::string findUsersFunction(const Frames &frames) {
  for (const Frame &frame : frames) {
    StringRef name = frame.function;
    auto isIn = [&](StringRef scope) { return name.starts_with(scope); };
    // Without lines, only a namespace tells whose a function is.
    if (frame.position.line != 0
            ? isUsersLine(frame)
            : name.contains("::") && !name.contains("plumb::") &&
                  llvm::none_of(std::array{"mlir::", "llvm::", "std::", "__",
                                           "::operator"},
                                isIn))
      if (!name.starts_with("::operator()"))
        return withoutNoise(name);
  }
  return {};
}

std::vector<Position> findUsersCode(const Frames &frames) {
  constexpr size_t mostLines = 3;
  std::vector<Position> lines;
  for (const Frame &frame : frames)
    if (lines.size() < mostLines && isUsersLine(frame) &&
        !llvm::is_contained(lines, frame.position))
      lines.push_back(frame.position);
  return lines;
}

/// By the name of the function.
static llvm::StringMap<uint64_t> readFolders(StringRef path) {
  llvm::StringMap<uint64_t> folders;
  auto file = llvm::expectedToOptional(
      llvm::object::ObjectFile::createObjectFile(path));
  const auto *elf =
      file ? llvm::dyn_cast<llvm::object::ELFObjectFileBase>(file->getBinary())
           : nullptr;
  if (!elf)
    return folders;
  for (auto symbols : {elf->symbols(), elf->getDynamicSymbolIterators()})
    for (const llvm::object::SymbolRef &symbol : symbols)
      if (StringRef name =
              llvm::expectedToOptional(symbol.getName()).value_or("");
          name.contains("4foldE"))
        folders.try_emplace(
            nameOfFunction(name.str()),
            llvm::expectedToOptional(symbol.getAddress()).value_or(0));
  return folders;
}

// MLIR's hook for an op is made from a template, with the op's class in its
// name. The folder is a method of that class.
std::optional<CodeAddress> findFolder(const CodeAddress &hook,
                                      StringRef program) {
  Frames frames = symbolize(hook, program, /*isFromSignal=*/true);
  if (frames.empty())
    return std::nullopt;
  static std::mutex mutex;
  static llvm::StringMap<llvm::StringMap<uint64_t>> files;
  std::scoped_lock lock(mutex);
  auto [file, isNew] =
      files.try_emplace(hook.file.empty() ? program : hook.file);
  if (isNew)
    file->second = readFolders(file->first());
  StringRef model = frames.back().function;
  auto found = file->second.find(
      model.split("Model<").second.rsplit(">::").first.str() + "::fold");
  if (found == file->second.end())
    return std::nullopt;
  return CodeAddress{hook.file, found->second};
}

std::vector<Position> findUsersCode(const StepPortrait &step, bool isFold,
                                    StringRef program) {
  if (std::vector<Position> lines =
          findUsersCode(symbolize(step.stack, program, /*isFromSignal=*/false));
      !lines.empty())
    return lines;
  for (const CodeAddress &method : step.methods)
    if (std::optional<CodeAddress> code =
            isFold ? findFolder(method, program) : method)
      for (const Frame &frame :
           symbolize(*code, program, /*isFromSignal=*/true))
        if (isUsersLine(frame, /*withGenerated=*/true))
          return {frame.position};
  return {};
}

} // namespace plumb
