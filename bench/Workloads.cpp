#include "bench/Workloads.h"

namespace plumb::bench {

/// In `body`, {0} is the number of the repetition and {1} that of the next.
static std::string repeat(int64_t count, const char *body) {
  std::string text;
  llvm::raw_string_ostream os(text);
  for (int64_t index = 0; index < count; ++index)
    os << formatv(/*Validate=*/false, body, index, index + 1);
  return text;
}

std::string makeArith(int64_t ops) {
  return "func.func @f(%i0: i32, %x0: f32, %k: i32, %y: f32) -> (i32, f32) "
         "{\n" +
         repeat(ops / 8, R"(
  %a{0} = arith.addi %i{0}, %k : i32
  %m{0} = arith.muli %a{0}, %i{0} : i32
  %c{0} = arith.cmpi slt, %m{0}, %k : i32
  %s{0} = arith.select %c{0}, %m{0}, %a{0} : i32
  %i{1} = arith.xori %s{0}, %k : i32
  %f{0} = arith.sitofp %s{0} : i32 to f32
  %p{0} = arith.mulf %f{0}, %x{0} : f32
  %x{1} = arith.addf %p{0}, %y : f32)") +
         formatv("\n  return %i{0}, %x{0} : i32, f32\n}\n", ops / 8).str();
}

std::string makeMemref(int64_t ops) {
  return "func.func @f(%a: memref<?x?xf32>, %b: memref<64xf32>, %i0: index, "
         "%j: index) {\n" +
         repeat(ops / 4, R"(
  %x{0} = memref.load %a[%i{0}, %j] : memref<?x?xf32>
  %y{0} = arith.negf %x{0} : f32
  memref.store %y{0}, %b[%i{0}] : memref<64xf32>
  %i{1} = arith.addi %i{0}, %j : index)") +
         "\n  return\n}\n";
}

std::string makeDiamonds(int64_t ops) {
  return "func.func @f(%i0: index, %k: index) -> index {\n" +
         repeat(ops / 6, R"(
  %c{0} = arith.cmpi ult, %i{0}, %k : index
  cf.cond_br %c{0}, ^left{0}, ^right{0}
^left{0}:
  %l{0} = arith.addi %i{0}, %k : index
  cf.br ^join{0}(%l{0} : index)
^right{0}:
  %r{0} = arith.muli %i{0}, %k : index
  cf.br ^join{0}(%r{0} : index)
^join{0}(%i{1}: index):)") +
         formatv("\n  return %i{0} : index\n}\n", ops / 6).str();
}

std::string makeTestChains(int64_t ops) {
  return "func.func @f() {\n" + repeat(ops, R"(
  %v{0} = "test.another_type_producer"() : () -> f32
  "foo.use"(%v{0}) : (f32) -> ())") +
         "\n  \"foo.return\"() : () -> ()\n}\n";
}

std::string makeIfs(int64_t ops) {
  return "func.func @f(%c: i1, %m: memref<i8>, %v: i8) {\n" + repeat(ops, R"(
  scf.if %c {{
    memref.store %v, %m[] : memref<i8>
  })") + "\n  return\n}\n";
}

std::string makeTinyFunctions(int64_t ops) {
  return repeat(ops, R"(
func.func @f{0}(%a: i32, %b: i32) -> i32 {{
  %s = arith.addi %a, %b : i32
  %p = arith.muli %s, %b : i32
  return %p : i32
})");
}

std::string makeFortran(int64_t subroutines) {
  return repeat(subroutines, R"(
subroutine step{0}(grid, weights, label, n, total)
  type particle
    real :: position(3), mass
  end type
  real, intent(inout) :: grid(:, :)
  real, intent(in) :: weights(:)
  character(*), intent(in) :: label
  integer, intent(in) :: n
  real, intent(out) :: total
  type(particle) :: cloud(8)
  real, allocatable :: work(:)
  integer :: i, j
  allocate(work(n))
  work = weights(1:n) * {1}.0 + grid(1:n, 1)
  do j = 2, size(grid, 2) - 1
    do i = 2, n - 1
      grid(i, j) = (grid(i - 1, j) + grid(i + 1, j)) / 2 - work(i)
      if (grid(i, j) < 0) grid(i, j) = sqrt(abs(grid(i, j)))
    end do
  end do
  do i = 1, 8
    cloud(i)%position = work(i)
    cloud(i)%mass = max(work(i), 1.0)
  end do
  where (work > 1) work = 1
  total = sum(work) + cloud(mod(n, 8) + 1)%mass
  if (label /= 'quiet') print *, trim(label) // ':', total
end subroutine
)");
}

static std::string makeScenario(StringRef converted, StringRef body) {
  return ("module attributes {scn.plan = {version = 1, converters = {\n"
          "  A = {types = [(i1) -> (" +
          converted +
          ")]}}}} {\n"
          "scn.op() : () -> () {\n" +
          body + "scn.yield()\n}\n}\n")
      .str();
}

std::string makeChains(int64_t chains, ChainShape shape) {
  std::string body, steps = repeat(shape.length - 1, "\"replace\", ");
  llvm::raw_string_ostream os(body);
  for (int64_t chain = 0; chain < chains; ++chain) {
    bool changes = chain % 100 < shape.percentChanging;
    os << formatv("%v{0} = scn.op() [{1}\"replace{2}\"] : () -> i1\n"
                  "scn.op(%v{0}) : (i1) -> ()\n",
                  chain, steps, changes ? " A" : "");
    for (int64_t other = 1; other < shape.fanIn; ++other)
      os << formatv("%w{0}_{1} = scn.op(%v{0}) [\"alias\"] : (i1) -> i1\n"
                    "scn.op(%w{0}_{1}) : (i1) -> ()\n",
                    chain, other);
  }
  return makeScenario("i11", body);
}

std::string makeUses(int64_t ops, UseShape shape) {
  std::string body;
  llvm::raw_string_ostream os(body);
  auto addUsers = [&](int64_t value, int64_t count) {
    for (; count > 0; --count)
      os << formatv("scn.op(%new{0}) : (i1) -> ()\n"
                    "scn.op(%old{0}) [\"replace A\"] : (i1) -> ()\n",
                    value);
  };
  for (int64_t value = 0; value < ops / (2 + (2 * shape.users)); ++value) {
    // In a diamond, all pieces but the first are arguments of the next block.
    os << formatv("%new{0} = scn.op() [\"{1} A\"] : () -> i1\n"
                  "%old{0} = scn.op() : () -> i1\n",
                  value, shape.inDiamond ? "split" : "replace");
    if (!shape.inDiamond) {
      addUsers(value, shape.users);
      continue;
    }
    os << formatv("scn.br ^left{0}, ^right{0}\n", value);
    for (StringRef arm : {"left", "right"}) {
      os << formatv("^{0}{1}:\n", arm, value);
      addUsers(value, shape.users / 2);
      os << formatv("scn.br ^join{0}\n", value);
    }
    os << formatv("^join{0}:\n", value);
  }
  return makeScenario(repeat(shape.pieces - 1, "i11, ") + "i11", body);
}

} // namespace plumb::bench
