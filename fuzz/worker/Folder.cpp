#include "fuzz/worker/Folder.h"

#include "generators/mutate/Mutation.h"
#include "generators/shrink/Spelling.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb {
using semantics::FoldReply;

Operation *Folder::read(const std::string &ops) {
  constexpr size_t mostKept = 4096;
  if (known.size() > mostKept)
    known.clear();
  auto [entry, isNew] = known.try_emplace(ops);
  Block &block = entry->second;
  // Alone, an op may lack the parent or the symbols that its verifier wants.
  if (isNew && failed(parseSourceString(
                   ops, &block,
                   ParserConfig(parser.context(), /*verifyAfterParse=*/false))))
    block.clear();
  return block.empty() || !block.back().isRegistered() ? nullptr
                                                       : &block.back();
}

Operation *Folder::materialize(OpBuilder &builder, Attribute value, Type type,
                               Dialect *user) {
  SmallVector<Dialect *> dialects{user, &type.getDialect()};
  llvm::append_range(dialects, parser.context()->getLoadedDialects());
  for (Dialect *dialect : dialects)
    if (Operation *constant = dialect->materializeConstant(
            builder, value, type, builder.getUnknownLoc()))
      return constant;
  return nullptr;
}

static FoldReply describeKind(Operation *op) {
  if (op->hasTrait<OpTrait::IsTerminator>())
    return {FoldReply::Terminator};
  if (auto call = dyn_cast<CallOpInterface>(op);
      call && call.getArgOperands().size() == op->getNumOperands())
    if (auto callee = dyn_cast_if_present<FlatSymbolRefAttr>(
            dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee())))
      return {FoldReply::Call, {}, callee.getValue().str()};
  return {isMemoryEffectFree(op) ? FoldReply::Pure : FoldReply::HasEffects};
}

FoldReply Folder::operator()(const semantics::FoldRequest &request) {
  parser.prepareContext(/*reusesContext=*/true);
  MLIRContext *context = parser.context();
  ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
  Operation *model = read(request.ops);
  FoldReply reply = model ? describeKind(model) : FoldReply();
  if (reply.kind != FoldReply::Pure || !request.operands)
    return reply;

  // Many folders look at the ops that give their operands, or at their parent.
  OwningOpRef<ModuleOp> module = ModuleOp::create(model->getLoc());
  auto builder = OpBuilder::atBlockEnd(module->getBody());
  SmallVector<Attribute> constants;
  SmallVector<Value> operands;
  for (auto [text, value] :
       llvm::zip(*request.operands, model->getOperands())) {
    Attribute constant = text.empty() ? nullptr : parseAttribute(text, context);
    Operation *source = constant
                            ? materialize(builder, constant, value.getType(),
                                          model->getDialect())
                            : nullptr;
    // The dialect may keep a number in an attribute of its own.
    if (source)
      matchPattern(source, m_Constant(&constant));
    constants.push_back(constant);
    operands.push_back((source ? source : builder.clone(*value.getDefiningOp()))
                           ->getResult(0));
  }
  Operation *op = builder.clone(*model);
  op->setOperands(operands);

  // A folder may only change its op, as by moving a constant to the right.
  SmallVector<OpFoldResult> results;
  for (unsigned triesLeft = 4; triesLeft > 0 && results.empty() &&
                               succeeded(op->fold(constants, results));
       --triesLeft) {
    constants.assign(op->getNumOperands(), nullptr);
    for (auto [constant, value] : llvm::zip(constants, op->getOperands()))
      matchPattern(value, m_Constant(&constant));
  }
  for (OpFoldResult result : results)
    if (auto constant = dyn_cast_if_present<Attribute>(result))
      reply.results.push_back({llvm::to_string(constant)});
    else
      reply.results.push_back(
          {"", static_cast<unsigned>(
                   llvm::find(operands, dyn_cast_if_present<Value>(result)) -
                   operands.begin())});
  return reply;
}

Attribute Folder::tryConstant(StringRef text, Type type) {
  Attribute value = parseAttribute(text, parser.context()), held;
  OwningOpRef<ModuleOp> module =
      ModuleOp::create(UnknownLoc::get(parser.context()));
  auto builder = OpBuilder::atBlockEnd(module->getBody());
  if (Operation *op =
          value ? materialize(builder, value, type, &type.getDialect())
                : nullptr;
      op && succeeded(verify(op)) && op->getResult(0).getType() == type)
    matchPattern(op, m_Constant(&held));
  return held;
}

semantics::ConstantsReply
Folder::operator()(const semantics::ConstantsRequest &request) {
  constexpr size_t mostConstants = 48, tries = 200;
  parser.prepareContext(/*reusesContext=*/true);
  ScopedDiagnosticHandler silence(parser.context(), [](Diagnostic &) {});
  Type type = parseType(request.type, parser.context());
  if (!type)
    return {};
  SetVector<std::string, std::vector<std::string>, std::set<std::string>> texts(
      request.examples.begin(), request.examples.end());
  if (texts.empty()) {
    std::set<std::string> guesses{"0 : i1",  "0 : i8",    "0 : i16",  "0 : i32",
                                  "0 : i64", "0.0 : f32", "0.0 : f64"};
    for (StringRef width : shrink::numbersIn(request.type))
      guesses.insert(("0 : i" + width).str());
    for (const std::string &guess : guesses)
      if (Attribute held = tryConstant(guess, type))
        texts.insert(llvm::to_string(held));
    // A verifier that takes several does not say which the folders expect.
    if (texts.size() != 1)
      return {};
  }
  gen::Choices choices(0, 0);
  for (size_t left = tries; left > 0 && texts.size() < mostConstants; --left)
    if (Attribute held = tryConstant(
            mutate::withOtherNumber(choices.pick(texts), choices), type))
      texts.insert(llvm::to_string(held));
  return {texts.takeVector()};
}

} // namespace plumb
