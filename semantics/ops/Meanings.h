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
  /// The op and the number of the lane, unless this is a step of another op.
  Operation *op = nullptr;
  size_t index = 0;
};
using LaneMeaning = std::function<Term(Lanewise &)>;

/// Adds a step of bytecode for one lane of the float op with this name.
/// `meaning` has to outlive the bytecode.
Term compileFloatOp(const Lanewise &x, StringRef name,
                    const LaneMeaning &meaning);

/// The ops that one call has added to a table. Names are separated by spaces,
/// and `Treatment` says what these three mean.
class Entries {
public:
  Entries consuming(StringRef names) {
    return treat(names, Treatment::Consumed);
  }
  Entries trusting(StringRef names) { return treat(names, Treatment::Trusted); }
  Entries refusing(StringRef names) { return treat(names, Treatment::Refused); }

  /// Whether the ops are free of undefined behaviour. Lanewise ones are at
  /// first.
  Entries total(bool isTotal = true) {
    for (Meaning *meaning : meanings)
      meaning->isTotal = isTotal;
    return *this;
  }

  SmallVector<Meaning *> meanings;

private:
  Entries treat(StringRef names, Treatment treatment);
};

class Table {
public:
  using Run = std::function<void(Execution &)>;

  /// `names` are separated by spaces.
  Entries add(StringRef names, const Run &run);
  Entries addLanewise(StringRef names, const LaneMeaning &meaning);
  /// For terminators that only hand on their operands, and for symbols.
  Entries addPassive(StringRef names) { return add(names, nullptr); }
  template <typename Op>
  Entries add(void (*meaning)(Op, Execution &)) {
    return add(Op::getOperationName(), [=](Execution &execution) {
      meaning(cast<Op>(execution.op), execution);
    });
  }

  Meanings meanings;
  llvm::StringMap<LaneMeaning> ofLanes;
};

inline constexpr llvm::StringLiteral
    fastMath = "fastmath fastmathFlags",
    aliasMetadata = "access_groups alias_scopes noalias_scopes tbaa";

void addIntegerOps(Table &table);
void addFloatOps(Table &table);
void addValueOps(Table &table);
void addCallOps(Table &table);
void addControlOps(Table &table);
void addParallelOps(Table &table);
void addAffineOps(Table &table);
void addGlobalOps(Table &table);
void addMemRefOps(Table &table);
void addMemRefViews(Table &table);
void addVectorOps(Table &table);
void addVectorReductions(Table &table);
void addVectorMemoryOps(Table &table);
void addLlvmPointerOps(Table &table);
void addLlvmMemoryOps(Table &table);
void addMathOps(Table &table);
void addComplexOps(Table &table);
void addTensorOps(Table &table);
void addTensorViews(Table &table);
void addBufferizationOps(Table &table);
void addLinalgOps(Table &table);
void addLinalgAggregates(Table &table);
void addTosaOps(Table &table);
void addGpuOps(Table &table);
void addSpirvOps(Table &table);
void addSpirvMemoryOps(Table &table);
/// For ops that have their meanings already.
void addCompiledForms(Table &table);

/// Applies the op with that name, which works on each lane alone.
Lane applyOp(StringRef name, Machine &machine, const Scalar &scalar,
             const Lane &a, const Lane &b, const Flags &flags = {});
/// For an op whose result has another type.
Lane applyOp(StringRef name, Machine &machine, const Scalar &in,
             const Scalar &out, const Lane &a, const Lane &b,
             const Flags &flags);
/// Whether `applyOp` knows it.
bool isLanewise(StringRef name);
/// As `applyOp`, for a kind of reduction or of atomic update, such as "add" or
/// "maxs".
Lane combine(StringRef kind, Execution &execution, const Scalar &scalar,
             const Lane &a, const Lane &b, const Flags &flags = {});
/// The op of arith that does so, such as "addi".
std::string nameOfCombiner(StringRef kind, const Scalar &scalar);
/// What `kind` leaves alone. Unset if there is no such value.
std::optional<Lane> identityOf(StringRef kind, const Scalar &scalar);

/// The lanes of a constant. Unset if the attribute is of a kind without
/// semantics.
std::optional<Lanes> lanesOfConstant(Attribute value, ArrayRef<Scalar> scalars);

/// For a number of this type.
Attribute attributeOf(const Lane &lane, Type type);

void giveConstantTensor(Execution &execution, Attribute value);

/// Counts from `lower` up to `upper`.
void count(Machine &machine, const Lane &lower, const Lane &upper,
           const Lane &step, bool isSigned,
           function_ref<void(const Term &)> visit);
/// Runs a loop whose body takes the counter and then `carried`, and gives what
/// it carries out.
Lanes runLoop(Machine &machine, Region &body, const Lane &lower,
              const Lane &upper, const Lane &step, bool isSigned,
              Lanes carried);
/// Visits each point of a parallel loop, in an order that the run chooses. In
/// bytecode `visit` is called once, and so must keep no state.
void forEachPoint(Machine &machine, ArrayRef<Lane> lower, ArrayRef<Lane> upper,
                  ArrayRef<Lane> steps, Aliasing::Race race,
                  function_ref<void(ArrayRef<Lane>)> visit);

/// Updates one element atomically, and gives the old one. `kind` is as for
/// `combine`, or empty if `update` is something else.
Lanes updateAtomically(Execution &execution, Address address, const Form &form,
                       StringRef kind,
                       function_ref<Lanes(ArrayRef<Lane>)> update);

/// Loads or stores a vector at a place in a memref. Lanes that the mask turns
/// off are not touched.
void loadVector(Execution &execution, const View &view, ArrayRef<Lane> start,
                ArrayRef<Lane> mask = {});
void storeVector(Execution &execution, const View &view, ArrayRef<Lane> start,
                 Value vector, ArrayRef<Lane> mask = {});
/// For each dimension of a memref, that of the vector which a transfer with
/// this map runs along it. A mask is in this order.
SmallVector<std::optional<unsigned>> findDimensionsAlong(AffineMap permutation);
/// For an index or a bound that a lowering may keep in 32 bits, if the pipeline
/// says so.
void useAsVectorIndex(Machine &machine, const Term &index);

/// With the layout of the op's result, and these values for its dynamic sizes.
View layOut(Execution &execution, ValueRange dynamicSizes);

} // namespace plumb::semantics
