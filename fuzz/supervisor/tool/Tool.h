// An opt tool, and how to start it with our libraries.
#pragma once

#include "fuzz/supervisor/cases/Case.h"
#include "fuzz/supervisor/cases/Features.h"
#include "fuzz/supervisor/system/Process.h"
#include "fuzz/supervisor/tool/Installation.h"
#include "fuzz/supervisor/tool/Lowerings.h"

namespace plumb {

/// How the harness gets at a tool's conversions. The option for it is --way.
enum class Attachment : uint8_t { Preloaded, Linked, BlackBox };

inline StringRef nameOf(Attachment attachment) {
  return std::array{"preloaded", "linked",
                    "black-box"}[static_cast<int>(attachment)];
}

/// What a backend can do, beyond running a case to its end.
struct Capabilities {
  /// See each step, stop after one, and change how a driver runs.
  bool seesSteps = false;

  /// Run a case with other addresses, and with threads.
  bool repeats = false;
  /// Print IR as the MLIR that we are built against does.
  bool isOurRelease = false;
  /// Run a case again after later ones, as reducing it takes.
  bool keepsCases = true;
  /// How many generated cases it is worth to run at a time.
  unsigned casesAtOnce = 1;
};

class Tool;
class VerdictCache;

/// What a user has said about `same-result`.
struct ResultSettings {
  Flags lowering;
  /// Passes and patterns that may change floats, with those of MLIR.
  std::vector<std::string> approximations;
  /// For each function.
  std::optional<double> solverSeconds;
  /// For the approximations.
  double tolerance = 0;
  /// For two files, of which nothing says what has changed them.
  bool approximatesAll = false;
  /// The libraries of --semantics.
  std::vector<std::string> plugins = {};
  /// Without `lowering`, the first of these that suits a case takes its place.
  std::vector<Lowering> bundledLowerings = {};
  /// The program of --interpreter.
  std::shared_ptr<const Tool> interpreter = {};
  /// Null if the run keeps no verdicts.
  VerdictCache *cache = nullptr;
};

class Tool {
public:
  /// `opt` is a path or a name on the PATH; if empty, MLIR's own mlir-opt.
  static Expected<Tool> locate(const char *argv0, StringRef opt);

  const Installation &installation() const { return home; }
  const std::string &opt() const { return optPath; }
  LitConfig lit() const { return {optPath, features}; }
  bool isDefault() const;
  /// What the backend for this attachment can do.
  Capabilities can() const {
    return attachment == Attachment::BlackBox ? Capabilities{.casesAtOnce = 256}
                                              : Capabilities{true, true, true};
  }
  /// This tool, with nothing of ours inside.
  Tool fromOutside() const;
  /// These settings, for the default opt tool, with the probe inside.
  Tool withDefaultOpt() const;

  /// The worker that compares results, if MLIR has the dialects for one.
  std::optional<Tool> executor() const;
  /// The files with the code of that worker, and the plugins.
  std::vector<std::string> codeOfMeanings() const;

  /// From now on `Driver::Plumb` is the engine with sanitizers and assertions.
  Error useSanitizedEngine();
  /// From now on `Driver::Plumb` is the engine with this fault.
  void useSeededFault(StringRef name);
  /// From now on a worker loads this library of ours in place of the probe.
  void useProbe(StringRef library) { probe = library; }
  /// From now on `Driver::Plumb` is this library of ours.
  void useEngine(StringRef library) { engine = library; }
  /// The option of mlir-plumb that picks this engine, if it is not the usual
  /// one.
  const std::string &engineFlag() const { return flag; }

  /// The tool with these flags, and with what it is to load for `driver`.
  Command command(Driver driver, ArrayRef<std::string> flags) const;
  /// Runs such a command to its end. See `runToEnd`.
  Expected<std::optional<Exit>> run(Command command, StringRef input,
                                    double cpuSeconds,
                                    function_ref<void(StringRef)> read) const;
  /// This process's environment, changed for a program that has the probe and
  /// the sanitized engine linked in.
  std::vector<std::string> environmentForGuided() const;

  Attachment attachment = Attachment::Preloaded;
  /// As a black box, it stays between its runs.
  bool isResident = false;
  /// Of the tool's MLIR, if the harness is inside it.
  std::optional<unsigned> mlirRelease;
  /// A release that prints the generic form as it does, as far as a probe
  /// tells. 0 if that is not known.
  unsigned formsRelease = 0;
  /// False under `watch` without --opt: then it need not know the command's
  /// passes.
  bool holdsThePasses = true;
  /// Matches what the tool says when it ends itself, and that is no crash.
  std::string refusal;
  /// The start of a command that runs the tool, such as valgrind.
  std::vector<std::string> launcher;
  std::vector<std::string> features;
  ResultSettings results;
  /// The drivers that the tool can run, with the engine first.
  std::vector<Driver> drivers;

private:
  std::vector<std::string> environmentWith(StringRef preload) const;

  Installation home;
  std::string optPath;
  /// The sanitizer's library that the tool is linked with.
  std::string ownRuntime;
  std::string probe{Installation::probe}, engine{Installation::engine};
  std::string flag, seededFault;
};

} // namespace plumb
