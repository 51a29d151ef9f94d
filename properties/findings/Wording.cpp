#include "properties/findings/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb {

std::string spellCycle(llvm::ArrayRef<StepRef> cycle) {
  std::vector<llvm::StringRef> names;
  for (const StepRef &step : cycle)
    if (!llvm::is_contained(names, step.pattern))
      names.emplace_back(step.pattern);
  return llvm::join(names, ", ");
}

using llvm::formatv;
using llvm::StringRef;

std::string withoutParticulars(StringRef message) {
  std::string kind;
  // The particulars mostly follow the first quote or bracket.
  for (char letter : message.take_front(message.find_first_of("'\"(<[:@\n")))
    if (!llvm::isDigit(letter))
      kind += letter;
  return StringRef(kind).trim().str();
}

namespace {

/// A kind, and its text. Each table of these is in the order of its enum.
struct Phrase {
  const char *kind, *text;
};

Phrase choose(unsigned index, std::initializer_list<Phrase> phrases) {
  return phrases.begin()[index];
}

const char *chooseText(unsigned index,
                       std::initializer_list<const char *> texts) {
  return texts.begin()[index];
}

Wording at(const OpRef &op, std::string kind, std::string message) {
  return {std::move(kind), {op.position, std::move(message)}, op.name};
}

Remark about(const OpRef &op, StringRef predicate) {
  return {op.position, (op.name.empty() ? "a block " : "'" + op.name + "' ") +
                           predicate.str()};
}

Wording word(const UndominatedUse &use) {
  auto [kind, problem] = choose(
      use.kind, {{"out-of-scope", "is defined in an unrelated region"},
                 {"block-not-dominated", "is defined in block"},
                 {"cycle", "is computed from this op's own result"},
                 {"use-before-definition", "is defined later in the block"}});
  Wording wording = at(use.user, kind,
                       formatv("operand #{0} of '{1}' {2}", use.operand,
                               use.user.name, problem));
  if (use.kind == UndominatedUse::OtherBlock)
    wording.message.text += formatv(" #{0}, which does not dominate block #{1}",
                                    use.definingBlock, use.usingBlock);
  wording.notes = {{use.definition.position,
                    use.definition.name.empty()
                        ? "it is this block argument"
                        : "it is a result of '" + use.definition.name + "'"}};
  return wording;
}

Wording word(const DanglingReference &reference) {
  std::string part = chooseText(
      reference.part, {"operand", "successor", "result", "block argument"});
  auto [kind, problem] =
      choose(reference.kind, {{"null-", "has a null type"},
                              {"null-", "is null"},
                              {"destroyed-", "was destroyed"},
                              {"detached-", "is no longer in the IR"}});
  Wording wording =
      at(reference.owner,
         kind + (reference.kind == DanglingReference::NullType ? "type" : part),
         formatv("{0} #{1} of '{2}' {3}", part, reference.index,
                 reference.owner.name, problem));
  if (reference.lost)
    wording.notes = {about(*reference.lost, "was destroyed while in use")};
  return wording;
}

Wording word(const VerifierError &error) {
  if (error.text.empty())
    return at(error.op, "silent", "the output does not verify");
  Wording wording = at(error.op, withoutParticulars(error.text),
                       "the output does not verify: " + error.text);
  if (auto [op, complaint] = StringRef(error.text).split("' op ");
      !complaint.empty() && op.consume_front("'")) {
    wording.op = op;
    wording.kind = wording.op + " " + withoutParticulars(complaint);
  }
  wording.notes = error.notes;
  return wording;
}

Wording word(const LostInPrint &lost) {
  auto [kind, text] = choose(
      lost.loss, {{"unreadable", "is printed in a form that does not parse: "},
                  {"other-op", "parses back with other ops or values in it"},
                  {"other-operands", "parses back with other operands"},
                  {"other-types", "parses back with other types"},
                  {"other-attribute", "parses back with another value of "}});
  Wording wording =
      at(lost.op,
         formatv("{0} {1}{2}", lost.op.name, kind,
                 lost.loss == LostInPrint::Attribute ? " " + lost.detail : "")
             .str(),
         formatv("'{0}' {1}{2}", lost.op.name, text, lost.detail));
  if (!lost.before.empty())
    wording.notes.push_back({{}, "it was: " + lost.before});
  if (!lost.after.empty())
    wording.notes.push_back({{}, "it came back as: " + lost.after});
  if (lost.isInInput)
    wording.notes.push_back(
        {{},
         "the input does so too, so the op's printer or parser is at fault"});
  return wording;
}

Wording word(const IllegalOp &illegal) {
  return at(
      illegal.op,
      illegal.isReachable ? "illegal-op" : "illegal-op-in-unreachable-block",
      formatv("the {0} conversion succeeded, but '{1}' is still illegal",
              illegal.isFullConversion ? "full" : "partial", illegal.op.name));
}

Wording word(const UnplannedOutcome &outcome) {
  auto [kind, text] = choose(
      outcome.kind,
      {{"fails", "the plan can be carried out, but: "},
       {"fails-on-a-cast", "the plan can be carried out, but: "},
       {"succeeds",
        "no pattern can legalize this op, but the conversion succeeded"},
       {"out-of-turn", "this op was legalized ahead of its turn"},
       {"wrong-analysis", "the analysis missed that this op can be legalized"},
       {"wrong-analysis",
        "the analysis says that this stuck op can be legalized"}});
  Wording wording = at(outcome.op, kind, text + outcome.cause.text);
  if (outcome.kind == UnplannedOutcome::OutOfTurn)
    wording.notes = {
        {outcome.cause.position, "the pattern for this op was under way"}};
  return wording;
}

Wording word(const UnrecordedOutcome &outcome) {
  if (!outcome.error)
    return {"succeeds " + outcome.fileName,
            {{}, "the case is recorded to fail, but it succeeded"}};
  return {"fails " + outcome.fileName,
          {outcome.error->position,
           "the case is recorded to succeed, but: " + outcome.error->text}};
}

Wording word(const WrongDataflow &flow) {
  auto [kind, text] = choose(
      flow.kind,
      {{"wrong-ops", "this op did not turn into what its steps say: "},
       {"wrong-ops", "should have gone"},
       {"wrong-types", "lacks the operand types that its steps give it"},
       {"cast-cycle", "uses casts that feed each other"},
       {"lost-argument",
        "this block argument is gone, but no converter drops it"},
       {"wrong-value", "does not reach the values that replace its operands"}});
  Wording wording = at(flow.op, kind,
                       flow.op.name.empty() ? text : about(flow.op, text).text);
  if (flow.kind == WrongDataflow::WrongOps)
    wording.message.text +=
        formatv("they leave {0} ops, and the output has {1}", flow.plannedOps,
                flow.foundOps);
  for (const auto &[verb, value] :
       {std::pair("should reach", flow.wanted), {"reaches", flow.reached}})
    if (value)
      wording.notes.push_back(
          {value->position,
           formatv(value->isArgument
                       ? "it {0} block argument #{1}"
                       : "it {0} result #{1} of what this op became",
                   verb, value->number)});
  return wording;
}

Wording word(const BadCast &bad) {
  auto [kind, problem] = choose(
      bad.kind, {{"unbuilt", "was never put to a converter"},
                 {"unused", "is unused"},
                 {"round-trip", "ends a round trip"},
                 {"repeated", "is repeated, and should be shared"},
                 {"wrong-converter", "is of a kind that the plan never calls "
                                     "for: "},
                 {"marker", "keeps the driver's attribute "}});
  return at(bad.cast, kind,
            formatv("a cast from ({0}) to ({1}) {2}{3}", bad.from, bad.to,
                    problem, bad.label));
}

Wording word(const NotUndone &left) {
  auto [kind, event] =
      choose(left.event, {{"failed-pattern", "a failed pattern"},
                          {"failed-conversion", "a failed conversion"},
                          {"analysis", "an analysis"}});
  return at(left.op, kind,
            formatv("after {0}, {1}'{2}' {3}", event,
                    left.isBlock ? "a block of " : "", left.op.name,
                    chooseText(left.residue, {"is changed or out of place",
                                              "has lost a neighbour or a part",
                                              "is left behind"})));
}

Wording word(const BadErasure &erasure) {
  auto [kind, problem] = choose(
      erasure.kind,
      {{"unannounced", "was erased without a word to the listener"},
       {"announced-twice", "was announced as erased twice"},
       {"outer-before-inner", "was announced as erased before its contents"},
       {"erased-while-used", "was announced as erased before its user"},
       {"first-op-first",
        "was announced as erased before a later op of its block"},
       {"blocks-not-in-post-order",
        "was announced as erased before the block that it branches to"}});
  Wording wording{kind, about(erasure.erased, problem), erasure.erased.name};
  if (erasure.shouldGoFirst)
    wording.notes = {about(*erasure.shouldGoFirst, "should have gone first")};
  wording.frame =
      chooseText(erasure.eraser, {"", "mlir::applyPatternsGreedily",
                                  "mlir::RewriterBase::eraseOp",
                                  "mlir::RewriterBase::eraseBlock"});
  if (!wording.frame.empty())
    wording.message.text += " by " + wording.frame;
  return wording;
}

Wording word(const BadAnnouncement &bad) {
  auto [kind, problem] = choose(
      bad.kind, {{"announced-after-erasure",
                  "was announced as inserted or changed after its erasure"},
                 {"not-erased", "was announced as erased, but stays"},
                 {"vanished", "vanished without a word to the listener"},
                 {"appeared", "appeared without a word to the listener"},
                 {"moved", "moved without a word to the listener"},
                 {"changed", "changed without a word to the listener"}});
  return {kind, about(bad.subject, problem), bad.subject.name};
}

Wording word(const WrongAnswer &answer) {
  std::vector<Remark> notes;
  notes.reserve(answer.story.size());
  for (const std::string &line : answer.story)
    notes.push_back({{}, line});
  return {answer.drill + ": " + withoutParticulars(answer.question),
          {{},
           answer.question + ": got " + answer.given + ", expected " +
               answer.wanted},
          {},
          notes};
}

Wording word(const OutputVaries &output) {
  return {"output-varies",
          {{}, "the output changed from one run to the next"},
          {},
          {{{}, "one run printed: " + output.one},
           {{}, "another printed: " + output.another}}};
}

Wording word(const OutputsDiffer &outputs) {
  auto [kind, text] = choose(
      outputs.kind,
      {{"different-ir", "the outputs of the engine and stock first differ at"},
       {"across-modes", "the outputs of rollback on and off first differ at"},
       {"only-engine-fails", "only the engine fails: "},
       {"only-stock-fails", "only stock fails: "}});
  return at(outputs.op, kind,
            text + (outputs.op.name.empty() ? outputs.error
                                            : " a '" + outputs.op.name + "'"));
}

Wording word(const WrongResult &result) {
  using semantics::Witness;
  const Witness &witness = result.witness;
  auto list = [](const std::vector<std::string> &values) {
    return values.size() == 1 ? values[0]
                              : "(" + llvm::join(values, ", ") + ")";
  };
  std::string before = list(witness.before), after = list(witness.after), text;
  if (witness.kind == Witness::Undefined)
    text = formatv("{0}{1}, and now has undefined behaviour: {2}",
                   witness.subject == Witness::Behaviour ? ""
                   : witness.before.empty()              ? "returned"
                                                         : "returned ",
                   witness.before.empty() ? "" : before, witness.detail);
  else if (witness.subject == Witness::Behaviour)
    text = formatv("{0}, and now {1}", before, after);
  else if (witness.subject == Witness::MemoryAtCall)
    text = formatv("had {0} in {1}, and now has {2}", before, witness.detail,
                   after);
  else if (witness.subject == Witness::Contents)
    text = formatv("held {0}, and now holds {1}", before, after);
  else if (witness.subject == Witness::Results)
    text = formatv("returned {0}, and now returns {1}", before, after);
  else if (witness.subject == Witness::Memory)
    text = formatv("left {0} in {1}, and now leaves {2}", before,
                   witness.detail, after);
  else
    text = formatv("had {0} as its {1}, and now has {2}", before,
                   witness.detail, after);
  if (!witness.conditions.empty())
    text += ", when " + llvm::join(witness.conditions, " and ");
  if (witness.restsOnFolders)
    text += "; the rewrite disagrees with the dialect's folders";
  std::string call = witness.subject == Witness::Contents
                         ? ""
                         : "(" + llvm::join(witness.arguments, ", ") + ")";
  Wording wording{
      witness.stimulus.overlaps
          ? "wrong-on-overlap"
          : chooseText(witness.kind,
                       {"wrong-value", "new-poison", "new-undefined-behaviour",
                        "wrong-ending", "leak"}),
      {result.position, formatv("@{0}{1} {2}", result.function, call, text)}};
  if (result.hasNoPipeline)
    wording.frame = "@" + result.path;
  return wording;
}

Wording word(const Death &death) {
  auto [kind, text] = choose(
      death.cause,
      {{"", "the worker died of "},
       {"cpu-limit", "the case did not end within "},
       {"stalled", "the case stopped responding"},
       {"use-after-free", "freed memory was read"},
       {"write-after-free", "freed memory was written to"},
       {"uninitialised", "uninitialised memory was read"},
       {"limit", "the case ran out of memory"},
       {"", "AddressSanitizer reported "},
       {"needs-rollback", "a pattern needs rollback, which is off"},
       {"null-type", "the pattern built something with a null type"},
       {"replacement-count", "the folder gave the wrong number of values"},
       {"replacement-type", "the folder gave a value of the wrong type"}});
  Wording wording{kind + death.name, {{}, text + death.name}};
  if (death.cause == Death::CpuLimit)
    wording.message.text += formatv("{0:f1} s of CPU time", death.cpuLimit);
  wording.frame = death.frame;
  if (!death.usersFunction.empty())
    wording.message.text += " in " + death.usersFunction;
  // Every pattern runs inside that function, so it says nothing.
  else if (llvm::StringRef frame = death.frame;
           !frame.empty() &&
           frame != "mlir::MLIRContext::executeActionInternal")
    wording.message.text +=
        " in " +
        (frame.starts_with("mlir::Op<")
             ? frame.drop_front(strlen("mlir::Op<")).split(',').first.str() +
                   "::" + frame.rsplit("::").second.str()
             : death.frame);
  for (const std::string &words : {death.lastError, death.lastWords})
    if (!words.empty())
      wording.notes.push_back({{}, words});
  return wording;
}

// The functions below give what follows "the pattern", and no place but for
// another op's.

Wording word(const UnannouncedChange &change, const StepRef &step) {
  const Position &place = change.op.position;
  return at(
      step.root, "behind-the-rewriter",
      formatv("{0} {1}'{2}'{3} without the rewriter",
              chooseText(change.verb, {"created", "changed", "moved", "removed",
                                       "erased", "left a null operand in"}),
              change.isBlock ? "a block of " : "", change.op.name,
              place == step.root.position || place.line == 0
                  ? ""
                  : " in line " + std::to_string(place.line)));
}

Wording word(ReplacedInLooseRegion, const StepRef &step) {
  return at(step.root, "behind-the-rewriter",
            "replaced a block in a region that belonged to no op yet, which "
            "cannot be undone; create the op first");
}

Wording word(const NullUse &use, const StepRef &step) {
  std::string null = use.isType ? "type" : "value";
  std::array<std::string, 4> actions{
      "built '" + use.op + "' with", "built a block with",
      "gave '" + use.op + "'", "replaced uses by"};
  return at(step.root, "null-" + null, actions[use.action] + " a null " + null);
}

Wording word(const WrongReplacementCount &count, const StepRef &step) {
  return at(step.root, "replacement-count",
            formatv("gave {0} value{1} for the {2} {3}", count.given,
                    count.given == 1 ? "" : "s", count.wanted,
                    count.op.empty() ? "arguments of a block that it inlined"
                                     : "results of '" + count.op + "'"));
}

Wording word(const ErasedInUse &erasure, const StepRef &) {
  bool isNull = erasure.wasReplacedByNull;
  Wording wording =
      at(erasure.op, isNull ? "null-value" : "erased-in-use",
         formatv("{0} '{1}'{2}, but it stays in use",
                 isNull ? "replaced a result of" : "erased", erasure.op.name,
                 isNull ? " by a null value" : ""));
  wording.notes = {about(erasure.user, "still uses it")};
  return wording;
}

Wording word(const ErasedTwice &erasure, const StepRef &step) {
  return at(step.root, "erased-twice",
            "erased or replaced '" + erasure.op + "' a second time");
}

Wording word(const ReplacedTwice &replacement, const StepRef &step) {
  const OpRef &value = replacement.value;
  return at(step.root, "replaced-twice",
            "replaced " +
                (value.name.empty() ? "a block argument"
                                    : "a result of '" + value.name + "'") +
                " a second time, which is not allowed with rollback on");
}

Wording word(const UnfinishedModification &modification, const StepRef &step) {
  return at(step.root, "unfinished-modification",
            "started to modify '" + modification.op +
                "', and neither finalized nor cancelled that");
}

Wording word(SuccessWithoutChange, const StepRef &step) {
  return at(step.root, "no-change", "reported success, but changed nothing");
}

Wording word(const NeedsRollback &need, const StepRef &step) {
  return at(step.root,
            need.leftIllegalOp ? "needs-rollback" : "fails-after-change",
            need.isRollbackOff ? "failed after it had changed the IR; that "
                                 "needs rollback, which is off"
                               : "needs rollback: " + explain(need));
}

Wording word(FailureAfterChange, const StepRef &step) {
  return at(step.root, "fails-after-change",
            "reported failure, but had changed the IR");
}

Wording word(const WrongReplacementType &type, const StepRef &step) {
  return at(
      step.root, "replacement-type",
      formatv("gave a value of type {0} for a result of '{1}' of type {2}",
              type.given, type.op, type.wanted));
}

Wording word(const NoConvergence &loop, const StepRef &step) {
  Wording wording = at(
      step.root, "no-convergence",
      formatv("still applied when the greedy driver gave up, after {0} rounds",
              loop.rounds));
  wording.notes = {{{}, "the cycle: " + spellCycle(loop.cycle)}};
  return wording;
}

Wording word(const ContractBreach &contract) {
  Wording wording = std::visit(
      [&](const auto &breach) { return word(breach, contract.step); },
      contract.breach);
  wording.message.text.insert(0, contract.step.isFold ? "the folder "
                                                      : "the pattern ");
  return wording;
}

} // namespace

Wording wordingOf(const Violation &violation) {
  return std::visit([](const auto &each) { return word(each); }, violation);
}

std::string explain(const NeedsRollback &need) {
  if (need.leftIllegalOp)
    return "it makes " +
           (need.detail.empty() ? "an op" : "a '" + need.detail + "'") +
           " that cannot be legalized";
  return "it fails after it has changed the IR" +
         (need.detail.empty() ? "" : " (\"" + need.detail + "\")");
}

} // namespace plumb
