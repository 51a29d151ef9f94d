#include "generators/drills/Trial.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Process.h"

namespace plumb::drill {

Trial::Trial(Drill &drill)
    : target(*drill.context), patterns(drill.context), drill(drill) {
  config.allowPatternRollback = drill.rollback;
}

LambdaPattern &Trial::on(StringRef root, LambdaPattern::Body body,
                         const TypeConverter *converter) {
  patterns.add<LambdaPattern>("drill", converter, /*recurses=*/true,
                              std::move(body), root, /*benefit=*/1,
                              drill.context);
  return static_cast<LambdaPattern &>(*patterns.getNativePatterns().back());
}

void Trial::allowAllBut(StringRef name) {
  target.markUnknownOpDynamicallyLegal([name](Operation *op) {
    return op->getName().getStringRef() == name ? std::nullopt
                                                : std::optional(true);
  });
}

bool Trial::run(ArrayRef<Operation *> roots, Mode mode) {
  static constexpr const char *variable = "PLUMB_ENGINE_OPTIONS";
  std::string outer = llvm::sys::Process::GetEnv(variable).value_or("");
  if (engineOptions)
    setenv(variable, engineOptions->c_str(), 1);
  llvm::scope_exit restore([&] {
    if (engineOptions)
      setenv(variable, outer.c_str(), 1);
  });
  ScopedDiagnosticHandler handler(drill.context, [&](Diagnostic &diagnostic) {
    bool isError = diagnostic.getSeverity() == DiagnosticSeverity::Error;
    (isError ? errors : remarks).push_back(diagnostic.str());
    for (Diagnostic &note : diagnostic.getNotes())
      notes.push_back(note.str());
  });

  FrozenRewritePatternSet frozen(std::move(patterns));
  auto apply = [&](auto ops) {
    if (mode == Mode::Partial)
      return applyPartialConversion(ops, target, frozen, config);
    return mode == Mode::Full
               ? applyFullConversion(ops, target, frozen, config)
               : applyAnalysisConversion(ops, target, frozen, config);
  };
  return succeeded(roots.size() == 1 ? apply(roots.front()) : apply(roots));
}

} // namespace plumb::drill
