// A module as MLIR prints it, cut into its symbols by their indentation. That
// takes no parser, and so works for any dialect and any release.
#pragma once

#include "fuzz/supervisor/system/LLVM.h"
#include "llvm/ADT/StringMap.h"

#include <list>

namespace plumb {

/// What the first line of a printed op says.
struct OpHead {
  std::string name, symbol;
  bool isGeneric;

  /// `text` may begin with aliases.
  static OpHead of(StringRef text);
  bool isModule() const { return name == "builtin.module"; }
};

class ModuleText {
public:
  /// An op that is no module is put into one.
  explicit ModuleText(StringRef text);

  /// How many ops define that symbol, at any depth.
  size_t count(StringRef symbol) const { return index.lookup(symbol).size(); }
  bool sharesSymbolWith(const ModuleText &other) const;
  /// Puts the op in the place of the one with its symbol, or else at the end.
  void put(StringRef op);

  std::string whole() const;
  /// With only this symbol and what it uses. A callee that is missing is
  /// declared.
  std::string slice(StringRef symbol) const;

  std::string name;

private:
  /// An op, or for a module its first and last line.
  struct Node {
    std::string head = {}, tail = {}, symbol = {};
    std::list<Node> members = {};
  };
  static Node read(StringRef &text);
  void addToIndex(Node &node);
  static void print(const Node &node, function_ref<bool(const Node &)> isWanted,
                    std::string &text);

  std::string aliases, trailer;
  std::unique_ptr<Node> root;
  llvm::StringMap<llvm::SmallVector<Node *, 1>> index;
};

} // namespace plumb
