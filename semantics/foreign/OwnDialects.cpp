#include "semantics/foreign/OwnDialects.h"

#include "semantics/foreign/Fields.h"
#include "semantics/foreign/Instances.h"
#include "semantics/foreign/Recording.h"

namespace plumb::semantics {

std::optional<Form> OwnDialects::formOf(Type type, Layout &layout) {
  if (std::optional<Form> form = plugins.formOf(type, layout))
    return form;
  if (type.isInteger(0))
    return Form{.lanes = {}, .isPacked = true};
  if (folders && isa<OpaqueType>(type))
    return Form{.lanes = {{Scalar::Token, 64}}, .isPacked = true};
  return std::nullopt;
}

const Meaning *OwnDialects::meaningOfReturn(Operation *op) {
  Operation *parent = op->getParentOp();
  if (op->getNextNode() || op->getNumResults() + op->getNumSuccessors() != 0 ||
      !parent || !Function::of(parent))
    return nullptr;
  if (plugins.terminators.lookup(parent->getName().getStringRef()) ==
      op->getName().getStringRef())
    return &meanings.emplace_back();
  // Among several blocks, it might as well be a trap.
  if (!folders || op->isRegistered() || !op->getParentRegion()->hasOneBlock() ||
      folders->describe(op).kind != FoldReply::Terminator)
    return nullptr;
  meanings.emplace_back().narrowings.add(Narrowing::Folders);
  return &meanings.back();
}

const Meaning *OwnDialects::meaningOfFunction(Operation *op) {
  if (op->isRegistered() || !Function::of(op))
    return nullptr;
  Region &body = op->getRegion(0);
  WalkResult usesOuterValue = op->walk([&](Operation *user) {
    return WalkResult(
        success(llvm::all_of(user->getOperands(), [&](Value value) {
          return body.isAncestor(value.getParentRegion());
        })));
  });
  if (usesOuterValue.wasInterrupted() || !llvm::all_of(body, [&](Block &block) {
        return !block.empty() &&
               (block.back().hasTrait<OpTrait::IsTerminator>() ||
                meaningOfReturn(&block.back()));
      }))
    return nullptr;
  Meaning &meaning = meanings.emplace_back();
  if (!plugins.terminators.contains(op->getName().getStringRef()))
    meaning.narrowings.add(folders ? Narrowing::Folders
                                   : Narrowing::TrustedAttribute);
  return &meaning;
}

const Meaning *OwnDialects::meaningFromFolder(Operation *op, Program &program,
                                              Lack &lack) {
  FoldingTool::Answer answer = folders->describe(op);
  Meaning *meaning = nullptr;
  auto hasFields = [&](Type type) {
    return fieldsOf(program.layout, type).has_value();
  };
  if (answer.kind == FoldReply::Call)
    meaning = meaningOfInstance(
        op, SymbolRefAttr::get(op->getContext(), answer.callee), "", program,
        meanings);
  else if (answer.kind == FoldReply::Pure &&
           llvm::all_of(op->getOperandTypes(), hasFields) &&
           llvm::all_of(op->getResultTypes(), hasFields))
    meaning = &meanings.emplace_back(Meaning{folders->runnerFor(op)});
  bool isInterpreted = op->getName().getStringRef() == interpretedOpName;
  if (meaning)
    meaning->narrowings.add(isInterpreted ? Narrowing::Interpreter
                                          : Narrowing::Folders);
  if (isInterpreted) {
    lack = {.remark = " with a buffer, or a large or dynamic tensor"};
    return meaning;
  }
  // A plugin's op can hold state, but cannot touch memory.
  bool mayBeState = op->getNumResults() != 0 &&
                    llvm::all_of(op->getOperandTypes(), hasFields) &&
                    llvm::all_of(op->getResultTypes(), [](Type type) {
                      return type.isIntOrIndexOrFloat();
                    });
  lack.remedy = answer.kind == FoldReply::Unknown ? Remedy::None
                : mayBeState                      ? Remedy::Plugin
                                                  : Remedy::Lowering;
  return meaning;
}

static Meaning *meaningOfCircuit(Operation *op, Circuit given,
                                 std::deque<Meaning> &storage) {
  auto circuit = std::make_shared<Circuit>(std::move(given));
  Meaning &meaning = storage.emplace_back(
      Meaning{[=](Execution &execution) { circuit->run(execution); }});
  if (circuit->next.empty())
    return &meaning;
  meaning.narrowings.add(Narrowing::Cycles);
  meaning.lateOperands = circuit->findLateOperands(op->getNumOperands());
  meaning.ending = &storage.emplace_back(
      Meaning{[=](Execution &execution) { circuit->advance(execution); }});
  return &meaning;
}

const Meaning *OwnDialects::meaningOf(Operation *op, Program &program,
                                      Lack &lack) {
  if (op->getNumRegions() + op->getNumSuccessors() != 0) {
    if (folders && !op->isRegistered())
      lack.remedy = Remedy::Lowering;
    return meaningOfFunction(op);
  }
  if (const Meaning *meaning = meaningOfReturn(op))
    return meaning;
  if (plugins.ops.contains(op->getName().getStringRef()) &&
      !op->hasAttr(byFolderAttrName)) {
    Recording recording = record(op, plugins, program.layout);
    lack.remark = recording.refusal.value_or("");
    if (recording.isMistake)
      return nullptr;
    if (!recording.refusal) {
      recording.circuit.takesPoison =
          plugins.withPoison.contains(op->getName().getDialectNamespace());
      Meaning *meaning =
          recording.callee
              ? meaningOfInstance(op, recording.callee, recording.instance,
                                  program, meanings)
              : meaningOfCircuit(op, std::move(recording.circuit), meanings);
      if (meaning && recording.hasStrangeAttribute)
        meaning->narrowings.add(Narrowing::TrustedAttribute);
      return meaning;
    }
  }
  return folders && !op->isRegistered() ? meaningFromFolder(op, program, lack)
                                        : nullptr;
}

} // namespace plumb::semantics
