#include "probe/steps/StepNames.h"

#include "mlir/Pass/Pass.h"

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

} // namespace plumb
