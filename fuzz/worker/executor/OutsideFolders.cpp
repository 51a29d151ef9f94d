#include "fuzz/worker/executor/OutsideFolders.h"

#include "fuzz/worker/executor/Consult.h"
#include "fuzz/worker/executor/Reader.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/ScopedPrinter.h"

#include <deque>

namespace plumb {
using namespace mlir;
using semantics::FoldReply;

static constexpr StringLiteral sourceName = "plumb.source",
                               sinkName = "plumb.sink", markName = "plumb.mark";

static Operation *createOp(OpBuilder &builder, StringRef name,
                           ValueRange operands, TypeRange types,
                           ArrayRef<NamedAttribute> attributes = {}) {
  return builder.create(OperationState(builder.getUnknownLoc(), name, operands,
                                       types, attributes));
}

/// Gives the module that `fill` builds, in the generic form.
static std::string printModule(MLIRContext *context,
                               function_ref<void(OpBuilder &)> fill) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(context));
  auto builder = OpBuilder::atBlockEnd(module->getBody());
  fill(builder);
  std::string text;
  llvm::raw_string_ostream os(text);
  module->print(
      os,
      OpPrintingFlags().printGenericOpForm().printLargeElementsAttrWithHex(-1));
  return text;
}

/// What an op without operands holds, if that is clear.
static std::optional<NamedAttribute> valueIn(Operation *op) {
  NamedAttrList all(op->getDiscardableAttrDictionary());
  if (auto properties =
          dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute()))
    all.append(properties);
  if (op->getNumOperands() != 0 || op->getNumResults() != 1)
    return std::nullopt;
  return all.getAttrs().size() == 1 ? *all.begin() : all.getNamed("value");
}

void OutsideFolders::findForms(
    ArrayRef<std::pair<Operation *, Replies *>> subjects) {
  Builder names(context);
  auto guess = [&](StringRef dialect) {
    for (StringRef name : {".constant", ".const"})
      forms.insert(
          {names.getStringAttr(dialect + name), names.getStringAttr("value")});
  };
  for (Operation *model : llvm::make_first_range(subjects))
    guess(model->getName().getDialectNamespace());
  guess("arith");
  if (std::exchange(formsTried, forms.size()) != forms.size())
    for (auto &[key, form] : llvm::to_vector(formFor))
      if (!form.first)
        formFor.erase(key);
  FoldModulesRequest trials;
  std::vector<std::pair<std::pair<StringRef, Type>, Form>> tried;
  for (auto [model, replies] : subjects)
    for (const Operands &operands : llvm::make_first_range(*replies))
      for (auto [text, type] :
           llvm::zip(operands ? ArrayRef(*operands) : ArrayRef<std::string>(),
                     model->getOperandTypes())) {
        std::pair key(model->getName().getDialectNamespace(), type);
        if (text.empty() || !formFor.try_emplace(key).second)
          continue;
        if (Attribute value = parseAttribute(text, context))
          for (Form form : forms) {
            tried.emplace_back(key, form);
            trials.modules.push_back(
                printModule(context, [&](OpBuilder &builder) {
                  createOp(builder, form.first, {}, key.second,
                           NamedAttribute(form.second, value));
                }));
          }
      }
  if (tried.empty())
    return;
  // An op that is not registered would verify too, but it would stay.
  for (auto [trial, text] : llvm::zip(tried, consult(trials).texts))
    if (Form &form = formFor[trial.first];
        !form.first && text && !text->empty() &&
        !StringRef(*text).contains(trial.second.first))
      form = trial.second;
}

void OutsideFolders::build(OpBuilder &builder, Operation *model,
                           const Operands &operands) {
  SmallVector<Value> values;
  for (auto [index, type] : llvm::enumerate(model->getOperandTypes())) {
    Form form = formFor.lookup({model->getName().getDialectNamespace(), type});
    Attribute value = operands && form.first && !(*operands)[index].empty()
                          ? parseAttribute((*operands)[index], context)
                          : nullptr;
    values.push_back(
        (value ? createOp(builder, form.first, {}, type,
                          NamedAttribute(form.second, value))
               : createOp(builder, sourceName, {}, type,
                          builder.getNamedAttr(
                              "index", builder.getIndexAttr(
                                           static_cast<int64_t>(index)))))
            ->getResult(0));
  }
  auto copy = [&] {
    Operation *op = builder.clone(*model);
    op->setOperands(values);
    return op;
  };
  SmallVector<Value> results(copy()->getResults());
  // To learn its kind: two constants become one, and a pure op that nothing
  // uses is erased.
  if (!operands) {
    llvm::append_range(results, copy()->getResults());
    copy()->setDiscardableAttr(markName, builder.getUnitAttr());
  }
  createOp(builder, sinkName, results, {});
}

FoldReply OutsideFolders::read(Operation *sink, Operation *model,
                               const Operands &operands) {
  FoldReply reply{FoldReply::Pure};
  if (!operands) {
    if (llvm::any_of(*sink->getBlock(),
                     [](Operation &op) { return op.hasAttr(markName); }))
      return {FoldReply::HasEffects};
    if (std::optional<NamedAttribute> value = valueIn(model);
        value && sink->getOperand(0) == sink->getOperand(1)) {
      forms.insert({model->getName().getIdentifier(), value->getName()});
      constants.insert(model->getName());
    }
    return reply;
  }
  for (Value value : sink->getOperands()) {
    Operation *op = value.getDefiningOp();
    std::optional<NamedAttribute> held = valueIn(op);
    if (op->getName().getStringRef() == sourceName)
      reply.results.push_back(
          {"", static_cast<unsigned>(
                   cast<IntegerAttr>(held->getValue()).getInt())});
    else if (op->getName().getStringRef() == "ub.poison")
      reply.results.push_back({"#ub.poison"});
    else if (held && (op->getName() != model->getName() ||
                      constants.contains(op->getName())))
      reply.results.push_back({llvm::to_string(held->getValue())});
    else
      return {FoldReply::Pure};
  }
  return reply;
}

void OutsideFolders::answer(Questions &questions) {
  ScopedDiagnosticHandler silence(context, [](Diagnostic &) {});
  std::deque<Block> storage;
  std::vector<std::pair<Operation *, Replies *>> subjects;
  for (auto &[ops, replies] : questions)
    if (Block &block = storage.emplace_back(); succeeded(parseSourceString(
            ops, &block, ParserConfig(context, /*verifyAfterParse=*/false))))
      subjects.emplace_back(&block.back(), &replies);
  findForms(subjects);
  // An op that does not verify, or whose folder dies, costs only its own
  // module.
  FoldModulesRequest request;
  for (auto [model, replies] : subjects)
    request.modules.push_back(printModule(
        context, [&, model = model, replies = replies](OpBuilder &builder) {
          for (const Operands &operands : llvm::make_first_range(*replies))
            build(builder, model, operands);
        }));
  for (auto [subject, text] : llvm::zip(subjects, consult(request).texts)) {
    auto [model, replies] = subject;
    OwningOpRef<ModuleOp> folded =
        text && !text->empty()
            ? readModule(*text, {"", /*verifies=*/false, /*foreignRelease=*/0},
                         *context)
                  .module
            : nullptr;
    if (!folded) {
      // A terminator is valid only at the end of its parent.
      for (FoldReply &reply : llvm::make_second_range(*replies))
        reply = {!text                         ? FoldReply::Died
                 : model->getNumResults() == 0 ? FoldReply::Terminator
                                               : FoldReply::Unknown};
      continue;
    }
    auto next = replies->begin();
    for (Operation &op : *folded->getBody())
      if (op.getName().getStringRef() == sinkName && next != replies->end()) {
        next->second = read(&op, model, next->first);
        ++next;
      }
  }
}

} // namespace plumb
