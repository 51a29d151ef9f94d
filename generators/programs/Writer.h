// The text of a program so far, and the values that are in scope.
#pragma once

#include "generators/Choices.h"
#include "generators/programs/Dialects.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

namespace plumb::gen::program {
using llvm::formatv;
using llvm::StringRef;

using Shape = std::vector<int>;
inline constexpr int dynamic = -1;

struct Type {
  enum class Form : uint8_t { Scalar, Vector, MemRef, Tensor };

  unsigned width = 32;
  bool isFloat = false;
  Form form = Form::Scalar;
  unsigned size = 0;
  bool isIndex = false;
  /// Of a tensor.
  Shape shape = {};

  static Type index() { return {.width = 64, .isIndex = true}; }

  Type element() const { return {width, isFloat}; }
  /// This shape, with other elements.
  Type of(unsigned otherWidth, bool floats = false) const {
    return {otherWidth, floats, form, size};
  }
  Type withShape(Shape sizes) const {
    return {width, isFloat, Form::Tensor, 0, false, std::move(sizes)};
  }
  std::string str() const;
  bool operator==(const Type &) const = default;
};

struct Value {
  std::string name;
  Type type;
};
using Values = std::vector<Value>;

std::string namesOf(const Values &values);
std::string typesOf(const Values &values);
/// As in "%a: i32, %b: i32".
std::string declare(const Values &values);
/// As in "%a, %b : i32, i32".
std::string typed(const Values &values);

class Writer {
public:
  Writer(Choices &choices, Dialects dialects)
      : choices(choices), dialects(dialects) {}

  void line(const std::string &text);
  Value fresh(const Type &type) { return {formatv("%v{0}", nextName++), type}; }
  /// Writes an op with one result, which later ops may not use.
  Value helper(const Type &type, const std::string &op);
  /// As `helper`, but later statements may use the value.
  Value define(const Type &type, const std::string &op);
  Value constant(const Type &type, int64_t number);
  /// A constant at which ops tend to go wrong, or patterns to apply.
  Value boundary(const Type &type);
  StringRef pick(std::initializer_list<StringRef> words) {
    return choices.pick(words);
  }
  /// A value in scope that is not called `other`, or else a new one.
  Value use(const Type &type, StringRef other = {});
  /// The name of an index below `bound`.
  std::string indexBelow(unsigned bound);
  std::string indexConstant(unsigned number);

  /// No i1 and no memref.
  Type pickNumberType(bool isFloat);
  /// No memref.
  Type pickType();

  Choices &choices;
  Dialects dialects;
  bool floats = false, hasFlags = false;
  /// Most values of one program have this width, so that they can meet.
  unsigned usualWidth = 32;
  Values scope;
  /// The arguments that the function has gained, as its statements asked for
  /// them.
  Values newArguments;
  unsigned mostNewArguments = 0;
  std::set<std::string> used;
  unsigned depth = 0;
  std::string globals, text;

protected:
  bool mayAddArgument() const { return newArguments.size() < mostNewArguments; }
  Values valuesOf(const Type &type, StringRef other = {}) const;
  /// Marks one of them as used.
  Value take(const Values &fitting);

private:
  unsigned nextName = 0;
};

using Statement = void (*)(Writer &);
/// The next two functions add the statements without control flow that `writer`
/// may use.
void addScalarStatements(const Writer &writer, std::vector<Statement> &all);
void addContainerStatements(const Writer &writer, std::vector<Statement> &all);

/// `op` is one of arith's, unless it names its dialect.
std::string binary(StringRef op, const Value &left, const Value &right,
                   StringRef flags = {});
std::string convert(StringRef op, const Value &from, const Type &to);
Value withConstant(Writer &writer, StringRef op, const Value &value,
                   int64_t number);
std::string pickMask(Writer &writer, unsigned size);
/// An i32 that depends on all of `value`.
Value observe(Writer &writer, const Value &value);

} // namespace plumb::gen::program
