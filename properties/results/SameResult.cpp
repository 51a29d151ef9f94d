#include "properties/results/SameResult.h"

#include "properties/ir/Checker.h"
#include "properties/results/Subjects.h"
#include "semantics/machine/Boundary.h"
#include "semantics/ops/Globals.h"
#include "semantics/ops/Meanings.h"
#include "semantics/refinement/Refinement.h"
#include "llvm/ADT/StringExtras.h"

namespace plumb {
using semantics::Comparison;
using semantics::Function;
using semantics::Global;
using semantics::Narrowing;
using semantics::Remedy;

static bool isDeclaration(Operation *op) {
  std::optional<Function> function = Function::of(op);
  return function && function->isDeclaration;
}

/// Whether it is a function that takes or gives a type of a team's own.
static bool hasOwnType(Operation *op) {
  std::optional<Function> function = Function::of(op);
  return function && llvm::any_of(llvm::concat<Type>(function->arguments,
                                                     function->results),
                                  llvm::IsaPred<OpaqueType>);
}

namespace {
/// An input and an output, ready to run.
class Modules {
public:
  Modules(ModuleOp before, ModuleOp after, const ResultOptions &options)
      : subjects(before, after) {
    pairing.target = options.target;
    pairing.foreign = options.foreign;
    for (const Subject &subject : subjects.all) {
      if (subject.after) {
        pairing.counterparts[subject.before] = subject.after;
        pairing.counterparts[subject.after] = subject.before;
      }
      if (!isDeclaration(subject.before))
        continue;
      // A call that a lowering has made may stand for an op without effects.
      StringRef name = SymbolTable::getSymbolName(subject.before);
      if (options.unlowered.empty() ||
          options.unlowered.contains(("\"" + name + "\"").str()) ||
          options.unlowered.contains(("@" + name).str()))
        pairing.declared.insert(name);
    }
    before.walk([&](Operation *op) {
      if (op->getName().getStringRef() == "vector.print")
        pairing.declared.insert(semantics::nameOfPrint(op));
      if (op->getName().getStringRef() == "transform.structured.vectorize")
        pairing.target.hasLongVectors = true;
    });
  }

  /// An input without a data layout gets the one that the pipeline has given
  /// it.
  semantics::Programs &programsFor(const Subject &subject) {
    Operation *scope = findDataLayout(subject.before);
    scope = scope ? scope : findDataLayout(subject.after);
    return programs
        .try_emplace(scope, semantics::allMeanings(), pairing,
                     scope ? scope : subjects.all.front().before)
        .first->second;
  }

  semantics::Program::Needs findNeeds(const Subject &subject) {
    semantics::Program::Needs all;
    for (Operation *op :
         {subject.before, subject.isChanged ? subject.after : nullptr})
      if (op) {
        semantics::Program::Needs own = programsFor(subject).at().needsOf(op);
        all.missing.merge(own.missing);
        all.remedy = std::max(all.remedy, own.remedy);
      }
    return all;
  }

  Subjects subjects;

private:
  semantics::Pairing pairing;
  std::map<Operation *, semantics::Programs> programs;
};

/// What has become of one subject.
struct Judgement {
  /// From the best to the worst.
  enum Kind : uint8_t { None, Proved, Tested, Skipped, Wrong };
  Kind kind = None;
  Skip reason = {};
  std::set<std::string> missing = {};
  Remedy remedy = Remedy::None;
  semantics::Narrowings narrowings = {};
  semantics::Witness witness = {};

  static Judgement skipped(Skip reason, std::set<std::string> missing = {},
                           Remedy remedy = Remedy::None) {
    return {Skipped, reason, std::move(missing),
            reason == Skip::FoldersDecline ? Remedy::Plugin : remedy};
  }
};

StringRef adviceFor(Remedy remedy) {
  return std::array{
      "", "name your tool with --opt, so that its folders can run",
      "give a plugin with --semantics, or passes with --lower-with",
      "give passes with --lower-with, since an op has effects or regions"}
      [static_cast<size_t>(remedy)];
}

Skip reasonFor(semantics::Narrowings why) {
  if (why.has(Narrowing::Interpreter) && why.has(Narrowing::UnknownFunction))
    return Skip::InterpreterDeclines;
  for (auto [narrowing, reason] :
       {std::pair(Narrowing::Steps, Skip::OutOfSteps),
        {Narrowing::Depth, Skip::CallsTooDeep},
        {Narrowing::UnknownFunction, Skip::FoldersDecline},
        {Narrowing::SeveralResults, Skip::SeveralResults},
        {Narrowing::Unspecified, Skip::Unspecified},
        {Narrowing::HugeObject, Skip::HugeObject},
        {Narrowing::Addresses, Skip::MadeUpAddress}})
    if (why.has(narrowing))
      return reason;
  return Skip::BeyondAssumptions;
}

Judgement judgementOf(Comparison found) {
  switch (found.result) {
  case Comparison::Proved:
    return {Judgement::Proved};
  case Comparison::Tested:
    return {.kind = Judgement::Tested, .narrowings = found.narrowings};
  case Comparison::Refuted:
    return {.kind = Judgement::Wrong, .witness = std::move(found.witness)};
  case Comparison::NoSemantics:
    return Judgement::skipped(Skip::NoSemantics, {found.detail});
  case Comparison::NeverDefined:
    return Judgement::skipped(Skip::NoDefinedResult);
  case Comparison::Unjudged:
    return Judgement::skipped(reasonFor(found.narrowings));
  case Comparison::SolverError:
    return Judgement::skipped(Skip::SolverError);
  }
  llvm_unreachable("each result has a judgement");
}

/// Whether other modules can rely on all that they could before.
bool keepsPromises(const Global &before, const Global &after) {
  return before.isDefined == after.isDefined &&
         (!before.isPublic ||
          (after.isPublic && before.isConstant == after.isConstant &&
           before.alignment <= after.alignment));
}

class Checker {
public:
  Checker(ModuleOp before, ModuleOp after, const ResultOptions &options)
      : options(options), modules(before, after, options) {}

  ResultVerdict check() {
    const std::vector<Subject> &all = modules.subjects.all;
    std::vector<Judgement> judgements(all.size());
    bool wantsAll = options.function.empty();
    for (auto [subject, judgement] : llvm::zip(all, judgements))
      if (wantsAll ? !subject.isOnlyCalled : subject.path == options.function) {
        judgement = judge(subject);
        record(subject, judgement, /*isReported=*/true);
      }
    if (wantsAll)
      judgeCallees(judgements);
    if (!result.verdict && hasUnknownUnchanged)
      result.verdict = Verdict::skipped(Skip::NoSemantics);
    return std::move(result);
  }

private:
  /// A private function has the verdict of its callers, if all of those hold.
  void judgeCallees(std::vector<Judgement> judgements) {
    const std::vector<Subject> &all = modules.subjects.all;
    SmallVector<size_t> pending = llvm::to_vector(llvm::seq(all.size()));
    while (!pending.empty()) {
      size_t caller = pending.pop_back_val();
      for (size_t callee : all[caller].uses)
        if (all[callee].isOnlyCalled &&
            judgements[callee].kind < judgements[caller].kind) {
          judgements[callee] = {.kind = judgements[caller].kind,
                                .narrowings = judgements[caller].narrowings};
          pending.push_back(callee);
        }
    }
    for (auto [subject, callers] : llvm::zip(all, judgements)) {
      if (!subject.isOnlyCalled || isDeclaration(subject.before))
        continue;
      bool isCovered = callers.kind == Judgement::Proved ||
                       callers.kind == Judgement::Tested;
      Judgement own = subject.isChanged && isCovered ? callers : judge(subject);
      if (own.kind == Judgement::Wrong && callers.kind != Judgement::Wrong)
        own = Judgement::skipped(Skip::FittedToCallers);
      record(subject, own, /*isReported=*/false);
    }
  }

  void noteUnchanged(const Subject &subject) {
    bool isFunction = Function::of(subject.before).has_value();
    if (!subject.isSymbol || Global::of(subject.before) ||
        llvm::all_of(subject.before->getRegions(),
                     std::mem_fn(&Region::empty))) {
      // The search for the origin of a wrong global passes through here.
      if (options.stimulus)
        verdict();
      return;
    }
    ++result.counts.unchanged;
    if (!isFunction || result.verdict)
      return;
    if (options.stimulus || modules.findNeeds(subject).missing.empty())
      verdict();
    else
      hasUnknownUnchanged = true;
  }

  /// Whether nothing can tell what has become of it, except through its users.
  bool isSeenOnlyByUsers(const Subject &subject) {
    if (isDeclaration(subject.before))
      return true;
    if (std::optional<Global> global = Global::of(subject.before)) {
      if (global->isPublic || global->isConstant || !subject.after)
        return !global->isPublic || (!global->isDefined && !subject.after);
      semantics::GlobalUses uses =
          modules.programsFor(subject).at().usesOf(subject.before);
      return !uses.mayRead || !uses.mayWrite;
    }
    return !subject.after && !modules.subjects.hasNewUnusedSymbol &&
           SymbolTable::getSymbolVisibility(subject.before) !=
               SymbolTable::Visibility::Public;
  }

  Judgement judge(const Subject &subject) {
    if (!subject.isChanged) {
      noteUnchanged(subject);
      return {};
    }
    if (!subject.isSymbol)
      return Judgement::skipped(Skip::OutsideOfFunctions);
    if (isSeenOnlyByUsers(subject))
      return {};
    Judgement found = compare(subject);
    for (const std::string &name :
         {SymbolTable::getSymbolName(subject.before).str(), std::string()})
      if (found.kind == Judgement::Skipped && options.notLowered.contains(name))
        return Judgement::skipped(Skip::NotLowered,
                                  {options.notLowered.at(name)});
    return found;
  }

  Judgement compare(const Subject &subject) {
    semantics::Program::Needs needs = modules.findNeeds(subject);
    if (!needs.missing.empty())
      return Judgement::skipped(Skip::NoSemantics, std::move(needs.missing),
                                needs.remedy);

    semantics::Versions versions{modules.programsFor(subject), subject.before,
                                 subject.after, !options.unlowered.empty()};
    if (!subject.after || !versions.haveFittingSignatures())
      return Judgement::skipped(Skip::SignatureChanged, {},
                                subject.after && hasOwnType(subject.before)
                                    ? Remedy::Plugin
                                    : Remedy::None);
    if (std::optional<Global> global = Global::of(subject.before);
        global && !keepsPromises(*global, *Global::of(subject.after)))
      return Judgement::skipped(Skip::SignatureChanged);
    if (hasOtherDataLayout(subject))
      return Judgement::skipped(Skip::DataLayoutChanged);
    if (options.willCompare)
      options.willCompare();
    return judgementOf(options.stimulus
                           ? compareOn(versions, *options.stimulus)
                           : semantics::compare(versions, options.effort));
  }

  Verdict &verdict() {
    return result.verdict ? *result.verdict : result.verdict.emplace();
  }

  void record(const Subject &subject, const Judgement &judgement,
              bool isReported) {
    FunctionCounts &counts = result.counts;
    if (judgement.kind == Judgement::None)
      return;
    Verdict &all = verdict();
    counts.proved += judgement.kind == Judgement::Proved;
    counts.tested += judgement.kind == Judgement::Tested;
    counts.violated += judgement.kind == Judgement::Wrong;
    auto remark = [&](const Twine &text) {
      result.remarks.push_back(
          {positionOf(subject.before->getLoc()),
           ((subject.isSymbol ? "@" + subject.path : "the module") + text)
               .str()});
    };
    if (judgement.kind == Judgement::Tested) {
      SmallVector<StringRef> names;
      judgement.narrowings.forEach([&](Narrowing name) {
        ++counts.narrowings[names.emplace_back(nameOf(name)).str()];
      });
      remark(" was tested, and not proved: " + llvm::join(names, "; "));
    }
    if (judgement.kind == Judgement::Wrong && isReported)
      all.violations.emplace_back(WrongResult{
          SymbolTable::getSymbolName(subject.before).str(), subject.path,
          positionOf(subject.before->getLoc()), judgement.witness});
    if (judgement.kind != Judgement::Skipped)
      return;
    all += Verdict::skipped(judgement.reason);
    remark(" was skipped: " + reasonOf(judgement.reason) +
           (judgement.missing.empty() ? "" : ": ") +
           llvm::join(judgement.missing, ", ") +
           (judgement.remedy == Remedy::None ? "" : "; ") +
           adviceFor(judgement.remedy));
    if (judgement.remedy != Remedy::None)
      ++counts.remedies[adviceFor(judgement.remedy).str()];
    ++counts.skipped[reasonOf(judgement.reason).str()];
    for (const std::string &name : judgement.missing)
      ++(judgement.reason == Skip::NotLowered ? counts.notLowered
                                              : counts.withoutSemantics)[name];
  }

  const ResultOptions &options;
  Modules modules;
  ResultVerdict result;
  bool hasUnknownUnchanged = false;
};
} // namespace

ResultVerdict checkSameResult(ModuleOp before, ModuleOp after,
                              const ResultOptions &options) {
  return Checker(before, after, options).check();
}

} // namespace plumb
