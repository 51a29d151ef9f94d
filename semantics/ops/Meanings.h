// What each op computes. Where several dialects have one op, they share its
// meaning.
#pragma once

#include "semantics/machine/View.h"

namespace plumb::semantics {

const Meanings &allMeanings();

/// One lane of an op that works on each lane alone.
struct Lanewise {
  Machine &machine;
  const Flags &flags;
  const Scalar &in, &out;
  /// The operands. Those that the op lacks are the first again.
  const Term &a, &b, &c;
  /// Whether the second operand is poison.
  const Term &isSecondPoison;
  /// Whether the result is. At first, whether any operand is.
  Term poison;
};
using LaneMeaning = std::function<Term(Lanewise &)>;

class Table {
public:
  /// `names` are separated by spaces.
  void add(StringRef names, const Meaning &meaning);
  void addLanewise(StringRef names, const LaneMeaning &meaning);
  void addTerminators(StringRef names) { add(names, nullptr); }
  template <typename Op>
  void add(void (*meaning)(Op, Execution &)) {
    add(Op::getOperationName(), [=](Execution &execution) {
      meaning(cast<Op>(execution.op), execution);
    });
  }

  Meanings meanings;
  llvm::StringMap<LaneMeaning> ofLanes;
};

void addIntegerOps(Table &table);
void addFloatOps(Table &table);
void addValueOps(Table &table);
void addControlOps(Table &table);
void addAffineOps(Table &table);
void addMemRefOps(Table &table);
void addVectorOps(Table &table);
void addVectorReductions(Table &table);
void addVectorMemoryOps(Table &table);
void addLlvmOps(Table &table);

/// Applies the op with that name, which works on each lane alone, without
/// flags.
Lane applyOp(StringRef name, Machine &machine, const Scalar &scalar,
             const Lane &a, const Lane &b);
/// The same, for a kind of reduction or of atomic update, such as "add" or
/// "maxs".
Lane combine(StringRef kind, Execution &execution, const Scalar &scalar,
             const Lane &a, const Lane &b);
Term isNan(const Term &bits, const llvm::fltSemantics &format);

/// The lanes of a constant. Unset if the attribute is of a kind without
/// semantics.
std::optional<Lanes> lanesOfConstant(Attribute value, ArrayRef<Scalar> scalars);
/// The address of a global, which gets its buffer when it is first used.
uint64_t addressOfGlobal(Machine &machine, Operation *global,
                         function_ref<uint64_t()> allocate);

/// Visits each point of a parallel loop, in the order that the machine wants.
void forEachPoint(Machine &machine, ArrayRef<Lane> lower, ArrayRef<Lane> upper,
                  ArrayRef<Lane> steps,
                  function_ref<void(ArrayRef<Lane>)> visit);
/// Runs a loop whose body takes the counter and then `carried`, and gives what
/// it carries out.
Lanes runLoop(Machine &machine, Region &body, const Lane &lower,
              const Lane &upper, const Lane &step, bool isSigned,
              Lanes carried);

/// These two are for a vector at a place in a memref. Lanes that the mask turns
/// off are not touched.
void loadVector(Execution &execution, const View &view, ArrayRef<Lane> start,
                ArrayRef<Lane> mask = {});
void storeVector(Execution &execution, const View &view, ArrayRef<Lane> start,
                 Value vector, ArrayRef<Lane> mask = {});

inline int64_t positionOf(ArrayRef<int64_t> index, ArrayRef<int64_t> shape) {
  int64_t position = 0;
  for (auto [dimension, size] : llvm::enumerate(shape))
    position =
        (position * size) + (dimension < index.size() ? index[dimension] : 0);
  return position;
}

} // namespace plumb::semantics
