#include "fuzz/worker/executor/Consultant.h"

#include "fuzz/worker/executor/Consult.h"
#include "generators/mutate/Mutator.h"

namespace plumb {
using semantics::FoldReply;

Consultant::Consultant(mlir::MLIRContext *context, const OwnMeanings &own)
    : hasFolders(own.folders), isBlackBox(own.isBlackBox), outside(context) {
  tool.fold = [this](const semantics::FoldRequest &request) {
    return reply(request);
  };
  tool.makeConstants = [this](const semantics::ConstantsRequest &request) {
    return hasFolders && !isBlackBox ? consult(request)
                                     : semantics::ConstantsReply();
  };
  tool.answersLater = (hasFolders && isBlackBox) || own.interpreter;
  tool.tolerance = own.interpreter.value_or(0);
}

FoldReply Consultant::reply(const semantics::FoldRequest &request) {
  bool isInterpreted = Interpreter::isAskedBy(request.ops);
  if (llvm::StringRef(request.ops).contains(mutate::unknownOpName))
    return {};
  if (isInterpreted && !request.operands)
    return {FoldReply::Pure};
  if (!isInterpreted && !(hasFolders && isBlackBox))
    return hasFolders ? consult(request) : FoldReply();
  // `tool` keeps an answer once it has been given.
  if (auto known = answered.find(request.ops); known != answered.end())
    if (auto entry = known->second.extract(request.operands))
      return entry.mapped();
  pending[request.ops].try_emplace(request.operands);
  ++delays;
  return {FoldReply::Later};
}

void Consultant::askQuestions() {
  answered.clear();
  for (auto next = pending.begin(); next != pending.end();)
    if (auto entry = next++; Interpreter::isAskedBy(entry->first)) {
      interpreter.answer(entry->first, entry->second);
      answered.insert(pending.extract(entry));
    }
  if (!pending.empty())
    outside.answer(pending);
  answered.merge(pending);
}

} // namespace plumb
