#include "properties/blame/Diagnosis.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace plumb {

static Remark noteFor(const Blame &blamed, const Finding &finding) {
  switch (blamed.ground) {
  case Ground::EarlierBreach: {
    Remark breach = wordingOf(*finding.evidence.earlierBreach).message;
    return {breach.position, "before that, " + breach.text};
  }
  case Ground::Refusal:
    return {{},
            "the tool ended itself after that error; with --refusal, this is a "
            "clean failure"};
  case Ground::BrokenPromise:
    return {{},
            "that op does not check whether what the script asks for is sound"};
  case Ground::SeenFromOutside:
    return {{},
            "from outside, the pattern cannot be told from a folder that ran "
            "on its new ops"};
  case Ground::SeveralSuspects:
    return {{},
            "from outside, these patterns cannot be told apart: " +
                std::get<Origin>(finding.evidence.scene).step.pattern};
  case Ground::NeedsNoPattern:
    return {{},
            "this happens with all patterns turned off, so a folder or the "
            "pass's own code did it"};
  case Ground::UnreachableBlock:
    return {wordingOf(finding.violation).message.position,
            "no pattern was applied here, since the block is unreachable"};
  case Ground::SignatureNotFollowed:
    return {blamed.step->root.position,
            "this signature was converted, but the pass has no pattern that "
            "follows suit"};
  case Ground::BuiltByConverter:
    return {{},
            finding.property == Property::SameResult
                ? "each pattern was right, so it lies in the ops that a type "
                  "converter built"
                : "a type converter built this op"};
  case Ground::AppliedAnalysis:
    return {{},
            "the pattern only put in a constant that the pass had computed"};
  case Ground::VerifierOnNewOp:
    return {{}, "the verifier was looking at an op that the pattern had made"};
  case Ground::VerifierOnOutput:
    return {{}, "the verifier was looking at the output"};
  case Ground::EndlessRewriting:
    return {{},
            "the rewriting does not come to an end" +
                (finding.evidence.cycle.empty()
                     ? ""
                     : "; the cycle: " + spellCycle(finding.evidence.cycle))};
  case Ground::NullFromPass:
    return {{}, "this op had a null operand before any pattern ran"};
  case Ground::InConverter:
    return {{}, "the type converter was running"};
  case Ground::InTarget:
    return {{}, "the target's legality callback was running"};
  case Ground::InFolder:
    return {{}, "an op's folder was running"};
  case Ground::InRewriterCall:
    return {{}, "the pattern had called the rewriter"};
  case Ground::AfterPatterns:
    return {{}, "no pattern was running, but some had run"};
  case Ground::FoldsToItself:
    return {{}, "the op that was being folded uses its own result"};
  case Ground::CastUsesItself:
    return {{}, "the input has a cast that uses its own result"};
  case Ground::OnlyCastsVary:
    return {{}, "the outputs differ only in their casts"};
  default:
    return {};
  }
}

static const UnannouncedChange *unannouncedIn(const Finding &finding) {
  const auto *contract = std::get_if<ContractBreach>(&finding.violation);
  return contract ? std::get_if<UnannouncedChange>(&contract->breach) : nullptr;
}

static llvm::StringRef causeOf(const Blame &blamed, const Finding &finding) {
  if (unannouncedIn(finding))
    return severityOf(finding) == Severity::Warning ? "unannounced-change"
                                                    : "unannounced-loss";
  if (blamed.culprit == Culprit::Pattern || blamed.culprit == Culprit::Pass)
    return {};
  if (blamed.ground == Ground::FoldsToItself)
    return "op-folds-to-itself";
  if (blamed.ground == Ground::CastUsesItself)
    return "cast-uses-itself";
  return blamed.ground == Ground::OnlyCastsVary ? "casts-vary" : "";
}

static void addStep(const Blame &blamed, const Finding &finding,
                    Diagnosis &diagnosis) {
  const OpRef &root = blamed.step->root;
  diagnosis.pattern = blamed.step->pattern;
  // Some findings have no place but the step's.
  if (std::holds_alternative<Death>(finding.violation) ||
      std::holds_alternative<WrongResult>(finding.violation) ||
      std::holds_alternative<OutputVaries>(finding.violation)) {
    diagnosis.message.position = root.position;
    diagnosis.op = root.name;
  } else if (blamed.ground != Ground::EarlierBreach &&
             root != OpRef{diagnosis.op, diagnosis.message.position}) {
    diagnosis.notes.push_back(
        {root.position, "the step began at this '" + root.name + "'"});
  }
}

static std::string sharedCauseOf(const Finding &finding,
                                 const Diagnosis &diagnosis) {
  if (diagnosis.severity == Severity::Error)
    return {};
  if (const UnannouncedChange *change = unannouncedIn(finding);
      change && !change->listener.empty())
    return "a builder tells " + change->listener +
           " of its new ops, and not the rewriter";
  // Many passes may run one pattern.
  return diagnosis.pattern + ": " + diagnosis.kind;
}

static void addOrigin(const Origin &origin, Diagnosis &diagnosis) {
  if (!origin.left)
    return;
  diagnosis.notes.push_back(
      {origin.left->op.position,
       origin.victim +
           " died on an op that had been left invalid: " + origin.left->text});
}

static std::string effectOf(const StepRef &step) {
  return step.effect.empty() ? step.root.name : step.effect;
}

/// A signature must not depend on the culprit, which the other driver may
/// change.
static std::string signatureOf(const Finding &finding, const Blame &blamed,
                               const Diagnosis &diagnosis) {
  const auto *contract = std::get_if<ContractBreach>(&finding.violation);
  // A warning has none and an error has one, so neither hides the other.
  if (diagnosis.pattern.empty() || finding.evidence.keepsRules ||
      (contract && diagnosis.severity == Severity::Warning))
    return {};
  llvm::ArrayRef<StepRef> cycle;
  if (blamed.ground == Ground::EndlessRewriting)
    cycle = finding.evidence.cycle;
  else if (contract && contract->is<NoConvergence>())
    cycle = std::get<NoConvergence>(contract->breach).cycle;
  std::set<std::string> effects;
  for (const StepRef &step : cycle)
    effects.insert(effectOf(step));
  if (!effects.empty())
    return llvm::join(effects, ", ");
  // Where the clock stopped an endless recursion says nothing.
  if (blamed.ground == Ground::EndlessRewriting)
    return {};
  bool hasOwnFrame = finding.property == Property::Crash &&
                     blamed.ground == Ground::Plain && !diagnosis.frame.empty();
  return effectOf(*blamed.step) + (hasOwnFrame ? " in " + diagnosis.frame : "");
}

Diagnosis diagnose(const Finding &finding, OtherDriver other) {
  const Evidence &evidence = finding.evidence;
  Blame blamed = blame(finding, other);
  Diagnosis diagnosis{wordingOf(finding.violation),
                      finding.property,
                      blamed.culprit,
                      evidence.pass,
                      {},
                      evidence.rollback,
                      causeOf(blamed, finding).str(),
                      severityOf(finding)};
  const auto *death = std::get_if<DeathScene>(&evidence.scene);
  const auto *origin = std::get_if<Origin>(&evidence.scene);
  if (origin && origin->left)
    diagnosis.formerSite = origin->victim;
  else if (death && death->wasHandedNull)
    diagnosis.formerSite = death->running.pattern;
  else if (origin || !evidence.cycle.empty() ||
           (blamed.step && blamed.step->isNameMadeUp()))
    diagnosis.formerSite = diagnosis.frame;
  if (origin)
    addOrigin(*origin, diagnosis);
  if (blamed.step && blamed.ground != Ground::SignatureNotFollowed)
    addStep(blamed, finding, diagnosis);
  if (Remark note = noteFor(blamed, finding); !note.text.empty())
    diagnosis.notes.push_back(std::move(note));
  if (blamed.culprit != Culprit::Driver)
    for (auto [index, line] : llvm::enumerate(evidence.usersCode))
      diagnosis.notes.push_back(
          {line, index == 0 ? "in this code" : "called from here"});

  // Whatever the verifier finds in such a block, the fault is the same.
  if (blamed.ground == Ground::UnreachableBlock &&
      finding.property == Property::Valid)
    diagnosis.kind = "unreachable-block";
  if (blamed.ground == Ground::EndlessFolding ||
      blamed.ground == Ground::FoldsToItself)
    diagnosis.frame = "folding";
  // Which code trips over what a pass has left is a matter of luck.
  if (blamed.ground == Ground::NullFromPass || (origin && origin->left))
    diagnosis.frame = origin ? "invalid op" : "null operand";
  diagnosis.sharedCause = sharedCauseOf(finding, diagnosis);
  diagnosis.signature = signatureOf(finding, blamed, diagnosis);
  if (!evidence.footprint.empty())
    diagnosis.signature += ";" + evidence.footprint;
  diagnosis.isInMlir = !diagnosis.pattern.empty() && blamed.step->isInMlir;
  if (const auto *lost = std::get_if<LostInPrint>(&finding.violation)) {
    diagnosis.isInMlir = lost->isInMlir;
    diagnosis.sharedCause = "the syntax of " + lost->op.name;
  }
  if (const UnannouncedChange *change = unannouncedIn(finding);
      change && !change->listener.empty())
    diagnosis.notes.push_back({{}, diagnosis.sharedCause});
  return diagnosis;
}

} // namespace plumb
