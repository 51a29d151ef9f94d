// A template is an op of a team's tests, with its types, attributes and
// regions, but without what gave it its operands.
#pragma once

#include "generators/mutate/Mutation.h"

namespace plumb::grow {
using namespace mlir;

/// Gives `keep` each distinct op within the functions of `root`, and the text
/// of its template.
void collectTemplates(Operation *root, bool takesUnregistered,
                      function_ref<void(Operation *, std::string)> keep);

class Template {
public:
  /// Unset if the context cannot read it.
  static std::optional<Template> parse(StringRef text, MLIRContext *context);

  /// A cast from nothing stands for each value that the op uses.
  SmallVector<Value> inputs;
  Operation *op = nullptr;
  /// The types of the inputs, and then those of the results.
  SmallVector<Type> types;

private:
  std::shared_ptr<Block> storage = std::make_shared<Block>();
};

/// For an op that is not registered, it goes by the looks.
bool isConstant(Operation *op);

} // namespace plumb::grow
