#include "generators/scenarios/Drills.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb::gen {

Scenario generateDrill(Family family, Choices &choices,
                       const GeneratorOptions &options) {
  llvm::ArrayRef<llvm::StringLiteral> kinds = drill::kindNames;
  bool rewrites = family == Family::Rewrite;
  llvm::StringRef kind =
      choices.pick(rewrites ? kinds.drop_front(drill::firstRewriteKind)
                            : kinds.take_front(drill::firstRewriteKind));
  bool rollback = options.rollback.value_or(!choices.chance(30));
  bool beyondStock = (!rewrites && choices.chance(30)) ||
                     llvm::is_contained(drill::engineOnlyKinds, kind);
  // A choice may be a single byte.
  uint32_t seed = 0;
  for (size_t byte = 0; byte < sizeof(seed); ++byte)
    seed = seed << 8 | choices.below(256);
  return {llvm::formatv(
              "// RUN: mlir-opt %s --scn-convert\n"
              "module attributes {{{0} = {{version = {1}, kind = \"{2}\", seed "
              "= {3}, rollback = {4}, beyond_stock = {5}}} {{}\n",
              scn::drillAttrName, drill::formatVersion, kind, seed, rollback,
              beyondStock),
          family,
          {}};
}

} // namespace plumb::gen
