#include "bench/Suites.h"

#include "bench/Workloads.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

namespace plumb::bench {

static std::vector<int64_t> decades() {
  return {1000, 10'000, 100'000, 1'000'000};
}

static Workload testChains(std::string name, std::vector<int64_t> sizes) {
  return {std::move(name),
          {"--allow-unregistered-dialect", "--test-legalize-type-conversion"},
          makeTestChains,
          std::move(sizes)};
}

void addRealPasses(PassBench &bench) {
  std::vector<std::string> toLlvm{"--convert-to-llvm"};
  std::vector<Contender> contenders = allDrivers();
  contenders.push_back({"floor", TimedDriver::Floor});
  for (Workload workload : std::initializer_list<Workload>{
           {"real/arith", toLlvm, makeArith, decades()},
           {"real/memref", toLlvm, makeMemref, decades()},
           {"real/cfg", toLlvm, makeDiamonds, decades()},
           testChains("real/chains", decades()),
           // Stock needs quadratic memory here.
           {"real/ifs", {"--convert-scf-to-cf"}, makeIfs, {400, 1000, 4000}, 3},
           {"real/tiny",
            {"--pass-pipeline=builtin.module(func.func(convert-arith-to-llvm))",
             "--mlir-disable-threading"},
            makeTinyFunctions,
            {300, 3000},
            3}}) {
    workload.isCounted = true;
    bench.add(workload, contenders);
  }

  llvm::ErrorOr<std::string> flang = llvm::sys::findProgramByName(
      "flang-" + std::to_string(LLVM_VERSION_MAJOR));
  if (!flang) {
    llvm::WithColor::note()
        << "real/flang is left out, since Flang is not installed\n";
    return;
  }
  // Flang's patterns need rollback.
  llvm::erase_if(contenders, [](const Contender &contender) {
    return contender.rollback.has_value();
  });
  bench.add({"real/flang",
             {"-fc1", "-emit-llvm", "-mmlir", "--mlir-disable-threading", "-x",
              "f95", "-ffree-form", "-o", "-", "-"},
             makeFortran,
             {10, 100},
             900,
             true,
             *flang},
            contenders);
}

static std::vector<Contender>
withEach(StringRef option, std::initializer_list<const char *> values) {
  std::vector<Contender> contenders{{"stock", TimedDriver::Stock}};
  for (const char *value : values)
    contenders.push_back(
        {value, TimedDriver::Engine, {}, (option + "=" + value).str()});
  return contenders;
}

void addInverseMapping(PassBench &bench) {
  std::vector<Contender> strategies =
      withEach("inverse", {"eager", "lazy", "incremental", "none"});
  bench.add(testChains("inverse/original", {10'000}), strategies);

  // One thing varies at a time. The size is the number of chains.
  auto add = [&](const std::string &name, ChainShape shape,
                 std::vector<int64_t> sizes) {
    bench.add({"inverse/" + name,
               {"--scn-convert"},
               [shape](int64_t chains) { return makeChains(chains, shape); },
               std::move(sizes),
               2 * shape.fanIn},
              strategies);
  };
  add("chains", {}, {500, 5000, 50'000, 500'000});
  for (int64_t length : {8, 32})
    add(formatv("length:{0}", length), {.length = length}, {32'000 / length});
  for (int64_t fanIn : {8, 64})
    add(formatv("fan-in:{0}", fanIn), {.fanIn = fanIn}, {32'000 / fanIn});
  for (int64_t percent : {0, 1, 50})
    add(formatv("changing:{0}", percent), {.percentChanging = percent},
        {20'000});
}

void addCastPlacement(PassBench &bench) {
  std::vector<Contender> placements = withEach(
      "placement", {"always", "dominance", "same-block", "one-to-one"});
  for (int64_t pieces : {1, 3})
    for (int64_t users : {2, 32})
      for (bool inDiamond : {false, true}) {
        UseShape shape{pieces, users, inDiamond};
        bool scales = pieces == 3 && users == 2 && !inDiamond;
        bench.add({formatv("placement/1to{0}-users:{1}-{2}", pieces, users,
                           inDiamond ? "diamonds" : "straight"),
                   {"--scn-convert"},
                   [shape](int64_t ops) { return makeUses(ops, shape); },
                   scales ? decades() : std::vector<int64_t>{10'000}},
                  placements);
      }
}

} // namespace plumb::bench
