// The functions of an input and of its output, made ready to run many times.
#pragma once

#include "semantics/machine/Flags.h"
#include "semantics/machine/ForeignMeanings.h"
#include "semantics/machine/Function.h"
#include "semantics/world/Target.h"
#include "llvm/ADT/StringSet.h"

#include <set>

namespace plumb::semantics {

/// What is known of the two modules, apart from their ops.
struct Pairing {
  /// For each symbol of either module, the one with its name in the other.
  DenseMap<Operation *, Operation *> counterparts;
  /// The declarations of the input, by name. A print has its `nameOfPrint`.
  llvm::StringSet<> declared;
  Target target;
  /// Null if only our own table gives meanings.
  ForeignMeanings *foreign = nullptr;
};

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
  /// For an elementwise op on tensors: the same op on one element of each.
  Region *twin = nullptr;
  /// The op is on tensors, and says that it may run where it is not needed.
  bool isSpeculatable = false;
};

/// A function, or a global with its initializer.
struct Routine {
  struct Code {
    Slice arguments;
    SmallVector<Scalar> scalars = {};
    std::vector<Instruction> instructions = {};
    /// None of its ops has undefined behaviour or an effect.
    bool isTotal = true;
    /// The values from outside that its ops use.
    SmallVector<Slice, 0> captures = {};
  };

  DenseMap<Block *, Code> blocks;
  DenseMap<Value, Slice> values;
  DenseMap<Operation *, std::unique_ptr<Region>> twins;
  unsigned lanes = 0;
  /// The functions and globals that it names.
  SmallVector<Operation *> symbols;
  /// The ops that have no semantics, or none with their types or attributes.
  std::set<std::string> missing;
  Remedy remedy = Remedy::None;
  /// The narrowings that hold of any run that gets here.
  Narrowings narrowings;
};

/// What a module's own ops may do to one of its globals.
struct GlobalUses {
  bool mayRead = false, mayWrite = false;
};

class Program {
public:
  /// `module` gives the data layout.
  Program(const Meanings &meanings, const Pairing &pairing, Operation *module,
          int64_t vscale);
  Program(const Program &) = delete;

  const Routine &routineOf(Operation *symbol);
  /// What a symbol needs, with all that it uses.
  struct Needs {
    std::set<std::string> missing;
    Remedy remedy = Remedy::None;
    bool needsVscale = false, hasState = false;
  };
  const Needs &needsOf(Operation *symbol);
  /// Null if there is none.
  Operation *lookUp(Operation *user, SymbolRefAttr symbol) {
    return lookUpSymbol(user, symbol, symbols);
  }
  GlobalUses usesOf(Operation *global);

  const Pairing &pairing;
  Layout layout;

private:
  Slice place(ValueRange values, Routine &routine);
  /// Null if the op has no semantics.
  const Meaning *findMeaning(Operation *op, DictionaryAttr properties,
                             Routine &routine);
  const Meaning *lookUpMeaning(Operation *op) const;
  void compile(Block &block, Routine &routine);

  const Meanings &meanings;
  SymbolTableCollection symbols;
  DenseMap<Operation *, std::unique_ptr<Routine>> routines;
  std::map<Operation *, Needs> needs;
  DenseMap<Operation *, GlobalUses> globalUses;
  DenseSet<Operation *> scanned;
};

} // namespace plumb::semantics
