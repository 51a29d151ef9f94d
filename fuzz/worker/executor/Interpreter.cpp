#include "fuzz/worker/executor/Interpreter.h"

#include "fuzz/worker/Slicer.h"
#include "fuzz/worker/executor/Consult.h"
#include "fuzz/worker/executor/ForeignText.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "semantics/foreign/Folders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/xxhash.h"

namespace plumb {
using namespace mlir;
namespace json = llvm::json;

static bool needsInterpreter(func::FuncOp function,
                             const semantics::Plugins &plugins) {
  return function
      .walk([&](Operation *op) {
        StringRef name = op->getName().getStringRef();
        return WalkResult(
            success(op->isRegistered() || plugins.ops.contains(name) ||
                    name.starts_with(semantics::unknownFormPrefix)));
      })
      .wasInterrupted();
}

void Interpreter::takeOver(ModuleOp module, const semantics::Plugins &plugins) {
  constexpr size_t mostKept = 4096;
  if (programs.size() > mostKept)
    programs.clear();
  Builder names(module);
  std::vector<std::pair<func::FuncOp, NamedAttrList>> taken;
  Slicer slicer(module);
  for (auto function : module.getOps<func::FuncOp>()) {
    if (!needsInterpreter(function, plugins))
      continue;
    Program program{"", function.getName().str()};
    llvm::raw_string_ostream os(program.module);
    slicer.slice(function.getName())
        ->print(os, OpPrintingFlags()
                        .printGenericOpForm()
                        .printLargeElementsAttrWithHex(-1));
    restoreNames(program.module);
    std::string hash =
        llvm::utohexstr(llvm::xxh3_64bits(program.function + program.module));
    programs[hash] = std::move(program);
    // A private function is still judged through its callers.
    SmallVector<Attribute> callees;
    function.walk(
        [&](func::CallOp call) { callees.push_back(call.getCalleeAttr()); });
    taken.emplace_back(
        function,
        NamedAttrList(
            {names.getNamedAttr("program", names.getStringAttr(hash)),
             names.getNamedAttr("callees", names.getArrayAttr(callees))}));
  }
  for (auto &[function, attributes] : taken) {
    function.eraseBody();
    auto builder = OpBuilder::atBlockEnd(function.addEntryBlock());
    Operation *call = builder.create(OperationState(
        function.getLoc(), semantics::interpretedOpName,
        function.getArguments(), function.getResultTypes(), attributes));
    func::ReturnOp::create(builder, function.getLoc(), call->getResults());
  }
}

bool Interpreter::isAskedBy(StringRef ops) {
  return ops.contains(("\"" + semantics::interpretedOpName + "\"").str());
}

void Interpreter::answer(StringRef ops, Questions::mapped_type &replies) const {
  Program program =
      programs.lookup(ops.split("program = \"").second.split('"').first);
  json::Array calls;
  std::vector<semantics::FoldReply *> waiting;
  for (auto &[operands, reply] : replies) {
    reply = {semantics::FoldReply::Pure};
    if (operands && !llvm::is_contained(*operands, "")) {
      calls.emplace_back(*operands);
      waiting.push_back(&reply);
    }
  }
  // A call that kills the interpreter is not judged, and it goes on with the
  // next.
  constexpr unsigned mostDeathsInARow = 12;
  for (size_t next = 0, deaths = 0;
       next < waiting.size() && deaths < mostDeathsInARow; ++next, ++deaths) {
    json::Value request =
        json::Object{{"module", program.module},
                     {"function", json::fixUTF8(program.function)},
                     {"calls", json::Array(llvm::drop_begin(calls, next))}};
    std::string printed =
        consult(InterpretRequest{llvm::to_string(request)}).text;
    for (StringRef line : llvm::split(printed, '\n')) {
      auto results = llvm::expectedToOptional(
          json::parse<std::optional<std::vector<std::string>>>(line));
      if (!results || next == waiting.size())
        break;
      for (const std::string &constant :
           results->value_or(std::vector<std::string>()))
        waiting[next]->results.push_back({constant});
      ++next;
      deaths = 0;
    }
  }
}

} // namespace plumb
