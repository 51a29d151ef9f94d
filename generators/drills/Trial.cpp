#include "generators/drills/Trial.h"

namespace plumb::drill {

Trial::Trial(Drill &drill)
    : target(*drill.context), patterns(drill.context), drill(drill) {
  config.allowPatternRollback = drill.rollback;
}

void Trial::on(StringRef root, LambdaPattern::Body body,
               const TypeConverter *converter) {
  if (converter)
    patterns.add<LambdaPattern>("drill", /*recurses=*/true, std::move(body),
                                *converter, root, /*benefit=*/1, drill.context);
  else
    patterns.add<LambdaPattern>("drill", /*recurses=*/true, std::move(body),
                                root,
                                /*benefit=*/1, drill.context);
}

void Trial::allowAllBut(StringRef name) {
  target.markUnknownOpDynamicallyLegal([name](Operation *op) {
    return op->getName().getStringRef() == name ? std::nullopt
                                                : std::optional(true);
  });
}

bool Trial::run(ArrayRef<Operation *> roots, Mode mode) {
  ScopedDiagnosticHandler handler(drill.context, [&](Diagnostic &diagnostic) {
    bool isError = diagnostic.getSeverity() == DiagnosticSeverity::Error;
    (isError ? errors : remarks).push_back(diagnostic.str());
    places.push_back(diagnostic.getLocation());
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
