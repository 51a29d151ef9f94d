// Transform scripts. Each step is tried on each op that it may suit, and asks
// for nothing unsound.
#include "generators/programs/TensorWriter.h"

namespace plumb::gen::program {

static std::string pickTileSizes(Choices &choices, unsigned count) {
  Shape sizes(count);
  std::ranges::generate(sizes, [&] { return 1 + choices.below(4); });
  return spellList(sizes);
}

/// A transform op on `%op`, and its number of results.
static std::pair<std::string, unsigned> pickStructuredStep(Choices &choices,
                                                           bool isRecent) {
  unsigned count = 1 + choices.below(3);
  std::string sizes = pickTileSizes(choices, count),
              size = pickTileSizes(choices, 1);
  switch (choices.below(12)) {
  case 0:
  case 1:
    return {formatv("tile_using_for %op tile_sizes [{0}]", sizes), 1 + count};
  case 2:
    return {formatv("tile_using_for %op tile_sizes [0, {0}]", size), 2};
  case 3:
    return {"generalize %op", 1};
  case 4:
    return {"specialize %op", 1};
  case 5:
    return {"decompose %op", 1};
  case 6:
    return {formatv("split_reduction %op {{split_factor = {0}}", size), 4};
  case 7:
    return {
        formatv("tile_reduction_using_for %op by tile_sizes = [0, {0}]", size),
        4};
  case 8:
    return {formatv("pack %op packed_sizes = [{0}]", sizes), 1};
  case 9:
    return {formatv("fuse %op {1}[{0}]", sizes, isRecent ? "tile_sizes " : ""),
            1 + count};
  case 10:
    return {"flatten_elementwise %op", 1};
  default:
    return {!isRecent || choices.chance(50)
                ? "vectorize %op"
                : "vectorize %op {create_named_contraction}",
            0};
  }
}

static std::string applyToEach(StringRef match, const std::string &step) {
  return formatv("    transform.sequence %root : !transform.any_op "
                 "failures(suppress) {{\n"
                 "    ^bb0(%all: !transform.any_op):\n"
                 "      %ops = transform.structured.match {0} in %all : "
                 "(!transform.any_op) -> !transform.any_op\n"
                 "      transform.foreach %ops : !transform.any_op {{\n"
                 "      ^bb0(%op: !transform.any_op):\n"
                 "        {1}\n      }\n    }\n",
                 match, step);
}

static std::string writeStep(Choices &choices, bool isRecent) {
  if (choices.chance(20))
    return applyToEach(
        "ops{[\"func.func\"]}",
        formatv(
            "transform.apply_patterns to %op {{ "
            "transform.apply_patterns.{0} } : !transform.any_op",
            choices.pick(std::array{
                "linalg.fold_unit_extent_dims_via_slices",
                "linalg.tiling_canonicalization", "linalg.fold_add_into_dest",
                "linalg.pad_vectorization", "linalg.decompose_pack_unpack",
                "linalg.decompose_pad", "tensor.decompose_concat",
                "tensor.fold_tensor_empty", "tensor.rewrite_as_constant",
                "tensor.fold_into_pack_and_unpack",
                "tensor.fold_tensor_subset_ops_into_vector_transfers",
                "tensor.bubble_up_extract_slice",
                "tensor.merge_consecutive_insert_extract_slice",
                "tensor.reassociative_reshape_folding",
                "vector.cast_away_vector_leading_one_dim",
                "vector.transfer_permutation_patterns",
                "vector.reduction_to_contract", "vector.lower_contraction"})));
  auto [step, results] = pickStructuredStep(choices, isRecent);
  std::string types =
      llvm::join(std::vector<StringRef>(results, "!transform.any_op"), ", ");
  return applyToEach(
      "interface{LinalgOp}",
      results == 0
          ? "transform.structured." + step + " : !transform.any_op"
          : formatv("%r:{0} = transform.structured.{1} : (!transform.any_op) "
                    "-> {2}",
                    results, step, results == 1 ? types : "(" + types + ")")
                .str());
}

std::string writeScript(Choices &choices, const Dialects &dialects) {
  std::string steps = writeStep(choices, dialects.recentFlags);
  if (choices.chance(40))
    steps += writeStep(choices, dialects.recentFlags);
  return "module attributes {transform.with_named_sequence} {\n"
         "  transform.named_sequence @__transform_main(%root: "
         "!transform.any_op {transform.readonly}) {\n" +
         steps + "    transform.yield\n  }\n}\n";
}

} // namespace plumb::gen::program
