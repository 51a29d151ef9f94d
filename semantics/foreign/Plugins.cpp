#include "semantics/foreign/Plugins.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Diagnostics.h"
#include "semantics/foreign/Fields.h"
#include "llvm/Support/ScopedPrinter.h"

#include <dlfcn.h>

namespace plumb::semantics {

llvm::Error Plugins::load(const std::string &library) {
  void *handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!handle)
    return llvm::createStringError(dlerror());
  void *entry = dlsym(handle, "plumbSemantics1");
  if (!entry)
    return llvm::createStringError(library +
                                   ": it does not use PLUMB_SEMANTICS");
  reinterpret_cast<void (*)(plugin::Table &)>(entry)(*this);
  return llvm::Error::success();
}

Type readType(const plugin::Type &type, MLIRContext *context) {
  ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
  return parseType(type.text, context);
}

std::optional<Form> Plugins::formOf(Type type, Layout &layout) const {
  constexpr size_t mostFields = 8192;
  std::string text = llvm::to_string(type);
  auto known = types.find(StringRef(text).ltrim('!').split('<').first);
  std::optional<std::vector<plugin::Type>> fields =
      known == types.end() ? std::nullopt : known->second(text);
  if (!fields || fields->size() > mostFields)
    return std::nullopt;
  // A plugin says nothing of how a value lies in memory.
  Form form{.lanes = {}, .isPacked = true};
  for (const plugin::Type &field : *fields) {
    Type part = readType(field, type.getContext());
    std::optional<SmallVector<Scalar>> lanes =
        part && part != type && !isa<TensorType>(part) ? fieldsOf(layout, part)
                                                       : std::nullopt;
    if (!lanes || form.lanes.size() > mostFields ||
        (!lanes->empty() && lanes->front().kind == Scalar::Token))
      return std::nullopt;
    form.lanes.append(*lanes);
  }
  return form;
}

} // namespace plumb::semantics
