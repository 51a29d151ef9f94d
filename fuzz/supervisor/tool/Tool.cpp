#include "fuzz/supervisor/tool/Tool.h"

#include "fuzz/supervisor/system/BuildFacts.h"
#include "fuzz/supervisor/system/Resident.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Program.h"

namespace plumb {

static constexpr llvm::StringLiteral seededLibrary =
                                         "libplumb-engine-seeded.so",
                                     mutantsLibrary =
                                         "libplumb-engine-mutants.so",
                                     sanitizedLibrary =
                                         "libplumb-engine-sanitized.so";

static const Attachment defaultAttachment =
    buildFacts.preloads ? Attachment::Preloaded : Attachment::Linked;

/// A sanitizer's runtime has to be loaded ahead of all others.
static bool isSanitizersRuntime(StringRef library) {
  StringRef name = llvm::sys::path::filename(library);
  return name.starts_with("libclang_rt.") || name.starts_with("libasan.so") ||
         name.starts_with("libtsan.so");
}

/// The one that the program needs, if any.
static std::string findSanitizersRuntime(StringRef program) {
  auto file = llvm::expectedToOptional(
      llvm::object::ObjectFile::createObjectFile(program));
  if (!file)
    return {};
  for (llvm::object::SectionRef section : file->getBinary()->sections())
    if (llvm::expectedToOptional(section.getName()) == ".dynstr")
      for (StringRef name : llvm::split(
               llvm::expectedToOptional(section.getContents()).value_or(""),
               '\0'))
        if (isSanitizersRuntime(name))
          return name.str();
  return {};
}

Expected<Tool> Tool::locate(const char *argv0, StringRef opt) {
  Expected<Installation> home = Installation::locate(argv0);
  if (!home)
    return home.takeError();
  Tool tool;
  tool.home = *home;
  tool.attachment = defaultAttachment;
  tool.drivers = {Driver::Stock};
  if (buildFacts.hasEngine)
    tool.drivers.insert(tool.drivers.begin(), Driver::Plumb);

  std::string own = home->defaultOpt();
  if (opt.empty())
    opt = own;
  llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(opt);
  if (!found || !fs::can_execute(*found))
    return createStringError(opt + ": no such program");
  tool.optPath = *found;
  if (!tool.isDefault())
    tool.ownRuntime = findSanitizersRuntime(*found);
  return tool;
}

bool Tool::isDefault() const { return optPath == home.defaultOpt(); }

Tool Tool::fromOutside() const {
  Tool other = *this;
  other.attachment = Attachment::BlackBox;
  return other;
}

Tool Tool::withDefaultOpt() const {
  Tool other = *this;
  other.optPath = home.defaultOpt();
  other.attachment = defaultAttachment;
  other.ownRuntime.clear();
  other.isResident = false;
  return other;
}

std::optional<Tool> Tool::executor() const {
  if (buildFacts.mlirOpt.empty())
    return std::nullopt;
  Tool other = withDefaultOpt();
  other.probe = "libplumb-executor.so";
  if (!buildFacts.preloads)
    other.optPath = home.programFolder() + "/plumb-executor";
  return other;
}

std::vector<std::string> Tool::codeOfMeanings() const {
  std::vector<std::string> files = results.plugins;
  if (std::optional<Tool> worker = executor())
    files.push_back(buildFacts.preloads
                        ? home.libraryFolder() + "/" + worker->probe
                        : worker->optPath);
  return files;
}

Error Tool::useSanitizedEngine() {
  if (buildFacts.hasEngine && !fs::exists(buildFacts.asanRuntime))
    return createStringError("the sanitized engine needs Clang's runtime "
                             "for AddressSanitizer " +
                             buildFacts.asanRuntime);
  engine = sanitizedLibrary;
  flag = "--sanitized";
  return home.build("plumb-engine-sanitized", "lib/" + engine).takeError();
}

void Tool::useSeededFault(StringRef name) {
  engine = name.contains('/') ? mutantsLibrary : seededLibrary;
  seededFault = name;
  flag = "--seeded-fault=" + seededFault;
}

/// The tool may run in another folder.
static std::string absolute(StringRef path) {
  llvm::SmallString<128> result(path);
  return fs::make_absolute(result) ? path.str() : result.str().str();
}

Command Tool::command(Driver driver, ArrayRef<std::string> flags) const {
  std::vector<std::string> arguments = launcher;
  arguments.push_back(absolute(optPath));
  llvm::append_range(arguments, flags);
  if (attachment != Attachment::Preloaded)
    return {arguments, environmentWith("")};
  bool sanitized = driver == Driver::Plumb && engine == sanitizedLibrary;
  std::string preload =
      (sanitized ? buildFacts.asanRuntime : buildFacts.sanitizerRuntime).str();
  if (!ownRuntime.empty())
    preload = ownRuntime;
  preload += " " + probe;
  if (driver == Driver::Plumb)
    preload += " " + engine;
  return {arguments, environmentWith(preload)};
}

Expected<std::optional<Exit>>
Tool::run(Command command, StringRef input, double cpuSeconds,
          function_ref<void(StringRef)> read) const {
  return isResident ? runResident(command, input, cpuSeconds, read)
                    : runToEnd(std::move(command), input, cpuSeconds, read);
}

std::vector<std::string> Tool::environmentForGuided() const {
  return environmentWith(
      seededFault.empty() ? "" : buildFacts.asanRuntime.str() + " " + engine);
}

std::vector<std::string> Tool::environmentWith(StringRef preload) const {
  std::vector<std::string> variables = ownEnvironment();
  // LD_PRELOAD is split at spaces, so the folder goes into the search path.
  std::string searchPath;
  for (StringRef folder :
       llvm::split(valueIn(variables, "LD_LIBRARY_PATH"), ':'))
    if (!folder.empty())
      searchPath +=
          (folder.starts_with("$") ? folder.str() : absolute(folder)) + ":";
  setIn(variables, "LD_LIBRARY_PATH", searchPath + home.libraryFolder());

  if (attachment == Attachment::BlackBox) {
    StringRef modules = valueIn(variables, "PYTHONPATH");
    setIn(variables, "PYTHONPATH",
          modules + (modules.empty() ? "" : ":") + home.pythonFolder());
  }

  // A sanitizer's runtime has to come first, and an allocator behind the probe.
  std::string before, after;
  llvm::SmallVector<StringRef> theirs;
  llvm::SplitString(valueIn(variables, "LD_PRELOAD"), theirs, " :");
  for (StringRef library : theirs) {
    // Which driver runs is for --driver to say.
    if (llvm::sys::path::filename(library) != Installation::engine)
      (isSanitizersRuntime(library) ? before : after) +=
          (library.contains('/') && !library.starts_with("$")
               ? absolute(library)
               : library.str()) +
          " ";
  }
  setIn(variables, "LD_PRELOAD", before + preload + " " + after);

  if (!seededFault.empty())
    setIn(variables, "PLUMB_SEEDED_FAULT", seededFault);
  // MLIR itself is not instrumented, and keeps much until the process ends. Of
  // two values for one option, the later counts.
  setIn(variables, "ASAN_OPTIONS",
        "allow_user_poisoning=0:detect_leaks=0:verify_asan_link_order=0:" +
            valueIn(variables, "ASAN_OPTIONS"));
  return variables;
}

} // namespace plumb
