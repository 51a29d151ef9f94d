#include "generators/scenarios/Drills.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb::gen {

Scenario generateDrill(Choices &choices, const GeneratorOptions &options) {
  llvm::StringRef kind = choices.pick(drill::kindNames);
  bool rollback = options.rollback.value_or(!choices.chance(30));
  bool beyondStock = choices.chance(30);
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
          Family::Drill,
          {}};
}

} // namespace plumb::gen
