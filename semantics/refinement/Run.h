// One call of the input's function or of the output's, and what a caller can
// see of it.
#pragma once

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "semantics/machine/Machine.h"
#include "semantics/refinement/Inputs.h"
#include "llvm/ADT/StringSet.h"

namespace plumb::semantics {

/// A function before and after a pipeline.
struct Versions {
  Program &program;
  FunctionOpInterface before, after;
  /// The declarations of the input, by name. A print has its `nameOfPrint`.
  const llvm::StringSet<> &declared;
  /// These arguments were tensors, so their memory is the function's to use.
  llvm::SmallBitVector wasTensor = {};
  /// It had tensors, linalg or complex numbers. Their lowering has chosen an
  /// order for float ops and calls, and has casts and buffers of its own that
  /// may go wrong.
  bool wasLowered = false;

  /// Whether the output's arguments and results can stand for the input's.
  bool haveFittingSignatures() const;
};

/// Ops that print count as calls, each under a name of its own.
std::string nameOfPrint(Operation *op);

/// What a caller sees of one value. Of a memref, that is its sizes and its
/// elements.
struct Sight {
  Lanes lanes;
  SmallVector<Scalar, 4> scalars;
  unsigned rank = 0;
  bool isList = false;

  void add(ArrayRef<Lane> more, ArrayRef<Scalar> theirs) {
    llvm::append_range(lanes, more);
    llvm::append_range(scalars, theirs);
  }
  /// A long list is cut to a part that has this lane.
  std::string spell(size_t lane = 0) const;
};

struct Call {
  std::string name;
  Operation *op;
  std::vector<Sight> arguments;
};

/// The branches that a run on variables takes.
class Path {
public:
  std::optional<bool> decide(const Term &condition);
  /// Moves on to the next path. Returns false after the last.
  bool advance();

  Term condition = Term::truth(true);

private:
  SmallVector<bool> ways;
  DenseMap<Z3_ast, bool> decided;
};

class Run : public World {
public:
  /// `input` is the input's run, if this is the output's. `path` is for
  /// variables.
  Run(const Versions &versions, Inputs &inputs, Machine::Options options,
      const Run *input = nullptr, Path *path = nullptr);

  void execute();
  std::vector<std::string> spellArguments();

  Machine machine;
  std::vector<Sight> results;
  std::vector<Call> calls;
  /// The number and the address of each argument that has memory.
  SmallVector<std::pair<unsigned, uint64_t>> buffers;

private:
  std::optional<bool> decide(const Term &condition) override {
    return path->decide(condition);
  }
  Term garbage(unsigned width) override {
    return inputs.garbage(garbageCount++, width);
  }
  bool callOut(Execution &execution, StringRef callee) override;

  Lanes makeValue(Type type, uint64_t source, Buffer::Kind kind);
  Lanes makeArguments();
  Sight look(Type type, ArrayRef<Lane> lanes);
  std::vector<Sight> look(TypeRange types, ArrayRef<Lane> lanes);

  const Versions &versions;
  Inputs &inputs;
  const Run *input;
  Path *path;
  uint64_t garbageCount = 0;
};

} // namespace plumb::semantics
