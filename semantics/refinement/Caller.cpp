#include "semantics/refinement/Caller.h"

#include "mlir/IR/TypeUtilities.h"
#include "semantics/ops/Meanings.h"
#include "semantics/refinement/Spelling.h"
#include "semantics/refinement/Witness.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb::semantics {
using llvm::formatv;

/// Whether `vector.print` takes it.
static bool isPrintable(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return !vector.isScalable() && isPrintable(vector.getElementType());
  return type.isIndex() || type.isF16() || type.isBF16() || type.isF32() ||
         type.isF64() ||
         (type.isSignlessInteger() && type.getIntOrFloatBitWidth() <= 64);
}

namespace {
struct Caller {
  bool addArgument(Type type, const Observation &value) {
    std::string name = "%arg" + llvm::utostr(names.size());
    names.push_back(name);
    if (auto memref = dyn_cast<MemRefType>(type))
      return value.memref && addBuffer(name, memref, *value.memref);
    Type element = getElementTypeOrSelf(type);
    if (!element.isIntOrIndexOrFloat() ||
        (type != element && !isPrintable(type)))
      return false;
    SmallVector<Attribute> lanes =
        llvm::map_to_vector(value.lanes, [&](const Lane &lane) {
          return attributeOf(lane, element);
        });
    body +=
        formatv("  {0} = arith.constant {1}\n", name,
                type == element
                    ? lanes.front()
                    : DenseElementsAttr::get(cast<VectorType>(type), lanes));
    return true;
  }

  bool addBuffer(const std::string &name, MemRefType type,
                 const Strided &view) {
    constexpr int64_t mostElements = 256;
    Type element = type.getElementType();
    int64_t count = countElements(view);
    auto buffer = arguments.memory.find(view.start.object());
    // A vector packs other elements more tightly than a memref does.
    if (!type.getLayout().isIdentity() || type.getMemorySpace() ||
        isa<VectorType>(element) || !isPrintable(element) ||
        view.element->lanes.front().width != 8 * view.element->bytes ||
        count == 0 || count > mostElements || buffer == arguments.memory.end())
      return false;
    SmallVector<Attribute> elements;
    for (int64_t index = 0; index < count; ++index)
      elements.push_back(
          attributeOf(machine.memory.peek(buffer->first, buffer->second,
                                          offsetOfElement(view, index),
                                          view.element->lanes.front()),
                      element));
    auto vector = VectorType::get(view.sizes, element);
    auto exact = MemRefType::get(view.sizes, element);
    std::string indices =
        llvm::join(SmallVector<StringRef>(view.sizes.size(), "%zero"), ", ");
    if (ending.empty())
      body += "  %zero = arith.constant 0 : index\n";
    body += formatv(
        "  {0}_first = arith.constant {1}\n"
        "  {0}_buffer = memref.alloc() {{alignment = 64} : {2}\n"
        "  vector.transfer_write {0}_first, {0}_buffer[{3}] : {4}, {2}\n"
        "  {0} = memref.cast {0}_buffer : {2} to {5}\n",
        name, DenseElementsAttr::get(vector, elements), exact, indices, vector,
        type);
    ending += formatv("  {0}_padding = ub.poison : {1}\n"
                      "  {0}_last = vector.transfer_read {0}_buffer[{2}], "
                      "{0}_padding : {3}, {4}\n"
                      "  vector.print {0}_last : {4}\n",
                      name, element, indices, exact, vector);
    return true;
  }

  Machine &machine;
  const Event &arguments;
  std::vector<std::string> names = {};
  /// What comes before the call, and what prints the buffers after it.
  std::string body = {}, ending = {};
};
} // namespace

std::string printCaller(Machine &machine, FunctionOpInterface function,
                        const Event &arguments) {
  Operation *module = function->getParentOp();
  // Compiled code would call a real function for a declaration, and MLIR cannot
  // compile an op that it does not have.
  WalkResult declarations = module->walk([](Operation *op) {
    auto other = dyn_cast<FunctionOpInterface>(op);
    return WalkResult(
        failure(!op->isRegistered() || (other && other.isExternal())));
  });
  if (function->getName().getStringRef() != "func.func" ||
      module->getParentOp() || declarations.wasInterrupted() ||
      SymbolTable::lookupSymbolIn(module, callerName) ||
      !llvm::all_of(function.getResultTypes(), isPrintable))
    return {};
  Caller caller{machine, arguments};
  for (auto [type, value] :
       llvm::zip(function.getArgumentTypes(), arguments.values))
    if (!caller.addArgument(type, value))
      return {};
  std::vector<std::string> results;
  std::string prints;
  for (auto [index, type] : llvm::enumerate(function.getResultTypes())) {
    results.push_back("%result" + llvm::utostr(index));
    prints += formatv("  vector.print {0} : {1}\n", results.back(), type);
  }
  return formatv("func.func @{0}() {{\n{1}  {2}{3}func.call {4}({5}) : "
                 "{6}\n{7}{8}  return\n}\n",
                 callerName, caller.body, llvm::join(results, ", "),
                 results.empty() ? "" : " = ", SymbolRefAttr::get(function),
                 llvm::join(caller.names, ", "), function.getFunctionType(),
                 prints, caller.ending);
}

} // namespace plumb::semantics
