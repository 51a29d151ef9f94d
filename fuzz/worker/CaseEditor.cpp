#include "fuzz/worker/CaseEditor.h"

#include "compat/Engine.h"
#include "fuzz/worker/Picture.h"
#include "fuzz/worker/Scenarios.h"
#include "fuzz/worker/Slicer.h"
#include "fuzz/worker/Triggers.h"
#include "generators/grow/Growth.h"
#include "generators/grow/Templates.h"
#include "generators/mutate/Mutator.h"
#include "generators/shrink/Shrinker.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/ScopedPrinter.h"

namespace plumb {

/// Gives `edit` the parsed input, unless that does not parse.
template <typename Reply>
static Reply
withInput(Parser &parser, const Input &input, bool reusesContext,
          function_ref<Reply(Operation *, FallbackAsmResourceMap &)> edit,
          PassReproducerOptions *reproducer = nullptr) {
  for (;; reusesContext = false) {
    bool isUsed = parser.prepareContext(reusesContext);
    ScopedDiagnosticHandler silence(parser.context(), [](Diagnostic &) {});
    FallbackAsmResourceMap resources;
    OwningOpRef<Operation *> root = parser.parse(input, resources, reproducer);
    if (!root && isUsed)
      continue;
    parser.host.activity.parsed = true;
    return root ? edit(*root, resources) : Reply();
  }
}

TextReply answer(Parser &parser, const TransformRequest &request) {
  PassReproducerOptions reproducer;
  auto transform = [&](Operation *root, FallbackAsmResourceMap &resources) {
    std::vector<Remark> errors;
    ScopedDiagnosticHandler handler = parser.keepErrors(errors);
    HostsPasses passes(parser.host, root, reproducer);
    overrideRollback(std::nullopt);
    compat::EngineOptions none("");
    TextReply reply;
    Block spared;
    for (StringRef name : request.spared)
      if (Operation *symbol = root->hasTrait<OpTrait::SymbolTable>()
                                  ? SymbolTable::lookupSymbolIn(root, name)
                                  : nullptr)
        symbol->moveBefore(&spared, spared.end());
    if (!passes.isValid || failed(passes.run(root)) || !errors.empty())
      return TextReply{"", errors.empty() ? "" : errors.front().text};
    if (!spared.empty()) {
      Block &body = root->getRegion(0).front();
      body.getOperations().splice(body.begin(), spared.getOperations());
    }
    OpPrintingFlags flags;
    flags.enableDebugInfo(request.hasLocations)
        .printGenericOpForm(request.isGeneric);
    llvm::raw_string_ostream os(reply.text);
    AsmState state(root, flags, nullptr, &resources);
    root->print(os, state);
    return reply;
  };
  return withInput<TextReply>(parser, request.input, request.isGeneric,
                              transform, &reproducer);
}

SliceReply answer(Parser &parser, const SliceRequest &request) {
  auto slice = [&](Operation *root, FallbackAsmResourceMap &) {
    SliceReply reply;
    Slicer slicer(root);
    for (const std::string &name :
         request.symbols.empty() ? slicer.definitions : request.symbols) {
      llvm::raw_string_ostream os(reply.texts[name]);
      slicer.slice(name)->print(
          os, OpPrintingFlags().enableDebugInfo().printGenericOpForm());
    }
    return reply;
  };
  return withInput<SliceReply>(parser, request.input, /*reusesContext=*/false,
                               slice);
}

TextReply answer(Parser &parser, const MutateRequest &request) {
  auto mutate = [&](Operation *root, FallbackAsmResourceMap &resources) {
    FallbackAsmResourceMap donorsResources;
    OwningOpRef<Operation *> donor;
    if (!request.donor.empty())
      donor = parser.parse(
          {request.input.name, request.donor, request.input.isForeign},
          donorsResources);
    gen::Choices choices(request.seed, 0);
    grow::Grown grown = request.templates.empty()
                            ? grow::Grown::Nowhere
                            : grow::grow(root, request.templates, choices,
                                         request.builtinTypes);
    if (grown == grow::Grown::Nowhere
            ? !mutate::mutate(root, donor.get(), choices, request.builtinTypes)
            : grown == grow::Grown::Invalid)
      return TextReply();
    return TextReply{
        shrink::print(root, {resources, request.input.isForeign, nullptr})};
  };
  return withInput<TextReply>(parser, request.input, true, mutate);
}

SeedReply answer(Parser &parser, const SeedRequest &request) {
  auto takeApart = [&](Operation *root, FallbackAsmResourceMap &resources) {
    constexpr uint64_t smallEnough = 40;
    SeedReply reply;
    if (request.input.isForeign)
      reply.reprinted = shrink::print(root, {resources, true, nullptr});
    grow::collectTemplates(
        root, request.input.isForeign, [&](Operation *op, std::string text) {
          OpTemplate &made = reply.templates.emplace_back(
              OpTemplate{nameOf(op), std::move(text)});
          if (grow::isConstant(op))
            made.constantOf =
                StringRef(llvm::to_string(op->getResult(0).getType()))
                    .split('<')
                    .first.rtrim("0123456789");
        });
    Slicer slicer(root);
    if (slicer.definitions.size() <= 1 || shrink::countOps(root) <= smallEnough)
      return reply;
    auto addPiece = [&](OwningOpRef<Operation *> piece) {
      if (succeeded(verify(*piece)))
        reply.pieces.push_back(shrink::print(
            *piece, {resources, request.input.isForeign, nullptr}));
    };
    if (slicer.hasLooseRegions())
      addPiece(slicer.slice(""));
    slicer.dropLooseRegions();
    for (const std::string &name : slicer.definitions)
      addPiece(slicer.slice(name));
    return reply;
  };
  return withInput<SeedReply>(parser, request.input, true, takeApart);
}

TriggersReply answer(Parser &parser, const TriggersRequest &request) {
  auto find = [&](Operation *root, FallbackAsmResourceMap &) {
    TriggersReply reply{request.names};
    std::erase_if(reply.found, [found = findTriggers(root)](StringRef name) {
      return !found.contains(name);
    });
    return reply;
  };
  return withInput<TriggersReply>(parser, request.input, true, find);
}

TextReply answer(Parser &parser, const DrawRequest &request) {
  auto draw = [&](Operation *root, FallbackAsmResourceMap &) {
    return TextReply{drawPicture(root, request.marks)};
  };
  return withInput<TextReply>(parser, request.input, true, draw);
}

ShrinkReply answer(Parser &parser, const ShrinkRequest &request) {
  auto shrink = [&](Operation *root, FallbackAsmResourceMap &resources) {
    // Should the tool die of an edit, the supervisor reads which it was.
    uint64_t &edit = parser.host.activity.edit = request.firstEdit;
    std::optional<shrink::Smaller> smaller = shrink::makeNextEdit(
        root, edit, {resources, request.input.isForeign, keepsScenarioRules});
    if (!smaller)
      return ShrinkReply{{}, edit, shrink::countOps(root)};
    return ShrinkReply{std::move(smaller->text), edit, smaller->ops};
  };
  return withInput<ShrinkReply>(parser, request.input, true, shrink);
}

} // namespace plumb
