// The commands and options of mlir-plumb, as --help shows them.
#pragma once

#include "fuzz/supervisor/commands/Commands.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

namespace plumb {
using llvm::StringRef;
namespace cl = llvm::cl;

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

/// An empty one is mostly a variable that was not set.
struct NonEmptyParser : cl::parser<std::string> {
  using parser::parser;
  static bool parse(cl::Option &option, StringRef, StringRef text,
                    std::string &path) {
    path = text;
    return text.empty() && option.error("it must not be empty");
  }
};
using PathOption = cl::opt<std::string, false, NonEmptyParser>;
using PathList = cl::list<std::string, bool, NonEmptyParser>;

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

struct CommandLine {
  cl::SubCommand fuzz{"fuzz", "Fuzz the drivers, or the passes after '--'"};
  cl::SubCommand check{"check", "Check files under their RUN lines, or under "
                                "the pass flags after '--'"};
  cl::SubCommand compare{
      "compare",
      "Check that the functions of one file refine those of another"};
  cl::SubCommand watch{
      "watch", "Run the command after '--', and check each pass that it runs"};
  cl::SubCommand explain{
      "explain", "Show why a conversion fails, leaves a cast, or leaves an op"};
  cl::SubCommand profile{"profile",
                         "Show where the time goes, by pass and pattern"};
  cl::SubCommand migrate{"migrate",
                         "List the patterns that still need rollback"};
  cl::SubCommand replay{"replay",
                        "Replay a corpus against its recorded outcomes"};
  cl::SubCommand reduce{"reduce", "Shrink a case, and keep its finding"};
  cl::SubCommand bugReport{"bug-report",
                           "Print a finding as Markdown for an issue tracker"};
  cl::SubCommand nightly{
      "nightly", "Replay, fuzz, reduce and report; resumes from --state"};
  cl::SubCommand report{"report", "Merge runs into one report"};
  cl::SubCommand add{"add", "Add a case to a corpus, with its outcomes"};
  cl::SubCommand dedupe{"dedupe", "Set aside the duplicates in a corpus"};
  cl::SubCommand selftest{
      "selftest", "Show that each seeded fault of the engine is caught"};
  cl::SubCommand generate{"generate", "Print one scenario"};
  cl::SubCommand opt{"opt",
                     "Run mlir-opt on the engine, with the scenario dialect"};
  cl::SubCommandGroup running{&fuzz,    &check,     &watch,  &explain,
                              &profile, &migrate,   &replay, &reduce,
                              &nightly, &bugReport, &compare};

  cl::SubCommandGroup printingJson{&fuzz,    &check,    &watch,  &explain,
                                   &profile, &migrate,  &replay, &reduce,
                                   &nightly, &selftest, &report, &compare};
  cl::SubCommandGroup reporting{&fuzz,    &check,   &watch,  &explain,
                                &profile, &migrate, &replay, &compare};
  cl::SubCommandGroup reading{&check,  &explain, &profile,   &migrate,
                              &replay, &reduce,  &nightly,   &report,
                              &add,    &dedupe,  &bugReport, &compare};
  cl::SubCommandGroup generating{&fuzz, &generate, &selftest, &nightly};
  cl::OptionCategory ours{"Options"};

  PathList paths{cl::Positional, cl::desc("PATH..."), cl::sub(reading),
                 cl::cat(ours)};
  cl::opt<DriverChoice> driver{
      "driver",
      cl::desc("Which driver converts (default: all that the tool can run)"),
      cl::init(DriverChoice::Both),
      cl::values(clEnumValN(DriverChoice::Plumb, "plumb", "our engine"),
                 clEnumValN(DriverChoice::Stock, "stock", "MLIR's own"),
                 clEnumValN(DriverChoice::Both, "both", "each in turn")),
      cl::sub(running),
      cl::sub(opt),
      cl::sub(add),
      cl::sub(dedupe),
      cl::cat(ours)};
  cl::opt<RollbackChoice> rollback{
      "rollback",
      cl::desc("Override allowPatternRollback, or constrain scenarios"),
      cl::init(RollbackChoice::Unchanged),
      cl::values(clEnumValN(RollbackChoice::On, "on", "allow it"),
                 clEnumValN(RollbackChoice::Off, "off", "forbid it"),
                 clEnumValN(RollbackChoice::Both, "both", "try both")),
      cl::sub(generating),
      cl::sub(check),
      cl::sub(explain),
      cl::sub(profile),
      cl::sub(reduce),
      cl::sub(bugReport),
      cl::cat(ours)};
  cl::list<gen::Family> families{
      "generator",
      cl::desc(
          "Which shapes to generate (default: all but expansion and rewrite)"),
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
                     "type expansion without a driver")),
      cl::sub(generating),
      cl::cat(ours)};
  PathList from{"from",
                cl::desc("Mutate these files, or those in this folder"),
                cl::value_desc("PATH"),
                cl::sub(fuzz),
                cl::sub(nightly),
                cl::cat(ours)};
  cl::opt<uint64_t> seed{"seed", cl::desc("The seed (default: a fresh one)"),
                         cl::value_desc("N"), cl::sub(generating),
                         cl::cat(ours)};
  cl::opt<uint64_t> cases{
      "cases",
      cl::desc("How many cases (default: 10000, unless --time is given)"),
      cl::value_desc("N"),
      cl::sub(fuzz),
      cl::sub(selftest),
      cl::cat(ours)};
  cl::opt<double, false, DurationParser> time{
      "time",
      cl::desc("How long the whole run may take"),
      cl::value_desc("90s"),
      cl::sub(fuzz),
      cl::sub(reduce),
      cl::sub(bugReport),
      cl::sub(selftest),
      cl::sub(nightly),
      cl::cat(ours)};
  cl::opt<double, false, DurationParser> timeout{
      "timeout",
      cl::desc("CPU time after which a case is a hang (default: 10s)"),
      cl::value_desc("10s"),
      cl::init(10),
      cl::sub(running),
      cl::sub(add),
      cl::sub(dedupe),
      cl::cat(ours)};
  cl::opt<unsigned> jobs{"jobs",
                         cl::desc("Cases at a time (default: one per core)"),
                         cl::value_desc("N"),
                         cl::sub(reporting),
                         cl::sub(selftest),
                         cl::sub(nightly),
                         cl::cat(ours)};
  PathOption tool{"opt",
                  cl::desc("The opt tool that holds the passes"),
                  cl::value_desc("TOOL"),
                  cl::sub(running),
                  cl::sub(opt),
                  cl::sub(add),
                  cl::sub(dedupe),
                  cl::cat(ours)};
  cl::opt<Attachment> way{
      "way", cl::desc("How to get at the tool (default: the first that works)"),
      cl::values(
          clEnumValN(Attachment::Preloaded, "preloaded", "it links libMLIR.so"),
          clEnumValN(Attachment::Linked, "linked", "it has plumb_add_harness"),
          clEnumValN(Attachment::BlackBox, "black-box", "run it from outside")),
      cl::sub(running), cl::cat(ours)};
  cl::list<Property, bool, PropertyParser> required{
      "require",
      cl::desc("Fail if these properties were skipped on any case"),
      cl::value_desc("PROPERTY,..."),
      cl::CommaSeparated,
      cl::sub(reporting),
      cl::sub(nightly),
      cl::cat(ours)};
  cl::opt<Severity> failOn{
      "fail-on",
      cl::desc("The mildest new finding that fails the run"),
      cl::init(Severity::Warning),
      cl::values(clEnumValN(Severity::Error, "error", "warnings do not"),
                 clEnumValN(Severity::Warning, "warning", "all do (default)")),
      cl::sub(reporting),
      cl::sub(nightly),
      cl::sub(report),
      cl::cat(ours)};
  cl::opt<std::string> refusal{
      "refusal",
      cl::desc("A tool that ends itself with such a message fails cleanly"),
      cl::value_desc("REGEX"), cl::sub(running), cl::cat(ours)};
  cl::opt<std::string> lowerWith{
      "lower-with",
      cl::desc("For same-result: passes that lower your dialects to MLIR's"),
      cl::value_desc("FLAGS"),
      cl::sub(running),
      cl::sub(add),
      cl::sub(dedupe),
      cl::cat(ours)};
  cl::list<std::string, bool, NonEmptyParser> approximates{
      "approximates",
      cl::desc("Passes or patterns that change floats on purpose"),
      cl::value_desc("NAME,..."),
      cl::CommaSeparated,
      cl::sub(running),
      cl::cat(ours)};
  cl::opt<double, false, DurationParser> solverTime{
      "solver-time",
      cl::desc(
          "For each question to Z3, which is limited to the steps that it "
          "usually takes in that time (default: 250ms; none when fuzzing)"),
      cl::value_desc("250ms"),
      cl::sub(running),
      cl::sub(add),
      cl::sub(dedupe),
      cl::cat(ours)};
  cl::list<std::string> features{
      "features",
      cl::desc("What your build has, for REQUIRES, UNSUPPORTED, XFAIL and %if"),
      cl::value_desc("NAME,..."),
      cl::CommaSeparated,
      cl::sub(running),
      cl::sub(add),
      cl::sub(dedupe),
      cl::cat(ours)};
  cl::opt<bool> withinSeeds{"within-seeds",
                            cl::desc("Run only mutants with the kinds of ops "
                                     "and types that the seeds have"),
                            cl::sub(fuzz), cl::sub(nightly), cl::cat(ours)};
  cl::opt<unsigned> line{
      "line", cl::desc("Show each step that was tried on the ops of this line"),
      cl::value_desc("N"), cl::sub(explain), cl::cat(ours)};
  cl::opt<bool> injectFailures{
      "inject-failures",
      cl::desc("Fail each pattern after it ran, and check that it is undone"),
      cl::sub(check), cl::cat(ours)};
  PathOption out{"out",
                 cl::desc("Where reproducers go (default: plumb-out)"),
                 cl::value_desc("DIR"),
                 cl::init("plumb-out"),
                 cl::sub(reporting),
                 cl::sub(report),
                 cl::cat(ours)};
  PathList known{"known",
                 cl::desc("Faults that do not fail the run (default: bundled); "
                          "may be repeated"),
                 cl::value_desc("FILE|bundled|none"), cl::sub(running),
                 cl::cat(ours)};
  cl::opt<bool> updateKnown{"update-known",
                            cl::desc("Add this run's faults to --known=FILE"),
                            cl::sub(reporting), cl::cat(ours)};
  cl::opt<std::string> engineOptions{
      "engine-options",
      cl::desc("Such as inverse=lazy,placement=dominance"),
      cl::value_desc("LIST"),
      cl::sub(running),
      cl::sub(opt),
      cl::cat(ours)};
  PathOption state{"state",
                   cl::desc("Where the nights' state is kept"),
                   cl::value_desc("DIR"),
                   cl::sub(nightly),
                   cl::sub(bugReport),
                   cl::cat(ours)};
  cl::list<std::string> parts{
      "only",
      cl::desc("Any of corpus, scenarios, guided, mutants and programs"),
      cl::value_desc("PART,..."),
      cl::CommaSeparated,
      cl::sub(nightly),
      cl::cat(ours)};
  cl::opt<std::string> shard{"shard",
                             cl::desc("Do only this share of the work"),
                             cl::value_desc("I/N"),
                             cl::init("1/1"),
                             cl::sub(reporting),
                             cl::sub(nightly),
                             cl::cat(ours)};
  PathOption savedInputs{
      "save-inputs", cl::desc("Keep the IR that each pass receives, as cases"),
      cl::value_desc("DIR"), cl::sub(watch), cl::cat(ours)};
  PathOption corpus{"corpus", cl::desc("The folder to add to"),
                    cl::value_desc("DIR"), cl::sub(add), cl::cat(ours)};
  cl::opt<bool> json{"json",
                     cl::desc("Print one JSON object, and nothing else"),
                     cl::sub(printingJson), cl::cat(ours)};
  cl::opt<bool> guided{
      "guided", cl::desc("Let libFuzzer steer, by the engine's coverage"),
      cl::sub(fuzz), cl::cat(ours)};
  cl::opt<bool> sanitized{
      "sanitized", cl::desc("Use the engine with ASan, UBSan and assertions"),
      cl::sub(running), cl::cat(ours)};
  cl::opt<bool> mechanical{
      "mechanical", cl::desc("Hunt the mutants that rules make of the engine"),
      cl::sub(selftest), cl::cat(ours)};
  cl::opt<std::string> seededFault{
      "seeded-fault",
      cl::desc("Use the engine with this fault of selftest's"),
      cl::value_desc("NAME"),
      cl::sub(running),
      cl::sub(selftest),
      cl::cat(ours)};
  PathOption output{
      "o", cl::desc("Where the result goes (default: standard output)"),
      cl::value_desc("FILE"), cl::sub(reduce), cl::cat(ours)};
  cl::list<Property, bool, PropertyParser> property{
      "property",
      cl::desc("Keep a finding of this property"),
      cl::value_desc("NAME"),
      cl::sub(reduce),
      cl::sub(bugReport),
      cl::cat(ours)};
  cl::opt<std::string> error{
      "error", cl::desc("Keep a clean failure with an error that matches this"),
      cl::value_desc("REGEX"), cl::sub(reduce), cl::cat(ours)};

  template <typename Option>
  static auto ifGiven(const Option &option) {
    return option.getNumOccurrences() ? std::optional(option.getValue())
                                      : std::nullopt;
  }

  void fill(Invocation &invocation) const {
    invocation.paths.assign(paths.begin(), paths.end());
    if (driver != DriverChoice::Both)
      invocation.driver =
          driver == DriverChoice::Plumb ? Driver::Plumb : Driver::Stock;
    invocation.wantsBoth = ifGiven(driver) == DriverChoice::Both;
    invocation.from.assign(from.begin(), from.end());
    invocation.attachment = ifGiven(way);
    invocation.required.assign(required.begin(), required.end());
    invocation.injectFailures = injectFailures;
    invocation.error = error;
    invocation.failOn = failOn;
    invocation.refusal = refusal;
    invocation.lowerWith = lowerWith;
    invocation.approximations.assign(approximates.begin(), approximates.end());
    invocation.solverSeconds = ifGiven(solverTime);
    invocation.line = line;
    invocation.features.assign(features.begin(), features.end());
    invocation.withinSeeds = withinSeeds;
    invocation.rollback = rollback;
    invocation.families.assign(families.begin(), families.end());
    invocation.opt = tool;
    invocation.outDir = out;
    invocation.hasOutDir = out.getNumOccurrences() != 0;
    invocation.state = state;
    invocation.corpus = corpus;
    invocation.savedInputs = savedInputs;
    invocation.reportsToStandardError = static_cast<bool>(watch);
    // With no file to read, what follows `--` is no flag.
    if (std::optional<Flags> &words = invocation.passFlags;
        words && !words->empty() &&
        (watch || ((explain || profile || migrate) && paths.empty() &&
                   !words->front().starts_with('-'))))
      invocation.command = *std::exchange(words, std::nullopt);
    invocation.parts.assign(parts.begin(), parts.end());
    invocation.engineOptions =
        ifGiven(engineOptions)
            .value_or(StringRef(getenv("PLUMB_ENGINE_OPTIONS")).str());
    invocation.known.assign(known.begin(), known.end());
    invocation.updateKnown = updateKnown;
    invocation.json = json;
    invocation.guided = guided;
    invocation.sanitized = sanitized;
    invocation.seededFault = seededFault;
    invocation.mechanical = mechanical;
    invocation.output = output;
    if (!property.empty())
      invocation.property = *std::prev(property.end());
    invocation.seed = ifGiven(seed);
    invocation.cases = ifGiven(cases);
    invocation.duration = ifGiven(time);
    invocation.timeout = timeout;
    invocation.hasTimeout = timeout.getNumOccurrences() != 0;
    invocation.jobs = jobs;
  }
};

} // namespace plumb
