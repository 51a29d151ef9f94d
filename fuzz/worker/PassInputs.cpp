#include "fuzz/worker/PassInputs.h"

#include "generators/mutate/TypeChange.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "probe/hooks/Hooks.h"
#include "probe/steps/StepNames.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb {

/// The flag that runs `passes` on each op that is nested as `op` is.
static std::string nestAs(Operation *op, std::string passes) {
  for (; op; op = op->getParentOp()) {
    passes = nameOf(op).append("(").append(passes).append(")");
    // An opt tool puts a module around anything else.
    if (!op->getParentOp() && !isa<ModuleOp>(op))
      passes.insert(0, "builtin.module(").append(")");
  }
  return "--pass-pipeline=" + passes;
}

std::string flagFor(OpPassManager &passes, Operation *root) {
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::interleave(
      passes, os, [&](Pass &pass) { pass.printAsTextualPipeline(os); }, ",");
  return nestAs(root, std::move(text));
}

namespace {
class Printer {
public:
  Printer(const Host &host, const PassInputsRequest &request)
      : top(outermostOpOf(host.live->root)),
        isVerified(host.config.shouldVerifyPasses()),
        mostBytes(request.mostBytesOfEach) {}

  PassInput print(std::string flag) {
    PassInput input{{std::move(flag)}};
    size_t bytes = 0;
    bool hasUnregisteredOp = false;
    top->walk([&](Operation *op) {
      hasUnregisteredOp |= !op->isRegistered();
      bytes += estimateText(op);
    });
    if (hasUnregisteredOp)
      input.flags.emplace_back("--allow-unregistered-dialect");
    if (mostBytes != 0 && bytes > mostBytes)
      return input;
    llvm::raw_string_ostream os(input.text);
    // Nobody would read it, and to print it takes longer than the compile.
    constexpr size_t longestText = 1 << 20;
    if (mostBytes == 0 && bytes > longestText &&
        succeeded(writeBytecodeToFile(top, os)))
      return input;
    // The tool's own flags for printing may elide what the passes need.
    top->print(os, OpPrintingFlags()
                       .enableDebugInfo(mostBytes == 0)
                       .elideLargeElementsAttrs(INT64_MAX)
                       .elideLargeResourceString(INT64_MAX)
                       .assumeVerified(isVerified));
    return input;
  }

private:
  /// A compiler's types can be pages long, and are spelled out at each use.
  size_t estimateText(Operation *op) {
    size_t bytes = 40;
    for (TypeRange types :
         {TypeRange(op->getOperands()), TypeRange(op->getResults())})
      for (Type type : types) {
        size_t &length = lengths[type];
        bytes += length = length != 0 ? length : llvm::to_string(type).size();
      }
    return bytes;
  }

  Operation *top;
  bool isVerified;
  uint64_t mostBytes;
  DenseMap<Type, size_t> lengths;
};

/// A pipeline takes one function through all its passes, and then the next. So
/// it is run in stages, each of which brings every function up to one pass.
class Stages {
public:
  Stages(PassManager &passes, Operation *root) : passes(passes), root(root) {
    passes.enableVerifier(false);
    root->getContext()->registerActionHandler(
        [this](function_ref<void()> body, const tracing::Action &action) {
          runAction(body, action);
        });
  }

  struct Stop {
    PassId pass;
    std::string flag;
    bool isRegistered;
  };

  /// Gives nothing at the end of the pipeline.
  std::optional<Stop> runUntil(function_ref<bool(PassId)> wanted) {
    isWanted = wanted;
    stop.reset();
    (void)passes.run(root);
    done.insert_range(std::exchange(begun, {}));
    if (stop)
      stoppedAt.insert(stop->pass);
    return stop;
  }

private:
  void runAction(function_ref<void()> body, const tracing::Action &action) {
    if (isInPass || action.getTag() != PassExecutionAction::tag)
      return body();
    const auto &execution = static_cast<const PassExecutionAction &>(action);
    auto &pass = const_cast<Pass &>(execution.getPass());
    // To set a pass up may take a pipeline of its own, on other IR.
    if (nameOfPass(pass).empty() || !root->isAncestor(execution.getOp()))
      return body();
    PassId id = idOf(pass);
    if (!stop && !done.contains(id) && !stoppedAt.contains(id) &&
        isWanted(id)) {
      std::string text;
      llvm::raw_string_ostream os(text);
      pass.printAsTextualPipeline(os);
      stop = {id, nestAs(execution.getOp(), text), !pass.getArgument().empty()};
    }
    if (stop ? !begun.contains(id) : done.contains(id))
      return;
    begun.insert(id);
    llvm::SaveAndRestore inside(isInPass, true);
    body();
  }

  PassManager &passes;
  Operation *root;
  function_ref<bool(PassId)> isWanted;
  /// In earlier stages, and in this one.
  DenseSet<PassId> done, begun, stoppedAt;
  std::optional<Stop> stop;
  bool isInPass = false;
};
} // namespace

PassInputsReply answer(Parser &parser, const PassInputsRequest &request) {
  const LivePipeline &live = *parser.host.live;
  PassInputsReply reply{.isComplete = true};
  Printer printer(parser.host, request);
  std::vector<PassId> left = request.passes;
  if (std::erase(left, PassId()) != 0)
    reply.inputs[PassId()] = printer.print(flagFor(live.passes, live.root));
  overrideRollback(request.rollback);
  HostsPasses passes(parser.host, live.root);
  Stages stages(passes, live.root);
  bool wantsAll = request.mostBytesOfEach != 0;
  while (!left.empty() || request.passes.empty()) {
    std::optional<Stages::Stop> stop = stages.runUntil([&](PassId pass) {
      return wantsAll || llvm::is_contained(left, pass);
    });
    if (!stop)
      break;
    std::erase(left, stop->pass);
    if (!wantsAll || stop->isRegistered)
      reply.inputs[stop->pass] = printer.print(stop->flag);
  }
  return reply;
}

} // namespace plumb
