// Says what the ops of your dialect compute. Build the file that includes this
// as a shared library, and name that with `mlir-plumb --semantics=LIBRARY`.
//
//   PLUMB_SEMANTICS(table) {
//     table.op("my.average", [](Op &op) {
//       op.give(lshr(op[0] + op[1], op[0].like(1)));
//     });
//   }
//
// It needs C++17, and nothing of MLIR or of your compiler. docs/own-dialects.md
// is the manual.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace plumb::plugin {

/// A type, as it is printed in the generic form.
struct Type {
  Type(std::string text) : text(std::move(text)) {}
  Type(const char *text) : text(text) {}

  /// What stands between the outermost angle brackets, split at its commas.
  std::vector<std::string> parameters() const {
    std::vector<std::string> all;
    int depth = 0;
    for (char letter : text) {
      depth -= letter == '>' || letter == ']' || letter == ')';
      if (depth == 1 && (letter == ',' || all.empty()))
        all.emplace_back();
      if (depth > 1 || (depth == 1 && letter != ',' &&
                        (letter != ' ' || !all.back().empty())))
        all.back() += letter;
      depth += letter == '<' || letter == '[' || letter == '(';
    }
    return all;
  }

  std::string text;
};

struct Attribute {
  /// As it is printed. It is empty if the op lacks the attribute.
  std::string text;
  /// The bits of an integer or a float, the lowest word first. The last word
  /// is filled with the sign, unless the type is unsigned or `i1`.
  std::vector<std::uint64_t> words;
  /// Of an array, or of dense elements.
  std::vector<Attribute> elements;

  explicit operator bool() const { return !text.empty(); }
  std::int64_t number() const {
    return words.empty() ? 0 : static_cast<std::int64_t>(words[0]);
  }
};

class Op;

/// A value of `width` bits, which stands for what it is on every call. So C++
/// cannot branch on it: use `select`. A truth value has one bit.
struct Bits {
  Op *op;
  unsigned id, width;

  /// A constant of the same width.
  Bits like(std::int64_t number) const;
  Bits slice(unsigned lowest, unsigned count) const;
  /// These two also truncate.
  Bits zext(unsigned to) const;
  Bits sext(unsigned to) const;
};

/// One op that is given a meaning. A meaning gives the results in their order.
class Op {
public:
  Op() = default;
  Op(const Op &) = delete;
  Op &operator=(const Op &) = delete;
  virtual ~Op() = default;

  std::vector<Type> operandTypes, resultTypes;

  /// An operand has a field for each field of its type, or for each element of
  /// a vector or of a small tensor. Nested fields are flattened.
  virtual std::vector<Bits> fields(unsigned operand) = 0;
  /// All the fields of an operand as one value, with the first one lowest.
  virtual Bits operator[](unsigned operand) = 0;
  virtual unsigned widthOf(const Type &type) = 0;
  /// To ask for an attribute is to take it into account. An op with an inherent
  /// attribute that nobody asks for or ignores has no meaning.
  virtual Attribute attribute(const std::string &name) = 0;

  virtual Bits constant(unsigned width, const Attribute &number) = 0;
  Bits constant(unsigned width, std::int64_t number) {
    return constant(width, {"", {static_cast<std::uint64_t>(number)}, {}});
  }
  /// A value that the op may choose freely.
  virtual Bits anything(unsigned width) = 0;
  /// What an op of MLIR computes, such as "arith.addf" or "math.exp", from one
  /// or two operands of the type `from`.
  virtual Bits apply(const std::string &name, const std::vector<Bits> &operands,
                     const Type &from, const Type &to) = 0;

  /// Gives the next bits of the results: a field, a whole result, or any part.
  virtual void give(Bits bits) = 0;
  void give(const std::vector<Bits> &fields) {
    for (Bits field : fields)
      give(field);
  }
  virtual void undefinedIf(Bits condition, const std::string &why) = 0;
  /// The value, or poison if the condition holds. All operators but `select`
  /// give poison if an operand is poison.
  virtual Bits poisonIf(Bits condition, Bits value) = 0;
  /// This form of the op has no meaning.
  virtual void refuse() = 0;

  /// A register. It holds `first` in the first cycle, and in each later one
  /// what `setNext` got in the cycle before.
  virtual Bits state(Bits first) = 0;
  virtual void setNext(Bits state, Bits next) = 0;
  /// The op is an instance of the function that the attribute `symbol` names,
  /// with its operands and results. If that has no body, the attribute `name`
  /// tells this instance from others.
  virtual void instantiate(const std::string &symbol,
                           const std::string &name) = 0;

  enum Operator : std::uint8_t {
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    And,
    Or,
    Xor,
    Shl,
    LShr,
    AShr,
    Equal,
    ULess,
    SLess,
    Concat,
    Select,
    Slice,
    ZExt,
    SExt,
  };
  /// The functions below are easier to use than this.
  virtual Bits compute(Operator kind, const std::vector<Bits> &operands,
                       unsigned width, unsigned lowest) = 0;
};

inline Bits Bits::like(std::int64_t number) const {
  return op->constant(width, number);
}
inline Bits Bits::slice(unsigned lowest, unsigned count) const {
  return op->compute(Op::Slice, {*this}, count, lowest);
}
inline Bits Bits::zext(unsigned to) const {
  return op->compute(Op::ZExt, {*this}, to, 0);
}
inline Bits Bits::sext(unsigned to) const {
  return op->compute(Op::SExt, {*this}, to, 0);
}

// Both operands have one width. Sums and products wrap, a shift by the width or
// more shifts all bits out, and a division by zero gives what SMT-LIB says.
#define PLUMB_OPERATOR(name, kind, resultWidth)                                \
  inline Bits name(Bits a, Bits b) {                                           \
    return a.op->compute(Op::kind, {a, b}, resultWidth, 0);                    \
  }
PLUMB_OPERATOR(operator+, Add, a.width)
PLUMB_OPERATOR(operator-, Sub, a.width)
PLUMB_OPERATOR(operator*, Mul, a.width)
PLUMB_OPERATOR(operator&, And, a.width)
PLUMB_OPERATOR(operator|, Or, a.width)
PLUMB_OPERATOR(operator^, Xor, a.width)
PLUMB_OPERATOR(udiv, UDiv, a.width)
PLUMB_OPERATOR(sdiv, SDiv, a.width)
PLUMB_OPERATOR(urem, URem, a.width)
PLUMB_OPERATOR(srem, SRem, a.width)
PLUMB_OPERATOR(shl, Shl, a.width)
PLUMB_OPERATOR(lshr, LShr, a.width)
PLUMB_OPERATOR(ashr, AShr, a.width)
PLUMB_OPERATOR(eq, Equal, 1)
PLUMB_OPERATOR(ult, ULess, 1)
PLUMB_OPERATOR(slt, SLess, 1)
#undef PLUMB_OPERATOR

inline Bits operator~(Bits a) { return a ^ a.like(-1); }
inline Bits concat(Bits high, Bits low) {
  return high.op->compute(Op::Concat, {high, low}, high.width + low.width, 0);
}
inline Bits select(Bits condition, Bits yes, Bits no) {
  return yes.op->compute(Op::Select, {condition, yes, no}, yes.width, 0);
}

class Table {
public:
  using Meaning = std::function<void(Op &)>;
  /// The types of the fields of a value. Unset if the type has no meaning.
  using Fields = std::function<std::optional<std::vector<Type>>(const Type &)>;

  Table() = default;
  Table(const Table &) = delete;
  Table &operator=(const Table &) = delete;
  virtual ~Table() = default;

  virtual void op(const std::string &name, Meaning meaning) = 0;
  /// `name` has no `!` and no parameters, as in "my.pair".
  virtual void type(const std::string &name, Fields fields) = 0;
  /// An op that defines a function, and the op that returns from it.
  virtual void function(const std::string &name,
                        const std::string &terminator) = 0;
  /// An attribute that changes nothing, on any op of this plugin.
  virtual void ignore(const std::string &attribute) = 0;
  /// The dialect says what its ops do with poison. Otherwise a call is not
  /// judged if the input gives them any.
  virtual void takesPoison(const std::string &dialect) = 0;
};

} // namespace plumb::plugin

/// The number in the name is the version of this interface.
#define PLUMB_SEMANTICS(name)                                                  \
  extern "C" [[gnu::visibility("default")]] void plumbSemantics1(              \
      plumb::plugin::Table &(name))
