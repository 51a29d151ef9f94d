// A program on tensors. Its sizes come from a small set, so that values can
// meet, and all its dynamic sizes are one number.
#pragma once

#include "generators/programs/Writer.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace plumb::gen::program {

class TensorWriter : public Writer {
public:
  using Writer::Writer;

  Type tensorOf(Shape shape) const { return usual.withShape(std::move(shape)); }
  int pickSize() { return choices.pick(sizes); }
  /// A size that is not dynamic, and not 0.
  int pickFixedSize();
  Shape pickShape(unsigned rank);
  Shape pickOrder(size_t rank);
  /// Mostly a recent one, with a rank in this range.
  Value pickTensor(unsigned leastRank = 0, unsigned mostRank = 4,
                   bool isFixed = false);
  /// As `use`, for a tensor.
  Value tensor(const Type &type);
  /// A tensor to write to, which may hold anything unless `isRead`.
  Value destination(const Type &type, bool isRead);
  /// Writes some arithmetic on these values, and gives its result.
  Value compute(const Values &arguments);
  /// The name of an op of arith that a reduction may use.
  StringRef pickCombiner();

  /// The elements of most tensors.
  Type usual;
  Shape sizes;
  /// The name of the index that each dynamic size is.
  std::string dynamicSize;

private:
  std::string dynamicSizesOf(const Type &type) const;
  Value generate(const Type &type);
};

using TensorStatement = void (*)(TensorWriter &);
void addTensorStatements(std::vector<TensorStatement> &all);
void addLinalgStatements(std::vector<TensorStatement> &all);
void addTosaStatements(std::vector<TensorStatement> &all);
/// A transform script for whichever structured ops a module has.
std::string writeScript(Choices &choices, const Dialects &dialects);

/// As in "1, 2".
std::string spellList(const Shape &numbers);
inline Shape permuted(const Shape &shape, const Shape &order) {
  Shape result;
  for (int dimension : order)
    result.push_back(shape[dimension]);
  return result;
}

} // namespace plumb::gen::program
