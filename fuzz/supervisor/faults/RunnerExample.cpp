#include "fuzz/supervisor/faults/RunnerExample.h"

#include "fuzz/supervisor/cases/Shell.h"
#include "fuzz/supervisor/tool/BlackBox.h"

namespace plumb {
namespace path = llvm::sys::path;

static constexpr double cpuSeconds = 5;

static Flags loweringFlagsFor(StringRef input) {
  Flags flags{"--lower-vector-mask",
              "--lower-vector-multi-reduction",
              "--convert-vector-to-scf=full-unroll",
              "--expand-strided-metadata",
              "--lower-affine",
              "--convert-scf-to-cf",
              "--convert-vector-to-llvm",
              "--convert-to-llvm",
              "--reconcile-unrealized-casts"};
  if (input.contains("transform.named_sequence"))
    flags.emplace_back("--test-transform-dialect-erase-schedule");
  return flags;
}

static std::string withCaller(StringRef input, StringRef caller) {
  input = input.trim();
  bool hasModule = input.starts_with("module") || input.contains("\nmodule ");
  size_t end = hasModule ? input.rfind('}') : input.size();
  return (input.take_front(end).rtrim() + "\n\n" + caller + input.substr(end))
      .str();
}

/// False if it does not come to a good end.
static bool run(Flags words, StringRef program, std::string &printed) {
  std::optional<Exit> exit =
      llvm::expectedToOptional(
          runToEnd(
              {.arguments = std::move(words), .environment = ownEnvironment()},
              program, cpuSeconds,
              [&](StringRef line) { (printed += line) += '\n'; }))
          .value_or(std::nullopt);
  return exit && exit->waitStatus == 0;
}

std::optional<RunnerExample>
makeRunnerExample(const Tool &tool, const Case &testCase, StringRef input,
                  const semantics::Witness &witness) {
  if (witness.caller.empty() || testCase.isBytecode())
    return std::nullopt;
  Tool theirs = tool.fromOutside(), mlirs = tool.withDefaultOpt().fromOutside();
  Case example = testCase;
  example.text = withCaller(input, witness.caller);
  std::array<std::string, 2> programs{
      example.text, BlackBox(theirs).transform(example, cpuSeconds)};
  for (std::string &program : programs) {
    if (!program.empty())
      program = BlackBox(mlirs).transform(
          {"", program, loweringFlagsFor(input)}, cpuSeconds);
    if (program.empty() ||
        StringRef(program).contains("unrealized_conversion_cast"))
      return std::nullopt;
  }

  llvm::SmallString<128> opt;
  if (fs::real_path(mlirs.opt(), opt))
    return std::nullopt;
  StringRef tools = path::parent_path(opt);
  Flags runner{(tools + "/mlir-runner").str(), "-e", semantics::callerName,
               "--entry-point-result=void"};
  constexpr StringRef library = "/lib/libmlir_c_runner_utils.so";
  RunnerExample made{example.text,
                     formatv("run() {{\n  mlir-opt {0} |\n    mlir-runner {1} "
                             "--shared-libs=\"$(llvm-config --prefix){2}\"\n}\n"
                             "run < {3}\n{4} {3} {5} | run\n",
                             joinQuoted(loweringFlagsFor(input)),
                             joinQuoted(ArrayRef(runner).drop_front()), library,
                             exampleName,
                             joinQuoted(path::filename(tool.opt()).str()),
                             joinQuoted(testCase.flags))};
  std::string libraryPath = (path::parent_path(tools) + library).str();
  runner.push_back("--shared-libs=" + libraryPath);
  if (!fs::can_execute(runner.front()) || !fs::exists(libraryPath))
    return made;
  auto &[before, after] = made.outputs.emplace();
  if (!run(runner, programs[0], before))
    return std::nullopt;
  if (!run(runner, programs[1], after))
    after += "(it dies)\n";
  return made;
}

} // namespace plumb
