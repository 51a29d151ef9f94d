// The functions of a module, made ready to run many times.
#pragma once

#include "mlir/IR/SymbolTable.h"
#include "semantics/machine/Flags.h"
#include "semantics/values/Layout.h"
#include "llvm/ADT/StringMap.h"

#include <set>

namespace plumb::semantics {

class Execution;

/// What an op does. An empty one is a terminator that only hands on its
/// operands.
using Meaning = std::function<void(Execution &)>;
using Meanings = llvm::StringMap<Meaning>;

/// Some of the lanes of a frame.
struct Slice {
  unsigned first = 0, count = 0;
};

struct Instruction {
  Operation *op;
  const Meaning *meaning;
  Flags flags;
  SmallVector<Slice, 3> operands = {};
  Slice results = {};
  /// The first lane of the first operand, and of the first result.
  Scalar in = {}, out = {};
};

/// A function, or the initializer of a global.
struct Routine {
  struct Code {
    Slice arguments;
    SmallVector<Scalar> scalars = {};
    std::vector<Instruction> instructions = {};
  };

  DenseMap<Block *, Code> blocks;
  DenseMap<Value, Slice> values;
  unsigned lanes = 0;
  /// The functions and globals that it names.
  SmallVector<Operation *> symbols;
  /// The ops that have no semantics, or none on their types.
  std::set<std::string> missing;
};

class Program {
public:
  Program(const Meanings &meanings, Layout &layout)
      : layout(layout), meanings(meanings) {}

  const Routine &routineOf(Operation *function);
  /// What keeps the function, or one that it calls, from running.
  std::set<std::string> findMissing(Operation *function);
  /// Null if there is none.
  Operation *lookUp(Operation *user, SymbolRefAttr symbol) {
    return symbols.lookupNearestSymbolFrom(user, symbol);
  }

  Layout &layout;

private:
  Slice place(ValueRange values, Routine &routine);
  void compile(Block &block, Routine &routine);

  const Meanings &meanings;
  SymbolTableCollection symbols;
  DenseMap<Operation *, std::unique_ptr<Routine>> routines;
  DenseMap<Operation *, std::set<std::string>> allMissing;
};

} // namespace plumb::semantics
