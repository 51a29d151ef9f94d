// Functions, calls and aborts.
//
// A declaration may read and write all that it can reach, and need not return.
// The output has to make the same calls, and gets the same answers.
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "semantics/machine/Boundary.h"
#include "semantics/machine/Parameters.h"
#include "semantics/ops/Meanings.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb::semantics {

static StringRef calleeOf(Operation *op) {
  auto symbol = op ? op->getAttrOfType<SymbolRefAttr>("callee") : nullptr;
  return symbol ? symbol.getLeafReference().getValue() : "";
}

/// The input's event that the output's next one has to match, if any.
static const Event *expectedEvent(const Machine &machine) {
  const RunState *input = machine.options.input;
  return input && machine.events.size() < input->events.size()
             ? &input->events[machine.events.size()]
             : nullptr;
}

/// Whether it is how the lowering of a failed `cf.assert` shows its message.
static bool printsMessageOfAssertion(Execution &execution) {
  const Event *expected = expectedEvent(execution.machine);
  bool inputPrintsToo = expected && expected->name == calleeOf(execution.op);
  return execution.machine.isOutput() && !inputPrintsToo &&
         calleeOf(execution.op) == "puts" &&
         calleeOf(execution.op->getNextNode()) == "abort";
}

/// Unset unless it is how a lowering calls for a math op, such as `expf`.
static std::optional<Lanes> callMathLibrary(Execution &execution,
                                            StringRef name,
                                            ArrayRef<Lane> arguments) {
  const Scalar &result = execution.instruction.out;
  if (!result.format || execution.results.size() != 1 ||
      execution.machine.program.pairing.declared.contains(name) ||
      (result.width == 32 ? !name.consume_back("f") : result.width != 64))
    return std::nullopt;
  std::string op = "math." + std::string(name == "pow"    ? "powf"
                                         : name == "fabs" ? "absf"
                                                          : name);
  size_t count = llvm::is_contained({"pow", "atan2", "copysign"}, name) ? 2 : 1;
  if (!isLanewise(op) || name == "fma" || arguments.size() != count ||
      !llvm::all_of(execution.op->getOperandTypes(), [&](Type type) {
        return type == execution.op->getResult(0).getType();
      }))
    return std::nullopt;
  return Lanes{applyOp(op, execution.machine, result, arguments.front(),
                       arguments.back())};
}

/// What lowerings call of the C library. Unset if it is none of those.
static std::optional<Lanes> callLibrary(Execution &execution, StringRef name,
                                        ArrayRef<Lane> arguments) {
  Machine &machine = execution.machine;
  const Scalar &result = execution.instruction.out;
  constexpr int64_t alignmentOfMalloc = 16;
  if (result.kind == Scalar::Pointer && execution.results.size() == 1 &&
      ((name == "malloc" && arguments.size() == 1) ||
       (name == "aligned_alloc" && arguments.size() == 2))) {
    int64_t alignment =
        arguments.size() == 2 ? machine.numberOf(arguments[0]) : 1;
    machine.specifiedIf(llvm::isPowerOf2_64(alignment));
    return Lanes{machine.memory.pointerTo(
        machine.memory.allocate(Buffer::Heap,
                                machine.numberOf(arguments.back()),
                                std::max(alignment, alignmentOfMalloc)),
        result.width)};
  }
  if (name == "free" && arguments.size() == 1) {
    Address address = machine.memory.resolve(arguments[0]);
    address.provenance.isView = false;
    machine.memory.free(address);
  } else if (name == "abort") {
    machine.stop(Ending::Aborted);
  } else if (!printsMessageOfAssertion(execution)) {
    return callMathLibrary(execution, name, arguments);
  }
  Lanes results;
  for (Type type : execution.op->getResultTypes())
    for (const Scalar &scalar : machine.layout.formOf(type)->lanes)
      results.push_back(Lane::poisonOf(scalar.width));
  return results;
}

/// Whether a declaration says that it leaves all memory alone.
static bool leavesMemoryAlone(Operation *callee) {
  auto function = dyn_cast<LLVM::LLVMFuncOp>(callee);
  LLVM::MemoryEffectsAttr effects =
      function ? function.getMemoryEffectsAttr() : nullptr;
  return callee->hasAttr("llvm.readnone") ||
         (effects && effects.getOther() == LLVM::ModRefInfo::NoModRef &&
          effects.getArgMem() == LLVM::ModRefInfo::NoModRef &&
          effects.getInaccessibleMem() == LLVM::ModRefInfo::NoModRef);
}

/// A pure callee's results depend on nothing but its arguments, and it may be
/// called more or less often.
static Lanes callPure(Execution &execution, StringRef name,
                      ArrayRef<Lane> arguments) {
  Machine &machine = execution.machine;
  machine.narrow(Narrowing::TrustedAttribute);
  Key key = keyOf(name);
  for (const Lane &argument : arguments)
    key = keyOf(key, machine.numberOf(argument));
  Lanes results;
  for (auto [index, type] : llvm::enumerate(execution.op->getResultTypes()))
    results.append(
        makeValue(machine, type, type,
                  {keyOf(key, index), "the result of @" + name.str()}));
  for (Lane &result : results)
    for (const Lane &argument : arguments)
      result.bits.dependOn(argument.bits);
  return results;
}

/// Tells the world of a call or a print, and gives its answer. The output's
/// call is seen through the types of the input's, if that is the same call.
static Lanes callOut(Execution &execution, Event event,
                     ArrayRef<Lane> arguments) {
  Machine &machine = execution.machine;
  Layout &layout = machine.layout;
  Operation *op = execution.op, *model = op;
  const Event *expected = expectedEvent(machine);
  if (expected && expected->name == event.name)
    model = expected->op;
  else
    expected = nullptr;
  if (!machine.program.pairing.declared.contains(event.name) ||
      !canStandFor(layout, model->getOperandTypes(), op->getOperandTypes()) ||
      !canStandFor(layout, model->getResultTypes(), op->getResultTypes())) {
    machine.stop(Ending::NoSemantics, event.kind == Event::Call
                                          ? "a call of @" + event.name
                                          : op->getName().getStringRef().str());
    return {};
  }
  auto callee = dyn_cast_if_present<FunctionOpInterface>(
      event.kind == Event::Call
          ? machine.program.lookUp(
                model, model->getAttrOfType<SymbolRefAttr>("callee"))
          : nullptr);
  event.values = observe(machine, model->getOperandTypes(),
                         op->getOperandTypes(), arguments, expected);
  machine.memory.show(event);
  machine.record(std::move(event));
  if (!machine.isRunning() || !callee)
    return {};
  machine.memory.scramble();
  size_t call = machine.events.size();
  Lanes results;
  SmallVector<Type> holders =
      holdersOf(model->getResultTypes(), op->getResultTypes());
  for (auto [index, type, holder] :
       llvm::enumerate(model->getResultTypes(), holders))
    results.append(
        makeValue(machine, type, holder,
                  {.key = keyOf(keyOf(keyOf("call"), call), index),
                   .name = llvm::formatv("the result of call #{0}", call),
                   .isPublished = true}));
  if (!machine.isRunning())
    return {};
  Event &recorded = machine.events.back();
  if (llvm::none_of(holders, llvm::IsaPred<MemRefType, TensorType>))
    recorded.answer = {results, SmallVector<Scalar, 4>(ArrayRef(
                                    *layout.lanesOf(model->getResultTypes())))};
  if (recorded.isUnordered && !machine.isOutput())
    for (Lane &lane : results)
      lane.bits.openUp(taint::order);
  return regroup(results, *layout.lanesOf(op->getResultTypes()));
}

static Lanes callDeclaration(Execution &execution, Operation *callee,
                             ArrayRef<Lane> arguments) {
  Machine &machine = execution.machine;
  StringRef name = calleeOf(execution.op);
  machine.narrowings.add(machine.program.routineOf(callee).narrowings);
  if (std::optional<Lanes> results = callLibrary(execution, name, arguments))
    return *results;
  Operation *original =
      machine.isOutput() ? machine.program.pairing.counterparts.lookup(callee)
                         : callee;
  // A handle says nothing of the elements that it stands for.
  if (original && leavesMemoryAlone(original) &&
      llvm::none_of(execution.op->getOperandTypes(),
                    llvm::IsaPred<TensorType>) &&
      machine.program.pairing.declared.contains(name))
    return callPure(execution, name, arguments);
  // The runs do not check what a declaration does with a pointer.
  auto function = cast<FunctionOpInterface>(callee);
  if (leavesMemoryAlone(callee) ||
      (machine.isOutput() && original &&
       function.getAllArgAttrs() !=
           cast<FunctionOpInterface>(original).getAllArgAttrs()))
    machine.narrow(Narrowing::TrustedAttribute);
  return callOut(execution, {Event::Call, name.str(), execution.op}, arguments);
}

static void call(Execution &execution) {
  Machine &machine = execution.machine;
  Operation *op = execution.op;
  auto symbol = op->getAttrOfType<SymbolRefAttr>("callee");
  auto callee = dyn_cast_if_present<FunctionOpInterface>(
      symbol ? machine.program.lookUp(op, symbol) : nullptr);
  auto bundles = op->getAttrOfType<DenseI32ArrayAttr>("op_bundle_sizes");
  if (!callee || (bundles && !bundles.empty()))
    return execution.refuse();
  auto run = [&](ArrayRef<Lane> arguments) {
    if (!callee.isExternal())
      return callFunction(machine, *Function::of(callee), Lanes(arguments), op);
    return withParameters(machine, callee, op->getOperandTypes(),
                          op->getResultTypes(), Lanes(arguments),
                          [&](ArrayRef<Lane> passed) {
                            machine.running = op;
                            return callDeclaration(execution, callee, passed);
                          });
  };
  execution.give(withParameters(machine, op, op->getOperandTypes(),
                                op->getResultTypes(),
                                execution.lanesOf(op->getOperands()), run));
}

void addCallOps(Table &table) {
  table.addPassive("func.func llvm.func")
      .consuming("sym_name sym_visibility function_type arg_attrs res_attrs")
      // The remaining attributes concern the linker, the inliner or the code
      // generator.
      .consuming(
          "linkage dso_local comdat visibility_ section unnamed_addr alignment "
          "function_entry_count frame_pointer target_cpu tune_cpu "
          "target_features "
          "prefer_vector_width no_inline always_inline inline_hint "
          "optimize_none "
          "uwtable_kind personality no_unwind vec_type_hint "
          "work_group_size_hint")
      .trusting("CConv convergent passthrough memory_effects will_return "
                "garbageCollector "
                "reqd_work_group_size intel_reqd_sub_group_size "
                "instrument_function_entry "
                "instrument_function_exit")
      .refusing(
          "arm_streaming arm_locally_streaming arm_streaming_compatible "
          "arm_new_za "
          "arm_in_za arm_out_za arm_inout_za arm_preserves_za vscale_range "
          "reciprocal_estimates no_infs_fp_math no_nans_fp_math "
          "no_signed_zeros_fp_math denormal_fp_math denormal_fp_math_f32 "
          "fp_contract");
  table.addPassive("func.return llvm.return");
  table.add("func.call llvm.call", call)
      .consuming("callee arg_attrs res_attrs var_callee_type op_bundle_sizes "
                 "op_bundle_tags")
      .consuming("no_inline always_inline inline_hint no_unwind")
      .trusting("CConv TailCallKind memory_effects convergent will_return "
                "fastmathFlags")
      .trusting(aliasMetadata);
  table
      .add("vector.print",
           [](Execution &execution) {
             callOut(execution,
                     {Event::Effect, nameOfPrint(execution.op), execution.op},
                     execution.lanesOf(execution.op->getOperands()));
           })
      .consuming("punctuation stringLiteral");
  table
      .add("cf.assert",
           [](Execution &execution) {
             Machine &machine = execution.machine;
             if (machine.branch(~machine.defined(execution.operand(0)[0])))
               machine.stop(Ending::Aborted);
           })
      .consuming("msg");
  table.add("llvm.intr.trap", [](Execution &execution) {
    execution.machine.stop(Ending::Aborted);
  });
}

} // namespace plumb::semantics
