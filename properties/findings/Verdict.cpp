#include "properties/findings/Verdict.h"

#include "llvm/Support/ErrorHandling.h"

namespace plumb {

llvm::StringRef reasonOf(Skip skip) {
  switch (skip) {
  case Skip::BlackBox:
    return "the tool is a black box";
  case Skip::SilentConversionHook:
    return "the hook on conversions does not fire in this tool";
  case Skip::SilentDestructionHook:
    return "the hooks on ops and blocks that come or go do not fire in this "
           "tool";
  case Skip::SilentRewriterHook:
    return "a hook on the conversion's rewriter does not fire in this tool";
  case Skip::SilentErasureHook:
    return "a hook on the greedy driver or on erasing does not fire in this "
           "tool";
  case Skip::SilentRewriteHook:
    return "a hook on the greedy driver, the walk driver or folders does not "
           "fire in this tool";
  case Skip::SilentHeapHook:
    return "the hook on malloc does not fire in this tool";
  case Skip::SanitizersHeap:
    return "the tool has the heap of a sanitizer other than AddressSanitizer";
  case Skip::UnknownErrorText:
    return "this driver words its errors in a way that mlir-plumb does not "
           "know";
  case Skip::ExpectsErrors:
    return "the test expects an error, and this may be it";
  case Skip::VerifierOff:
    return "the flags turn the verifier off";
  case Skip::NoListener:
    return "the case runs without a listener";
  case Skip::NotRepeated:
    return "the case runs only once";
  case Skip::OnlyProfiled:
    return "checking would distort the profile";
  case Skip::OnlyInjected:
    return "the case checks only an injected failure";
  case Skip::BrokenRule:
    return "the scenario breaks the rules";
  case Skip::Died:
    return "the case crashed or hung";
  case Skip::TooManyCasts:
    return "the casts behind a use stand for too many values to follow";
  case Skip::EarlierFinding:
    return "another finding ended the case";
  case Skip::PassFailed:
    return "a pass failed";
  case Skip::Refused:
    return "the tool ended itself with a message that --refusal matches";
  case Skip::InvalidBefore:
    return "the IR was invalid before the conversion";
  case Skip::RootReplaced:
    return "the conversion replaced the op that it ran on by one that is not "
           "isolated from above";
  case Skip::OwnDriver:
    return "the pass applies patterns with a driver of its own";
  case Skip::Analysis:
    return "an analysis works on a copy of the IR";
  case Skip::Budget:
    return "the budget ran out: the IR is too large to compare around each "
           "pattern";
  case Skip::Untraced:
    return "a change far from any pattern's op could not be traced";
  case Skip::NotInjected:
    return "the pattern to fail did not succeed that often";
  case Skip::PlanAllowsFailure:
    return "one driver failed, as the scenario's plan allows";
  case Skip::FailsOnUnreachable:
    return "one driver failed, and the input has an unreachable block";
  case Skip::ReplicaDiverged:
    return "a pass failed in the replica, which is confined, but not in the "
           "command";
  case Skip::ReplicaTooSlow:
    return "the command's pipeline ended, but its replica did not within "
           "--timeout";
  case Skip::NoExecutor:
    return "mlir-plumb was built for an MLIR without mlir-opt, and so without "
           "semantics";
  case Skip::NoSemantics:
    return "an op has no semantics";
  case Skip::InterpreterDeclines:
    return "the interpreter gave no result";
  case Skip::FoldersDecline:
    return "the result depends on an op that does not fold";
  case Skip::NoDefinedResult:
    return "no call was found for which the input's behaviour is defined";
  case Skip::Unreadable:
    return "mlir-opt cannot read the input or the output";
  case Skip::NotLowered:
    return "the passes that lower it to ops with semantics failed";
  case Skip::SignatureChanged:
    return "a function is gone, or has a signature that cannot be followed";
  case Skip::OutOfSteps:
    return "a function runs past the step limit";
  case Skip::DataLayoutChanged:
    return "the data layout has changed";
  case Skip::OutsideOfFunctions:
    return "ops that stand outside of any function have changed";
  case Skip::FittedToCallers:
    return "a private function differs, but perhaps only on calls that its "
           "callers do not make";
  case Skip::CallsTooDeep:
    return "calls nest past the depth limit";
  case Skip::Unspecified:
    return "the documentation does not say what an op does on the calls that "
           "were tried";
  case Skip::HugeObject:
    return "an object has 2^40 bytes or more";
  case Skip::MadeUpAddress:
    return "a function uses an address that lies in no object, or cuts one "
           "short";
  case Skip::BeyondAssumptions:
    return "each call breaks an assumption, such as that affine arithmetic "
           "does not overflow";
  case Skip::SolverError:
    return "the solver reported an error";
  case Skip::SeveralResults:
    return "the results differ, but the input allows several";
  case Skip::Approximation:
    return "the results differ, but a pass or a pattern approximates on "
           "purpose";
  case Skip::ComparisonDied:
    return "the comparison itself crashed or ran out of time";
  case Skip::StageFailed:
    return "an earlier stage of its RUN line failed";
  case Skip::Interrupted:
    return "the run was interrupted";
  case Skip::OutOfTime:
    return "the run's time was up";
  case Skip::ExpectsBadInput:
    return "its input is invalid, as the test expects, so no pass ran";
  case Skip::Avoided:
    return "it has what --avoid rules out";
  case Skip::NoConversion:
    return "it runs no conversion, so the other driver's run stands for both";
  case Skip::RecordedSkip:
    return "its record says not to run it";
  case Skip::OnlyOnStock:
    return "the drill runs no conversion, and so only on stock";
  case Skip::BeyondStock:
    return "the scenario asks for more than the stock driver promises";
  }
  llvm_unreachable("each skip has a reason");
}

void Verdicts::skip(llvm::ArrayRef<Property> properties, Skip reason) {
  for (Property property : properties)
    markOf(property).skip = markOf(property).skip.value_or(reason);
}

void Verdicts::add(Finding finding) {
  markOf(finding.property).violated = true;
  findings.push_back(std::move(finding));
}

void Verdicts::add(Property property, Verdict verdict,
                   const Evidence &evidence) {
  if (verdict.skip)
    skip(property, *verdict.skip);
  else if (!verdict.isViolated())
    hold(property);
  for (Violation &violation : verdict.violations)
    add({property, std::move(violation), evidence});
}

void Verdicts::mergeMarks(const Verdicts &other) {
  for (auto [ours, theirs] : llvm::zip(marks, other.marks))
    ours |= theirs;
}

void VerdictCounts::add(const Verdicts &verdicts) {
  for (auto [row, mark] : llvm::zip(rows, verdicts.marks)) {
    row.violated += mark.violated;
    bool holds = mark.held && !mark.violated && !mark.skip;
    row.held += holds;
    row.proved += holds && mark.hasProved && !mark.hasTested;
    if (!mark.skip)
      continue;
    ++row.gaps[static_cast<size_t>(*mark.skip)];
    row.skipped[static_cast<size_t>(*mark.skip)] += !mark.violated;
  }
}

void VerdictCounts::add(const VerdictCounts &other) {
  for (auto [ours, theirs] : llvm::zip(rows, other.rows)) {
    ours.held += theirs.held;
    ours.proved += theirs.proved;
    ours.violated += theirs.violated;
    for (size_t reason = 0; reason < skipCount; ++reason) {
      ours.skipped[reason] += theirs.skipped[reason];
      ours.gaps[reason] += theirs.gaps[reason];
    }
  }
}

bool Verdicts::hasFindingInIR() const {
  return llvm::any_of(findings, [](const Finding &finding) {
    return !leavesIRSound(finding.property);
  });
}

} // namespace plumb
