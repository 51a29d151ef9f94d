#include "fuzz/worker/Parser.h"

#include "mlir/Tools/ParseUtilities.h"
#include "llvm/Support/SourceMgr.h"

namespace plumb {

void Parser::prepareContext(bool reusesContext, bool isThreaded) {
  if (current && reusesContext)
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
