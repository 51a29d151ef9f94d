#include "fuzz/worker/Parser.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/Tools/ParseUtilities.h"
#include "llvm/Support/SourceMgr.h"

namespace plumb {

HostsPasses::HostsPasses(const Host &host, Operation *root)
    : PassManager(root->getName(), Nesting::Implicit), live(host.live) {
  // They are borrowed, since a copy of a pass may lack some of its state.
  if (live)
    std::swap<OpPassManager>(*this, live->passes);
  else
    isValid = succeeded(host.config.setupPassPipeline(*this));
}

HostsPasses::~HostsPasses() {
  if (live)
    std::swap<OpPassManager>(*this, live->passes);
}

void Parser::prepareContext(bool reusesContext, bool isThreaded) {
  if (host.live || (current && reusesContext))
    return;
  current = std::make_unique<MLIRContext>(
      host.registry, isThreaded ? MLIRContext::Threading::ENABLED
                                : MLIRContext::Threading::DISABLED);
  current->allowUnregisteredDialects(
      host.config.shouldAllowUnregisteredDialects());
  // Printing an op would follow whatever dangles from it.
  current->printOpOnDiagnostic(false);
}

OwningOpRef<Operation *>
Parser::parse(const Input &input, FallbackAsmResourceMap &resources) const {
  if (host.live && !copiesLiveIR)
    return host.live->root;
  if (host.live) {
    IRMapping copies;
    outermostOpOf(host.live->root)->clone(copies);
    return copies.lookup(host.live->root);
  }
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(input.text, input.name), SMLoc());
  ParserConfig parsing(context(), host.config.shouldVerifyOnParsing(),
                       &resources);
  return parseSourceFileForTool(sources, parsing,
                                !host.config.shouldUseExplicitModule());
}

ScopedDiagnosticHandler Parser::keepErrors(std::vector<Remark> &errors) const {
  return {context(), [&](Diagnostic &diagnostic) {
            constexpr size_t mostErrors = 500;
            if (diagnostic.getSeverity() != DiagnosticSeverity::Error)
              return;
            host.activity.lastError.assign(diagnostic.str());
            if (errors.size() < mostErrors)
              errors.push_back(
                  {positionOf(diagnostic.getLocation()), diagnostic.str()});
          }};
}

} // namespace plumb
