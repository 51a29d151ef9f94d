#include "properties/results/SameResult.h"

#include "mlir/IR/OperationSupport.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "properties/ir/Checker.h"
#include "semantics/ops/Meanings.h"
#include "llvm/ADT/MapVector.h"

namespace plumb {
using semantics::Comparison;

/// By a path of names, which is the same before and after.
using Symbols =
    llvm::MapVector<std::string, Operation *, std::map<std::string, unsigned>>;

static void addSymbols(Operation *table, const std::string &path,
                       Symbols &symbols) {
  unsigned unnamed = 0;
  for (Region &region : table->getRegions())
    for (Operation &op : region.getOps()) {
      auto name =
          op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
      if (op.hasTrait<OpTrait::SymbolTable>())
        addSymbols(
            &op, path + (name ? name.str() : std::to_string(unnamed++)) + "::",
            symbols);
      else if (name)
        symbols[path + name.str()] = &op;
    }
}

static Symbols symbolsOf(ModuleOp module) {
  Symbols symbols;
  addSymbols(module, "", symbols);
  return symbols;
}

/// Its passes bring these dialects and types to ones that have semantics.
static bool isLoweredByDefault(StringRef missing) {
  return missing.ends_with(" on tensor") ||
         llvm::is_contained({"tensor", "linalg", "complex", "bufferization"},
                            missing.split('.').first);
}

namespace {
class Checker {
public:
  Checker(ModuleOp before, ModuleOp after, const ResultOptions &options)
      : before(before), after(after), options(options),
        layout(options.indexWidth != 0
                   ? options.indexWidth
                   : DataLayout(before)
                         .getTypeSizeInBits(IndexType::get(before.getContext()))
                         .getFixedValue()) {}

  ResultVerdict check() {
    index();
    std::vector<Subject> subjects = chooseSubjects(), waiting;
    for (Subject &subject : subjects)
      if (subject.isChanged && options.lower &&
          llvm::any_of(findMissing(subject), isLoweredByDefault))
        waiting.push_back(std::move(subject));
      else
        judge(subject);
    bool isLowered = waiting.empty() ||
                     (succeeded(options.lower(before, /*isInput=*/true)) &&
                      succeeded(options.lower(after, /*isInput=*/false)));
    if (isLowered && !waiting.empty())
      index();
    for (Subject &subject : waiting) {
      subject.wasLowered = true;
      isLowered ? judge(subject) : skip(Skip::NotLowered);
    }
    if (!result.verdict && hasUnknownUnchanged)
      result.verdict = Verdict::skipped(Skip::NoSemantics);
    return std::move(result);
  }

private:
  struct Subject {
    std::string path;
    Position position;
    bool isChanged;
    llvm::SmallBitVector wasTensor = {};
    bool wasLowered = false;
  };

  /// A call that a lowering has made may stand for an op without effects.
  bool isDeclaredByInput(StringRef name) const {
    return options.unlowered.empty() ||
           options.unlowered.contains(("\"" + name + "\"").str());
  }

  void index() {
    old = symbolsOf(before);
    now = symbolsOf(after);
    program.emplace(semantics::allMeanings(), layout);
    for (Operation *symbol : llvm::make_second_range(old))
      if (auto function = dyn_cast<FunctionOpInterface>(symbol);
          function && function.isExternal() &&
          isDeclaredByInput(function.getName()))
        declared.insert(function.getName());
    before.walk([&](Operation *op) {
      if (op->getName().getStringRef() == "vector.print")
        declared.insert(semantics::nameOfPrint(op));
    });
  }

  std::vector<Subject> chooseSubjects() {
    DenseMap<Operation *, SmallVector<Operation *>> users;
    SetVector<Operation *> changed;
    for (const auto &[path, symbol] : old) {
      for (Operation *used : program->routineOf(symbol).symbols)
        if (used != symbol)
          users[used].push_back(symbol);
      if (Operation *other = now.lookup(path);
          !other || !OperationEquivalence::isEquivalentTo(
                        symbol, other, OperationEquivalence::IgnoreLocations))
        changed.insert(symbol);
    }
    // The list grows as callers come into view.
    for (size_t next = 0; next < changed.size(); ++next)
      changed.insert_range(users.lookup(changed[next]));

    std::vector<Subject> subjects;
    for (const auto &[path, symbol] : old) {
      auto function = dyn_cast<FunctionOpInterface>(symbol);
      if (!function || function.isExternal() ||
          (!options.function.empty() && path != options.function) ||
          symbol->getName().getDialectNamespace() == "transform" ||
          (!function.isPublic() &&
           (users.contains(symbol) || !now.contains(path))))
        continue;
      Subject &subject = subjects.emplace_back(Subject{
          path, positionOf(symbol->getLoc()), changed.contains(symbol)});
      for (Type type : function.getArgumentTypes())
        subject.wasTensor.push_back(isa<TensorType>(type));
    }
    return subjects;
  }

  std::set<std::string> findMissing(const Subject &subject) {
    std::set<std::string> missing;
    for (const Symbols *symbols : {&old, &now})
      if (Operation *function = symbols->lookup(subject.path);
          function && (symbols == &old || subject.isChanged))
        missing.merge(program->findMissing(function));
    return missing;
  }

  Verdict &verdict() {
    return result.verdict ? *result.verdict : result.verdict.emplace();
  }

  void skip(Skip reason, const std::set<std::string> &missing = {}) {
    verdict() += Verdict::skipped(reason);
    ++result.counts.skipped[reasonOf(reason).str()];
    for (const std::string &name : missing)
      ++result.counts.withoutSemantics[name];
  }

  void judge(const Subject &subject) {
    std::set<std::string> missing = findMissing(subject);
    if (!subject.isChanged) {
      ++result.counts.unchanged;
      hasUnknownUnchanged |= !missing.empty();
      if (missing.empty() || options.stimulus)
        verdict();
      return;
    }
    if (!missing.empty())
      return skip(Skip::NoSemantics, missing);
    auto input =
             dyn_cast_if_present<FunctionOpInterface>(old.lookup(subject.path)),
         output =
             dyn_cast_if_present<FunctionOpInterface>(now.lookup(subject.path));
    semantics::Versions versions{
        *program,          input, output, declared, subject.wasTensor,
        subject.wasLowered};
    if (!input || !output || output.isExternal() ||
        !versions.haveFittingSignatures())
      return skip(Skip::SignatureChanged);
    if (options.willCompare)
      options.willCompare();
    record(subject, input.getName(),
           options.stimulus ? compareOn(versions, *options.stimulus)
                            : compare(versions, options.effort));
  }

  void record(const Subject &subject, StringRef name, Comparison found) {
    switch (found.result) {
    case Comparison::Proved:
    case Comparison::Tested:
      ++(found.result == Comparison::Proved ? result.counts.proved
                                            : result.counts.tested);
      verdict();
      return;
    case Comparison::Refuted:
      ++result.counts.violated;
      verdict().violations.emplace_back(WrongResult{name.str(), subject.path,
                                                    subject.position,
                                                    std::move(found.witness)});
      return;
    case Comparison::NoSemantics:
      return skip(Skip::NoSemantics, {found.missing});
    case Comparison::NeverDefined:
      return skip(Skip::NoDefinedResult);
    case Comparison::OutOfSteps:
      return skip(Skip::OutOfSteps);
    case Comparison::Ambiguous:
      return skip(Skip::SeveralResults);
    }
  }

  ModuleOp before, after;
  const ResultOptions &options;
  semantics::Layout layout;
  std::optional<semantics::Program> program;
  Symbols old, now;
  llvm::StringSet<> declared;
  ResultVerdict result;
  bool hasUnknownUnchanged = false;
};
} // namespace

ResultVerdict checkSameResult(ModuleOp before, ModuleOp after,
                              const ResultOptions &options) {
  return Checker(before, after, options).check();
}

} // namespace plumb
