#include "generators/scenarios/Drills.h"

#include "llvm/ADT/StringExtras.h"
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
  // A round takes far less time than it takes to send a case to a worker.
  llvm::SmallVector<std::string> rounds(drill::usualRounds);
  for (std::string &round : rounds)
    for (unsigned left = 512; left != 0; --left)
      (round += llvm::utostr(choices.below(256))) += left == 1 ? "" : " ";
  return {llvm::formatv(
              "// RUN: mlir-opt %s --scn-convert\n"
              "module attributes {{{0} = {{version = {1}, kind = \"{2}\", "
              "rollback = {3}, beyond_stock = {4}, choices = [\"{5}\"]}} {{}\n",
              scn::drillAttrName, drill::formatVersion, kind, rollback,
              beyondStock, llvm::join(rounds, "\", \"")),
          family,
          {}};
}

} // namespace plumb::gen
