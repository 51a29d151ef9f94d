#include "probe/steps/StepNames.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/ADT/StringExtras.h"

#include <link.h>

namespace plumb {

StringRef nameOfPass(const Pass &pass) {
  if (!pass.getArgument().empty())
    return pass.getArgument();
  return pass.getName().ends_with("::OpToOpPassAdaptor") ? "" : pass.getName();
}

using Names = llvm::StringMap<std::string>;

static StringRef makeUpName(Names &names, StringRef prefix, OperationName op) {
  std::string &name = names[op.getStringRef()];
  if (name.empty())
    name = (prefix + op.getStringRef()).str();
  return name;
}

StringRef nameOfPattern(StringRef debugName, OperationName root) {
  static Names names;
  return debugName.empty() ? makeUpName(names, StepRef::patternPrefix, root)
                           : debugName;
}

StringRef nameOfFolder(OperationName op) {
  static Names names;
  return makeUpName(names, StepRef::foldPrefix, op);
}

bool isInMlir(const void *object) {
  using Span = std::pair<uintptr_t, uintptr_t>;
  static const Span library = [] {
    Span found;
    dl_iterate_phdr(
        [](dl_phdr_info *file, size_t, void *result) {
          if (!StringRef(file->dlpi_name).contains("/libMLIR.so"))
            return 0;
          uintptr_t size = 0;
          for (const auto &part : ArrayRef(file->dlpi_phdr, file->dlpi_phnum))
            size = std::max<uintptr_t>(size, part.p_vaddr + part.p_memsz);
          *static_cast<Span *>(result) = {file->dlpi_addr, size};
          return 1;
        },
        &found);
    return found;
  }();
  // By the Itanium ABI an object starts with its table of virtual functions.
  return object && *static_cast<const uintptr_t *>(object) - library.first <
                       library.second;
}

OpKinds kindsOf(ArrayRef<Operation *> ops) {
  OpKinds kinds;
  for (Operation *op : ops)
    if (!op->hasTrait<OpTrait::ConstantLike>() &&
        !isa<UnrealizedConversionCastOp>(op) &&
        !llvm::is_contained(kinds, op->getName()))
      kinds.push_back(op->getName());
  return kinds;
}

std::string spellEffect(OperationName root, const OpKinds &made) {
  // A pattern may copy whatever is in the regions of its root.
  if (root.isRegistered() && !root.hasTrait<OpTrait::ZeroRegions>())
    return {};
  SmallVector<StringRef> names =
      llvm::map_to_vector(made, std::mem_fn(&OperationName::getStringRef));
  llvm::sort(names);
  return (root.getStringRef() + (names.empty() ? "" : " -> ") +
          llvm::join(names, " "))
      .str();
}

bool comesWithDriver(const Pattern &pattern) {
  static const SmallVector<StringRef> names = [&] {
    TypeConverter converter;
    RewritePatternSet set(pattern.getContext());
    populateAnyFunctionOpInterfaceTypeConversionPattern(set, converter);
    populateFunctionOpInterfaceTypeConversionPattern("builtin.module", set,
                                                     converter);
    return llvm::map_to_vector(set.getNativePatterns(),
                               std::mem_fn(&Pattern::getDebugName));
  }();
  return llvm::is_contained(names, pattern.getDebugName());
}

const RewritePattern *findNative(const Pattern &pattern, Operation *op,
                                 const FrozenRewritePatternSet &set) {
  if (!set.getPDLByteCode())
    return static_cast<const RewritePattern *>(&pattern);
  for (const RewritePattern *native :
       set.getOpSpecificNativePatterns().lookup(op->getName()))
    if (native == &pattern)
      return native;
  return nullptr;
}

Promise promiseOf(Operation *op) {
  StringRef name = op->getName().stripDialect();
  auto paddings = op->getAttrOfType<ArrayAttr>("padding_values");
  if (name == "structured.tile_using_forall" || op->hasAttr("use_forall"))
    return Promise::NoRace;
  bool promises =
      llvm::is_contained({"loop.fuse_sibling", "structured.replace",
                          "func.cast_and_call", "structured.multitile_sizes",
                          "affine.simplify_bounded_affine_ops"},
                         name) ||
      (paddings && !paddings.empty()) ||
      op->hasAttr("assume_dynamic_dims_match_vec_sizes") ||
      op->hasAttr("skip_analysis") || op->hasAttr("use_full_tiles_by_default");
  return promises ? Promise::Values : Promise::None;
}

} // namespace plumb
