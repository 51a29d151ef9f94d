// Makes a team's opt tool a libFuzzer target. Its inputs are plain IR, its
// mutator is ours, and its check is a worker's.
//
// Arguments with two dashes are pass flags, and libFuzzer ignores those.
#include "fuzz/worker/CaseEditor.h"
#include "fuzz/worker/CaseRunner.h"
#include "fuzz/worker/Limits.h"
#include "properties/blame/Diagnosis.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/StringSaver.h"

using namespace plumb;

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" int LLVMFuzzerRunDriver(int *argc, char ***argv,
                                   int (*test)(const uint8_t *, size_t));
extern "C" int realMain(int argc, char **argv) asm("__real_main");
extern "C" int wrappedMain(int argc, char **argv) asm("__wrap_main");

/// libFuzzer takes these as coverage. They stand in for MLIR's own patterns,
/// which are not instrumented.
[[gnu::section("__libfuzzer_extra_counters"),
  gnu::used]] static std::array<uint8_t, 1 << 14> counters;

static std::vector<char *> arguments;
static Parser *parser = nullptr;
static CaseRunner *runner = nullptr;
static std::function<void()> renewRunner;

/// A seed is often a test file, in several parts.
static SmallVector<std::string> partsOf(const uint8_t *data, size_t size) {
  return llvm::to_vector_of<std::string>(
      llvm::split(llvm::toStringRef(ArrayRef(data, size)), "// -----"));
}

static int testInput(const uint8_t *data, size_t size) {
  bool anyRan = false;
  for (const std::string &part : partsOf(data, size)) {
    CheckReply reply = runner->run({{"<input>", part},
                                    {.insight = Insight::Coverage},
                                    /*reusesContext=*/true});
    if (reply.status == Status::BadFlags)
      std::exit(2);
    anyRan |= reply.status != Status::BadInput;
    for (const Coverage::Feature &feature :
         reply.observations.coverage.features)
      counters[feature.hash % counters.size()] = 1;
    // A team cannot mend MLIR's driver, and libFuzzer stops at the first fault.
    for (const Finding &finding : reply.findings()) {
      Diagnosis found = diagnose(finding);
      if (found.culprit == Culprit::Driver)
        continue;
      llvm::errs() << llvm::formatv(
          "line {0}: [{1}] {2}\n  pattern: {3}\n", found.message.position.line,
          nameOf(found.property), found.message.text, found.pattern);
      std::abort();
    }
  }
  return anyRan ? 0 : -1;
}

/// Returns the size of the mutant, or 0 if none verified.
static size_t mutateInto(SmallVector<std::string> parts, std::string donor,
                         uint8_t *out, size_t capacity, unsigned seed) {
  MutateRequest request{
      {"<input>", parts[seed % parts.size()]}, std::move(donor), seed};
  // A verifier that crashes on a mutant is no fault of the passes.
  std::string text;
  llvm::CrashRecoveryContext::Enable();
  if (!llvm::CrashRecoveryContext().RunSafely([&] {
        // One function at a time runs far faster.
        if (auto pieces = answer(*parser, SeedRequest{request.input}).pieces;
            !pieces.empty())
          request.input.text = pieces[(seed >> 16) % pieces.size()];
        text = answer(*parser, request).text;
      }))
    renewRunner();
  llvm::CrashRecoveryContext::Disable();
  if (text.size() > capacity)
    return 0;
  llvm::copy(text, out);
  return text.size();
}

extern "C" [[gnu::visibility("default")]] size_t
LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity,
                        unsigned seed) {
  return mutateInto(partsOf(data, size), "", data, capacity, seed);
}

extern "C" [[gnu::visibility("default")]] size_t
LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
                          const uint8_t *other, size_t otherSize, uint8_t *out,
                          size_t capacity, unsigned seed) {
  SmallVector<std::string> donors = partsOf(other, otherSize);
  return mutateInto(partsOf(data, size), donors[(seed >> 8) % donors.size()],
                    out, capacity, seed);
}
// NOLINTEND(readability-identifier-naming)

LogicalResult plumb::fuzzTool(DialectRegistry &registry,
                              const MlirOptMainConfig &config) {
  static Activity activity;
  Host host{registry, MlirOptMainConfig(config).allowUnregisteredDialects(true),
            activity};
  // One that has crashed cannot be destroyed.
  renewRunner = [&] {
    parser = new Parser(host);
    runner = new CaseRunner(*parser);
  };
  renewRunner();
  guardMemory();
  int count = static_cast<int>(arguments.size());
  char **words = arguments.data();
  return success(LLVMFuzzerRunDriver(&count, &words, testInput) == 0);
}

int wrappedMain(int argc, char **argv) {
  arguments.assign(argv, argv + argc);
  SmallVector<const char *> forTool{argv[0]};
  llvm::copy_if(arguments, std::back_inserter(forTool),
                [](StringRef argument) { return argument.starts_with("--"); });
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  if (forTool.size() == 1)
    llvm::cl::TokenizeGNUCommandLine(PLUMB_PASS_FLAGS, saver, forTool);
  forTool.push_back(nullptr);
  return realMain(static_cast<int>(forTool.size()) - 1,
                  const_cast<char **>(forTool.data()));
}
