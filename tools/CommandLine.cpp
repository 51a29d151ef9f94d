#include "tools/CommandLine.h"

#include "fuzz/supervisor/sources/Vocabulary.h"
#include "fuzz/supervisor/system/BuildFacts.h"
#include "llvm/Support/CommandLine.h"

#include <deque>

namespace plumb {
namespace cl = llvm::cl;

namespace {
/// A set of commands.
enum In : uint32_t {
  Fuzz = 1 << 0,
  Check = 1 << 1,
  Compare = 1 << 2,
  Watch = 1 << 3,
  Explain = 1 << 4,
  Profiling = 1 << 5,
  Migrate = 1 << 6,
  Replay = 1 << 7,
  Reduce = 1 << 8,
  Bug = 1 << 9,
  Nightly = 1 << 10,
  Report = 1 << 11,
  Add = 1 << 12,
  Dedupe = 1 << 13,
  Selftest = 1 << 14,
  Generate = 1 << 15,
  Opt = 1 << 16,
  TestSemantics = 1 << 17,
  Inspecting = Explain | Profiling | Migrate,
  Reporting =
      Fuzz | Check | Compare | TestSemantics | Watch | Inspecting | Replay,
  Running = Reporting | Reduce | Bug | Nightly,
  Generating = Fuzz | Generate | Selftest | Nightly,
  Curating = Add | Dedupe,
};

struct Subcommand {
  In bit;
  int (*run)(const Invocation &);
  const char *name, *help, *example;
};

constexpr auto subcommands = std::to_array<Subcommand>(
    {{Fuzz, runFuzz, "fuzz", "Fuzz the drivers, or the passes after '--'",
      "--from test --opt=my-opt --time=10m"},
     {Check, runCheck, "check",
      "Check files under their RUN lines, or under the pass flags after '--'",
      "input.mlir -- --convert-to-llvm"},
     {Compare, runCompare, "compare",
      "Check that the functions of one file refine those of another",
      "before.mlir after.mlir"},
     {TestSemantics, runTestSemantics, "test-semantics",
      "Check that a plugin's meanings allow what the ops' folders give",
      "test --opt=my-opt --semantics=my-semantics.so"},
     {Watch, runWatch, "watch",
      "Run the command after '--', and check each pass that it runs",
      "--opt=fir-opt -- flang -O2 -c a.f90"},
     {Explain, runExplain, "explain",
      "Show why a conversion fails, leaves a cast, or leaves an op",
      "input.mlir --opt=my-opt -- --my-lowering"},
     {Profiling, runProfile, "profile",
      "Show where the time goes, by pass and pattern", "test --opt=my-opt"},
     {Migrate, runMigrate, "migrate",
      "List the patterns that still need rollback", "test --opt=my-opt"},
     {Replay, runReplay, "replay",
      "Replay a corpus against its recorded outcomes",
      "my-corpus --opt=my-opt"},
     {Reduce, runReduce, "reduce", "Shrink a case, and keep its finding",
      "big.mlir -o small.mlir -- --convert-to-llvm"},
     {Bug, runBugReport, "bug-report",
      "Print a finding as Markdown for an issue tracker",
      "crash-stock-0a1b2c3d --state=nights"},
     {Nightly, runNightly, "nightly",
      "Replay, fuzz, reduce and report; resumes from --state",
      "--state=nights --time=8h --from test"},
     {Report, runReport, "report", "Merge runs into one report",
      "shard-1 shard-2 --out=report"},
     {Add, runAdd, "add", "Add a case to a corpus, with its outcomes",
      "plumb-out/crash-stock-0a1b2c3d.mlir --corpus=my-corpus"},
     {Dedupe, runDedupe, "dedupe", "Set aside the duplicates in a corpus",
      "my-corpus"},
     {Selftest, runSelftest, "selftest",
      "Show that each seeded fault of the engine is caught", "--seed=1"},
     {Generate, runGenerate, "generate", "Print one scenario",
      "--seed=1 --generator=cfg"},
     {Opt, runOpt, "opt",
      "Run mlir-opt on the engine, with the scenario dialect",
      "input.mlir --convert-to-llvm"}});

/// Reads "90s", "1.5m" or "8h" as seconds.
struct DurationParser : cl::parser<double> {
  using parser::parser;
  static bool parse(cl::Option &option, StringRef, StringRef text,
                    double &seconds) {
    StringRef number = text;
    double unit = 1;
    if (number.consume_back("ms"))
      unit = 0.001;
    else if (number.consume_back("m"))
      unit = 60;
    else if (number.consume_back("h"))
      unit = 3600;
    else
      number.consume_back("s");
    if (!llvm::to_float(number, seconds) || !(seconds > 0 && seconds < 1e9))
      return option.error("'" + text + "' is not a duration such as 90s or 8h");
    seconds *= unit;
    return false;
  }
};

/// An empty value is mostly a variable that was not set.
struct NonEmptyParser : cl::parser<std::string> {
  using parser::parser;
  static bool parse(cl::Option &option, StringRef, StringRef text,
                    std::string &path) {
    path = text;
    return text.empty() && option.error("it must not be empty");
  }
};

struct PropertyParser : cl::basic_parser<Property> {
  using basic_parser::basic_parser;
  static bool parse(cl::Option &option, StringRef, StringRef name,
                    Property &property) {
    std::optional<Property> found = parseProperty(name);
    property = found.value_or(property);
    return !found && option.error("there is no property '" + name + "'");
  }
};

enum class DriverChoice : uint8_t { Plumb, Stock, Both };

/// Owns LLVM's options, each of which stores its value where it is told to.
class Options {
public:
  Options() {
    for (const Subcommand &command : subcommands)
      registered.emplace_back(command.name, command.help);
  }

  /// `field` is a list that gets each value, a function that does, or else a
  /// variable that keeps the last. `value` names a value in --help.
  template <typename T, typename Parser = cl::parser<T>>
  void add(StringRef name, StringRef value, auto &&field, uint32_t in,
           StringRef help, const auto &...modifiers) {
    std::vector<cl::SubCommand *> commands;
    for (auto [command, each] : llvm::zip(subcommands, registered))
      if (in & command.bit)
        commands.push_back(&each);
    constexpr bool isList = requires(T given) { field.push_back(given); };
    // A cl::opt would want to print the value of a property.
    using Option = std::conditional_t<isList || std::is_same_v<T, Property>,
                                      cl::list<T, bool, Parser>,
                                      cl::opt<T, false, Parser>>;
    auto option = std::make_shared<Option>(
        name, cl::desc(help), cl::value_desc(value), cl::cat(category),
        Within{commands}, modifiers...);
    if constexpr (std::invocable<decltype(field), T>)
      option->setCallback(field);
    else if constexpr (isList)
      option->setCallback([&field](const T &given) { field.push_back(given); });
    else
      option->setCallback([&field](const T &given) { field = given; });
    options.push_back(option);
  }

  /// Null if none was named.
  const Subcommand *chosen() const {
    for (auto [command, named] : llvm::zip(subcommands, registered))
      if (named)
        return &command;
    return nullptr;
  }

  cl::OptionCategory category{"Options"};

private:
  struct Within {
    ArrayRef<cl::SubCommand *> commands;
    void apply(cl::Option &option) const {
      for (cl::SubCommand *command : commands)
        option.addSubCommand(*command);
    }
  };

  std::deque<cl::SubCommand> registered;
  std::vector<std::shared_ptr<void>> options;
};
} // namespace

static void addOptions(Options &options, Invocation &to, std::string &shard) {
  auto flag = [&](StringRef name, auto &&...rest) {
    options.add<bool>(name, "", rest...);
  };
  auto text = [&](auto &&...all) { options.add<std::string>(all...); };
  auto path = [&](auto &&...all) {
    options.add<std::string, NonEmptyParser>(all...);
  };
  auto duration = [&](auto &&...all) {
    options.add<double, DurationParser>(all...);
  };

  path("", "", to.paths, (Running & ~(Fuzz | Watch)) | Report | Curating,
       "PATH...", cl::Positional);
  options.add<DriverChoice>(
      "driver", "",
      [&to](DriverChoice choice) {
        to.wantsBoth = choice == DriverChoice::Both;
        to.driver =
            choice == DriverChoice::Plumb ? Driver::Plumb : Driver::Stock;
        if (to.wantsBoth)
          to.driver.reset();
      },
      Running | Opt | Curating,
      "Which driver converts (default: all that the tool can run)",
      cl::values(clEnumValN(DriverChoice::Plumb, "plumb", "our engine"),
                 clEnumValN(DriverChoice::Stock, "stock", "MLIR's own"),
                 clEnumValN(DriverChoice::Both, "both", "each in turn")));
  options.add<RollbackChoice>(
      "rollback", "", to.rollback,
      Generating | Check | Explain | Profiling | Reduce | Bug,
      "Override allowPatternRollback, or constrain scenarios",
      cl::values(clEnumValN(RollbackChoice::On, "on", "allow it"),
                 clEnumValN(RollbackChoice::Off, "off", "forbid it"),
                 clEnumValN(RollbackChoice::Both, "both", "try both")));
  options.add<gen::Family>(
      "generator", "", to.families, Generating,
      "Which shapes to generate (default: all but expansion and rewrite)",
      cl::CommaSeparated,
      cl::values(
          clEnumValN(gen::Family::Cfg, "cfg", "control flow"),
          clEnumValN(gen::Family::Graph, "graph", "graph regions"),
          clEnumValN(gen::Family::Chain, "chain", "transitive replacements"),
          clEnumValN(gen::Family::Nested, "nested", "all, inside one another"),
          clEnumValN(gen::Family::Rewrite, "rewrite",
                     "random patterns under the greedy and walk drivers"),
          clEnumValN(gen::Family::Drill, "drill",
                     "calls to the API, against a model"),
          clEnumValN(gen::Family::Expansion, "expansion",
                     "type expansion without a driver")));
  path("from", "PATH", to.from, Fuzz | Nightly,
       "Mutate these files, or those in this folder");
  path("lowerings", "bundled|FILE", to.lowerings, Fuzz,
       "Walk programs down lowering paths, with the passes of this list");
  options.add<uint64_t>("seed", "N", to.seed, Generating,
                        "The seed (default: a fresh one)");
  options.add<uint64_t>(
      "cases", "N", to.cases, Fuzz | Selftest,
      "How many cases (default: 10000, unless --time is given)");
  duration("time", "90s", to.duration, Fuzz | Reduce | Bug | Selftest | Nightly,
           "How long the whole run may take");
  duration(
      "timeout", "10s",
      [&to](double seconds) {
        to.timeout = seconds;
        to.hasTimeout = true;
      },
      Running | Curating,
      "CPU time after which a case is a hang (default: 10s)");
  options.add<unsigned>("jobs", "N", to.jobs, Reporting | Selftest | Nightly,
                        "Cases at a time (default: one per core)");
  path("opt", "TOOL", to.opt, Running | Opt | Curating,
       "The opt tool that holds the passes");
  options.add<Attachment>(
      "way", "", to.attachment, Running,
      "How to get at the tool (default: the first that works)",
      cl::values(
          clEnumValN(Attachment::Preloaded, "preloaded", "it links libMLIR.so"),
          clEnumValN(Attachment::Linked, "linked", "it has plumb_add_harness"),
          clEnumValN(Attachment::BlackBox, "black-box",
                     "run it from outside")));
  options.add<Property, PropertyParser>(
      "require", "PROPERTY,...", to.required, Reporting | Nightly,
      "Fail if these properties were skipped on any case", cl::CommaSeparated);
  options.add<Severity>(
      "fail-on", "", to.failOn, Reporting | Nightly | Report,
      "The mildest new finding that fails the run",
      cl::values(clEnumValN(Severity::Error, "error", "warnings do not"),
                 clEnumValN(Severity::Warning, "warning", "all do (default)")));
  text("refusal", "REGEX", to.refusal, Running,
       "A tool that ends itself with such a message fails cleanly");
  text("lower-with", "FLAGS", to.lowerWith, Running | Curating,
       "For same-result: passes that lower your dialects to MLIR's");
  path("semantics", "LIBRARY", to.plugins, Running | Curating,
       "For same-result: a plugin that gives your ops their meanings");
  path("interpreter", "PROGRAM", to.interpreter, Running | Curating,
       "For same-result: a program that runs the functions in your dialects");
  path("dumps", "PATH", to.dumps, Compare,
       "Compare the dumps in this log or tree of --mlir-print-ir-*");
  path("newer-opt", "TOOL", to.newerOpt, Replay | Bug,
       "Say whether each fault still shows in this tool");
  path("approximates", "NAME,...", to.approximations, Running,
       "Passes or patterns that change floats on purpose", cl::CommaSeparated);
  options.add<double>("tolerance", "1e-3", to.tolerance, Running,
                      "How far an approximation may be off in each float op, "
                      "as a part of its result or of 1 (default: 1e-3)");
  duration(
      "solver-time", "250ms", to.solverSeconds, Running | Curating,
      "For each question to Z3, which is limited to the steps that it "
      "usually takes in that time (default: 250ms; none for made-up cases)");
  text("features", "NAME,...", to.features, Running | Curating,
       "What your build has, for REQUIRES, UNSUPPORTED, XFAIL and %if",
       cl::CommaSeparated);
  flag("within-seeds", to.withinSeeds, Fuzz | Nightly,
       "Run only mutants with the kinds of ops and types that the seeds have");
  path("avoid", "NAME,...", to.avoided, Fuzz | Nightly,
       "Run no made-up case with these: cycles, i0, poison, unreachable, "
       "unregistered, casts, an op, a type, or dialect.*",
       cl::CommaSeparated);
  options.add<unsigned>(
      "line", "N", to.line, Explain,
      "Show each step that was tried on the ops of this line");
  flag("inject-failures", to.injectFailures, Check,
       "Fail each pattern after it ran, and check that it is undone");
  path(
      "out", "DIR",
      [&to](const std::string &folder) {
        to.outDir = folder;
        to.hasOutDir = true;
      },
      Reporting | Report, "Where reproducers go (default: plumb-out)");
  path("known", "FILE|bundled|none", to.known, Running,
       "Faults that do not fail the run (default: bundled); may be repeated");
  flag("update-known", to.updateKnown, Reporting,
       "Add this run's faults to --known=FILE");
  text("engine-options", "LIST", to.engineOptions, Running | Opt,
       "Such as inverse=lazy,placement=dominance");
  path("state", "DIR", to.state, Nightly | Bug,
       "Where the nights' state is kept");
  text("only", "PART,...", to.parts, Nightly,
       "Any of corpus, scenarios, guided, mutants and programs",
       cl::CommaSeparated);
  text("shard", "I/N", shard, Reporting | Nightly,
       "Do only this share of the work");
  path("save-inputs", "DIR", to.savedInputs, Watch,
       "Keep the IR that each pass receives, as cases");
  path("corpus", "DIR", to.corpus, Add, "The folder to add to");
  flag("json", to.json, (Running & ~Bug) | Selftest | Report,
       "Print one JSON object, and nothing else");
  flag("guided", to.guided, Fuzz,
       "Let libFuzzer steer, by the engine's coverage");
  flag("sanitized", to.sanitized, Running,
       "Use the engine with ASan, UBSan and assertions");
  flag("mechanical", to.mechanical, Selftest,
       "Hunt the mutants that rules make of the engine");
  text("seeded-fault", "NAME", to.seededFault, Running | Selftest,
       "Use the engine with this fault of selftest's");
  path("o", "FILE", to.output, Reduce,
       "Where the result goes (default: standard output)");
  options.add<Property, PropertyParser>("property", "NAME", to.property,
                                        Reduce | Bug,
                                        "Keep a finding of this property");
  text("error", "REGEX", to.error, Reduce,
       "Keep a clean failure with an error that matches this");
}

/// Removes and returns the arguments that are meant for the opt tool.
static std::optional<Flags>
takePassFlags(std::vector<const char *> &arguments) {
  if (arguments.size() > 1 && StringRef(arguments[1]) == "opt") {
    auto theirs = std::stable_partition(
        arguments.begin() + 2, arguments.end(), [](StringRef argument) {
          return argument.starts_with("--driver=") ||
                 argument.starts_with("--opt=") || argument == "--help" ||
                 argument.starts_with("--engine-options=");
        });
    Flags flags(theirs, arguments.end());
    arguments.erase(theirs, arguments.end());
    return flags;
  }
  auto dashes = llvm::find(arguments, StringRef("--"));
  if (dashes == arguments.end())
    return std::nullopt;
  Flags flags(dashes + 1, arguments.end());
  arguments.erase(dashes, arguments.end());
  return flags;
}

/// Completes the invocation, and returns what is wrong with it, if anything.
static std::string complete(Invocation &invocation, In command,
                            StringRef share) {
  invocation.reportsToStandardError = command == Watch;
  // With no file to read, what follows `--` is no flag.
  std::optional<Flags> &words = invocation.passFlags;
  if (words && !words->empty() &&
      (command == Watch ||
       ((command & Inspecting) && invocation.paths.empty() &&
        !words->front().starts_with('-'))))
    invocation.command = *std::exchange(words, std::nullopt);

  auto [shard, shards] = share.split('/');
  if (!llvm::to_integer(shard, invocation.shard, 10) ||
      !llvm::to_integer(shards, invocation.shards, 10) ||
      invocation.shards == 0 || invocation.shards > 1 << 16 ||
      invocation.shard > invocation.shards)
    return "--shard=" + share.str() + " is no share such as 2/4";
  // Shards may be counted from 0 or from 1.
  invocation.shard %= invocation.shards;

  for (StringRef name : invocation.avoided)
    if (!canBeAvoided(name))
      return "--avoid=" + name.str() +
             " is no trigger, op or type; --help lists them";

  // No flags, like no cases, mostly come from a variable that was not set.
  if (words && !(command & (Opt | Watch)) &&
      llvm::all_of(*words, std::mem_fn(&std::string::empty)))
    return "no pass flags follow '--'";
  return invocation.cases == 0U ? "--cases=0 would check nothing" : "";
}

ParsedCommand parseCommandLine(std::vector<const char *> arguments) {
  ParsedCommand parsed;
  Invocation &invocation = parsed.invocation;
  invocation.argv0 = arguments[0];
  invocation.passFlags = takePassFlags(arguments);
  invocation.outDir = "plumb-out";
  invocation.engineOptions = StringRef(getenv("PLUMB_ENGINE_OPTIONS"));
  std::string shard = "1/1", example = "check --help";
  Options options;
  addOptions(options, invocation, shard);

  for (const Subcommand &command : subcommands)
    if (arguments.size() > 1 && StringRef(command.name) == arguments[1])
      example = formatv("{0} {1}", command.name, command.example);
  example = "\nExample:\n  mlir-plumb " + example + "\n";
  cl::extrahelp help(example);
  cl::HideUnrelatedOptions(options.category);
  cl::SetVersionPrinter([](raw_ostream &os) {
    os << "mlir-plumb " << buildFacts.version
       << ", for MLIR " LLVM_VERSION_STRING "\n";
  });
  bool isValid = cl::ParseCommandLineOptions(
      static_cast<int>(arguments.size()), arguments.data(),
      "Finds the bugs in MLIR dialect conversions\n", &llvm::errs());

  const Subcommand *command = options.chosen();
  if (command && (command->bit & (Reporting | Nightly)))
    parsed.state =
        command->bit == Nightly ? ParsedCommand::Nightly : ParsedCommand::Out;
  if (!isValid)
    return parsed;
  if (std::string error = command ? complete(invocation, command->bit, shard)
                                  : "give a command; --help lists them";
      !error.empty())
    refuse(error);
  else
    parsed.run = command->run;
  return parsed;
}

} // namespace plumb
