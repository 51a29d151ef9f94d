#include "fuzz/worker/Parser.h"

#include "mlir/Dialect/IRDL/IR/IRDL.h"
#include "mlir/Dialect/IRDL/IRDLLoading.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Tools/ParseUtilities.h"
#include "probe/hooks/Hooks.h"
#include "llvm/Support/SourceMgr.h"

namespace plumb {

HostsPasses::HostsPasses(const Host &host, Operation *root,
                         const PassReproducerOptions &reproducer)
    : PassManager(root->getName(), Nesting::Implicit), live(host.live) {
  const MlirOptMainConfig &config = host.config;
  enableVerifier(config.shouldVerifyPasses());
  if (live) {
    // The passes are borrowed, since a copy of a pass may lack some of its
    // state.
    std::swap<OpPassManager>(*this, live->passes);
  } else {
    bool isThreaded = getContext()->isMultithreadingEnabled();
    isValid = succeeded(reproducer.apply(*this)) &&
              succeeded(config.setupPassPipeline(*this));
    if (getContext()->isMultithreadingEnabled() != isThreaded)
      getContext()->enableMultithreading(isThreaded);
  }
  verifies = hasVerifier(*this) && config.shouldVerifyOnParsing();
  enableVerifier(verifies);
}

HostsPasses::~HostsPasses() {
  if (live)
    std::swap<OpPassManager>(*this, live->passes);
}

static LogicalResult loadIrdlDialects(StringRef file, MLIRContext &context) {
  context.loadDialect<irdl::IRDLDialect>();
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler handler(sources, &context);
  auto module = parseSourceFile<ModuleOp>(file, sources, &context);
  return success(module && succeeded(irdl::loadDialects(*module)));
}

Parser::Parser(const Host &host) : host(host) {
  // The tool would not start either.
  if (StringRef file = host.config.getIrdlFile(); !file.empty())
    if (MLIRContext trial(host.registry, MLIRContext::Threading::DISABLED);
        failed(loadIrdlDialects(file, trial)))
      std::_Exit(EXIT_FAILURE);
}

bool Parser::prepareContext(bool reusesContext, bool isThreaded) {
  if (host.live || (current && reusesContext))
    return !host.live;
  current = std::make_unique<MLIRContext>(
      host.registry, isThreaded ? MLIRContext::Threading::ENABLED
                                : MLIRContext::Threading::DISABLED);
  current->allowUnregisteredDialects(
      host.config.shouldAllowUnregisteredDialects());
  // Printing an op would follow whatever dangles from it.
  current->printOpOnDiagnostic(false);
  if (StringRef file = host.config.getIrdlFile(); !file.empty())
    (void)loadIrdlDialects(file, *current);
  return false;
}

OwningOpRef<Operation *>
Parser::parse(const Input &input, FallbackAsmResourceMap &resources,
              PassReproducerOptions *reproducer) const {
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
  if (input.isForeign && readForeign)
    return readForeign(input, parsing);
  if (reproducer && host.config.shouldRunReproducer())
    reproducer->attachResourceParser(parsing);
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
