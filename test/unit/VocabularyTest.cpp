#include "fuzz/supervisor/sources/Vocabulary.h"

#include <gtest/gtest.h>

namespace plumb {
namespace {
using Kinds = std::vector<std::string>;

TEST(Vocabulary, NamesTheOpsAndTypesThatNoSeedHas) {
  Vocabulary seeds;
  seeds.add("// CHECK: tensor<2xi0>\n"
            "%a = my.load %b : !my.array<4x?xf32>, index");
  EXPECT_EQ(seeds.foreignIn("%i7 = my.load @f.g : !my.array<1xindex>, f32"),
            Kinds());
  EXPECT_EQ(seeds.foreignIn("\"unknown.op\"() : tensor<2x3xi0>, !my.box<tf32>"),
            (Kinds{"i0", "my.box", "tensor", "tf32", "unknown.op"}));
  Kinds types = seeds.builtinTypes();
  std::ranges::sort(types);
  EXPECT_EQ(types, (Kinds{"f32", "index"}));
}

} // namespace
} // namespace plumb
