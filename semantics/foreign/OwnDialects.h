// The meanings of a team's own ops: from its plugins if those have one, and
// else from its folders.
#pragma once

#include "semantics/foreign/Folders.h"
#include "semantics/foreign/Plugins.h"

namespace plumb::semantics {

/// An op with this attribute goes to its folder, whatever the plugins say.
inline constexpr llvm::StringLiteral byFolderAttrName = "plumb.by_folder";

/// For one input and its output.
class OwnDialects : public ForeignMeanings {
public:
  /// `tool` is null if there is none to ask.
  OwnDialects(const Plugins &plugins, FoldingTool *tool, Operation *input)
      : plugins(plugins) {
    if (tool)
      folders.emplace(*tool, input);
  }

  std::optional<Form> formOf(Type type, Layout &layout) override;
  const Meaning *meaningOf(Operation *op, Program &program,
                           Lack &lack) override;
  Lane drawToken(Machine &machine, Type type, Key key) override {
    return folders->drawToken(machine, type, key);
  }
  std::string spellToken(const Lane &lane) override {
    return folders->spellToken(lane);
  }

private:
  const Meaning *meaningOfFunction(Operation *op);
  /// Null unless the op returns from its function.
  const Meaning *meaningOfReturn(Operation *op);
  const Meaning *meaningFromFolder(Operation *op, Program &program, Lack &lack);

  const Plugins &plugins;
  std::optional<Folders> folders;
  std::deque<Meaning> meanings;
};

} // namespace plumb::semantics
