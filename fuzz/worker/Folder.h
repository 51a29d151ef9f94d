// Answers the executor's questions about the tool's own ops.
#pragma once

#include "fuzz/worker/Parser.h"
#include "llvm/ADT/StringMap.h"

namespace plumb {

class Folder {
public:
  explicit Folder(const Host &host) : parser(host) {}

  semantics::FoldReply operator()(const semantics::FoldRequest &request);
  semantics::ConstantsReply
  operator()(const semantics::ConstantsRequest &request);

private:
  /// Null if the tool cannot read it.
  Operation *read(const std::string &ops);
  /// A constant op in the dialect of the type, of the user, or of any other.
  /// Null if none has one.
  Operation *materialize(OpBuilder &builder, Attribute value, Type type,
                         Dialect *user);
  /// What a constant op for the text holds. Null unless that op verifies.
  Attribute tryConstant(StringRef text, Type type);

  Parser parser;
  /// By their text. Most ops are asked about many times.
  llvm::StringMap<Block> known;
};

} // namespace plumb
