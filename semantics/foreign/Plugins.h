// The meanings that teams have written against plumb/Semantics.h.
#pragma once

#include "plumb/Semantics.h"
#include "semantics/values/Layout.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace plumb::semantics {

class Plugins : public plugin::Table {
public:
  /// Of two meanings for one op, the one that is loaded later counts.
  llvm::Error load(const std::string &library);

  void op(const std::string &name, Meaning meaning) override {
    ops[name] = std::move(meaning);
  }
  void type(const std::string &name, Fields fields) override {
    types[name] = std::move(fields);
  }
  void function(const std::string &name,
                const std::string &terminator) override {
    terminators[name] = terminator;
  }
  void ignore(const std::string &attribute) override {
    ignored.insert(attribute);
  }
  void takesPoison(const std::string &dialect) override {
    withPoison.insert(dialect);
  }

  std::optional<Form> formOf(Type type, Layout &layout) const;

  llvm::StringMap<Meaning> ops;
  /// By the name of their function op.
  llvm::StringMap<std::string> terminators;
  llvm::StringSet<> ignored, withPoison;

private:
  llvm::StringMap<Fields> types;
};

/// Null if the text is no type.
Type readType(const plugin::Type &type, MLIRContext *context);

} // namespace plumb::semantics
