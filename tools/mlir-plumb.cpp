// Parses the command line, and hands over to a command.
#include "BuildFacts.h"
#include "tools/CommandLine.h"

#include "llvm/Config/llvm-config.h"
#include <csignal>

using namespace plumb;

namespace {
struct Subcommand {
  cl::SubCommand *name;
  int (*run)(const Invocation &);
  const char *example;
};
} // namespace

/// Removes and returns the arguments that are meant for the opt tool.
static std::optional<std::vector<std::string>>
takePassFlags(std::vector<const char *> &arguments) {
  if (arguments.size() > 1 && StringRef(arguments[1]) == "opt") {
    auto theirs = std::stable_partition(
        arguments.begin() + 2, arguments.end(), [](StringRef argument) {
          return argument.starts_with("--driver=") ||
                 argument.starts_with("--opt=") || argument == "--help" ||
                 argument.starts_with("--engine-options=");
        });
    std::vector<std::string> flags(theirs, arguments.end());
    arguments.erase(theirs, arguments.end());
    return flags;
  }
  auto dashes = llvm::find(arguments, StringRef("--"));
  if (dashes == arguments.end())
    return std::nullopt;
  std::vector<std::string> flags(dashes + 1, arguments.end());
  arguments.erase(dashes, arguments.end());
  return flags;
}

static int dispatch(const CommandLine &line,
                    llvm::ArrayRef<Subcommand> commands,
                    Invocation &invocation) {
  auto [shard, shards] = StringRef(line.shard).split('/');
  if (!llvm::to_integer(shard, invocation.shard, 10) ||
      !llvm::to_integer(shards, invocation.shards, 10) ||
      invocation.shards == 0 || invocation.shards > 1 << 16 ||
      invocation.shard > invocation.shards)
    return refuse("--shard=" + line.shard + " is no share such as 2/4");
  // So shards may be counted from 0 or from 1.
  invocation.shard %= invocation.shards;

  // Either is mostly a variable that was not set.
  if (invocation.passFlags && !line.opt && !line.watch &&
      llvm::all_of(*invocation.passFlags, std::mem_fn(&std::string::empty)))
    return refuse("no pass flags follow '--'");
  if (invocation.cases == 0U)
    return refuse("--cases=0 would check nothing");

  for (const Subcommand &command : commands)
    if (*command.name)
      return command.run(invocation);
  return refuse("give a command; --help lists them");
}

static int run(int argc, char **argv) {
  std::vector<const char *> arguments(argv, argv + argc);
  Invocation invocation;
  invocation.argv0 = argv[0];
  invocation.passFlags = takePassFlags(arguments);

  CommandLine line;
  const std::array<Subcommand, 17> commands{
      {{&line.fuzz, runFuzz, "--from test --opt=my-opt --time=10m"},
       {&line.check, runCheck, "input.mlir -- --convert-to-llvm"},
       {&line.compare, runCompare, "before.mlir after.mlir"},
       {&line.watch, runWatch, "--opt=fir-opt -- flang -O2 -c a.f90"},
       {&line.explain, runExplain, "input.mlir --opt=my-opt -- --my-lowering"},
       {&line.profile, runProfile, "test --opt=my-opt"},
       {&line.migrate, runMigrate, "test --opt=my-opt"},
       {&line.replay, runReplay, "my-corpus --opt=my-opt"},
       {&line.reduce, runReduce, "big.mlir -o small.mlir -- --convert-to-llvm"},
       {&line.bugReport, runBugReport, "crash-stock-0a1b2c3d --state=nights"},
       {&line.nightly, runNightly, "--state=nights --time=8h --from test"},
       {&line.report, runReport, "shard-1 shard-2 --out=report"},
       {&line.add, runAdd,
        "plumb-out/crash-stock-0a1b2c3d.mlir --corpus=my-corpus"},
       {&line.dedupe, runDedupe, "my-corpus"},
       {&line.selftest, runSelftest, "--seed=1"},
       {&line.generate, runGenerate, "--seed=1 --generator=cfg"},
       {&line.opt, runOpt, "input.mlir --convert-to-llvm"}}};
  std::string example = "\nExample:\n  mlir-plumb check --help\n";
  for (const Subcommand &command : commands)
    if (argc > 1 && command.name->getName() == argv[1])
      example = (llvm::Twine("\nExample:\n  mlir-plumb ") + argv[1] + " " +
                 command.example + "\n")
                    .str();
  cl::extrahelp help(example);
  cl::HideUnrelatedOptions(line.ours);
  cl::SetVersionPrinter([](llvm::raw_ostream &os) {
    os << "mlir-plumb " PLUMB_VERSION ", for MLIR " LLVM_VERSION_STRING "\n";
  });
  bool isValid = cl::ParseCommandLineOptions(
      static_cast<int>(arguments.size()), arguments.data(),
      "Finds the bugs in MLIR dialect conversions\n", &llvm::errs());
  line.fill(invocation);
  int status = isValid ? dispatch(line, commands, invocation) : exitBadInput;
  if (status == exitBadInput &&
      (line.nightly ||
       llvm::any_of(line.reporting.getSubCommands(), [](cl::SubCommand *each) {
         return static_cast<bool>(*each);
       })))
    noteFailure(invocation, static_cast<bool>(line.nightly));
  return status;
}

int main(int argc, char **argv) {
  // A write past the limit then fails, and is reported as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  // If this is ignored, as a parent may leave it, a crash looks like a success.
  std::signal(SIGCHLD, SIG_DFL);
  int status = run(argc, argv);
  llvm::outs().flush();
  if (std::error_code error = llvm::outs().error()) {
    status = refuse("cannot write to standard output: " + error.message());
    llvm::outs().clear_error();
  }
  // LLVM would end with status 1, which means findings.
  llvm::errs().clear_error();
  return status;
}
