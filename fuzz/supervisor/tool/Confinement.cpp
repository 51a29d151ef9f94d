#include "fuzz/supervisor/tool/Confinement.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/Regex.h"

#include <filesystem>
#include <mutex>

namespace plumb {
namespace stdfs = std::filesystem;

/// What ends a value inside a pipeline or a pass's options.
static constexpr llvm::StringLiteral separators = " ,{}()\"'=";

/// How much of the start of `text` is a path, if `option` has one there.
static size_t measurePath(StringRef option, StringRef text) {
  static const llvm::Regex takesPath(
      "(^|-)(file|filename|path|paths|dir|output|reproducer)$|^o$|actions-to$");
  std::error_code error;
  size_t longest = 0,
         first = std::min(text.find_first_of(separators), text.size());
  for (size_t end = first; end <= std::min<size_t>(text.size(), 4096); ++end) {
    if (end != text.size() && !separators.contains(text[end]))
      continue;
    StringRef value = text.take_front(end);
    stdfs::path path(value.str());
    bool isPlain =
        !path.filename().string().empty() &&
        StringRef(path.filename().string()).find_first_of(separators) ==
            StringRef::npos;
    // A word such as "arith" is no path for there being a folder of that name,
    // and "CO" is none for being the value of `output`.
    bool mayBePath =
        value.contains('/') ||
        (takesPath.match(option)
             ? value.contains('.') || stdfs::exists(path, error)
             : value.contains('.') && stdfs::is_regular_file(path, error));
    if (mayBePath && value != "-" && value != "/dev/null" &&
        !value.starts_with("/dev/std") &&
        (stdfs::exists(path, error) ||
         (isPlain && stdfs::is_directory(path.parent_path(), error)) ||
         (end == first && (takesPath.match(option) || path.is_absolute() ||
                           value.starts_with("../")))))
      longest = end;
  }
  return longest;
}

static Error copyInto(const stdfs::path &from, const stdfs::path &to) {
  constexpr uintmax_t mostMebibytes = 64;
  std::error_code error, ignored;
  uintmax_t bytes = 0;
  auto copy = [&](const stdfs::path &source, const stdfs::path &target) {
    if (stdfs::is_directory(source, ignored)) {
      stdfs::create_directories(target, error);
    } else if (stdfs::is_regular_file(source, ignored)) {
      bytes += 4096 + stdfs::file_size(source, ignored);
      if (bytes <= mostMebibytes << 20)
        stdfs::copy_file(source, target, error);
    }
    return !error && bytes <= mostMebibytes << 20;
  };
  stdfs::create_directories(to.parent_path(), error);
  if (!error && copy(from, to)) {
    for (stdfs::recursive_directory_iterator entry(from, ignored), end;
         entry != end; entry.increment(ignored)) {
      if (stdfs::equivalent(entry->path(), scratchRoot(), ignored))
        entry.disable_recursion_pending();
      else if (!copy(entry->path(),
                     to / entry->path().lexically_relative(from)))
        break;
    }
  }
  if (!error && bytes <= mostMebibytes << 20)
    return Error::success();
  return createStringError(
      "a flag names " + from.string() + ", and a scratch copy of that fails: " +
      (error ? error.message()
             : "the limit is " + llvm::utostr(mostMebibytes) + " MiB"));
}

/// `option` is the word before, in case this one is its value.
static Expected<std::string> redirectPaths(StringRef option, StringRef word) {
  static unsigned copies = 0;
  std::string result;
  for (bool isValue = !word.starts_with("-"); !word.empty();) {
    if (size_t size = isValue ? measurePath(option, word) : 0) {
      std::error_code ignored;
      stdfs::path path = stdfs::absolute(word.take_front(size).str(), ignored),
                  copy = stdfs::path(scratchRoot()) /
                         ("copy-" + llvm::utostr(copies++)) / "of" /
                         path.lexically_normal().filename();
      // A library is only loaded, and may need its neighbours.
      llvm::file_magic kind;
      if (!llvm::identify_magic(path.string(), kind) &&
          kind == llvm::file_magic::elf_shared_object)
        copy = path;
      else if (Error error = copyInto(path, copy))
        return error;
      result += copy;
      word = word.drop_front(size);
    }
    StringRef text = word.take_front(word.find_first_of(separators)),
              separator = word.substr(text.size(), 1);
    if (separator == "=")
      option = text;
    // A list of values goes on after a comma.
    isValue =
        separator == "=" || (isValue && StringRef(",\"'{").contains(separator));
    (result += text) += separator;
    word = word.drop_front(text.size() + separator.size());
  }
  return result;
}

/// Each worker gets the same paths, since one may show in the output.
static Expected<Flags> redirectFlags(const Flags &flags) {
  static std::mutex mutex;
  static std::map<Flags, Flags> redirected;
  std::scoped_lock lock(mutex);
  if (auto found = redirected.find(flags); found != redirected.end())
    return found->second;

  Flags result;
  StringRef previous;
  for (StringRef word : flags) {
    Expected<std::string> flag =
        redirectPaths(std::exchange(previous, word), word);
    if (!flag)
      return flag.takeError();
    result.push_back(*flag);
  }
  return redirected[flags] = result;
}

Expected<Command> confinedCommand(const Tool &tool, Driver driver,
                                  const Flags &flags, bool isFromRunLine,
                                  const ScratchFolder &scratch) {
  Expected<Flags> confined = isFromRunLine ? redirectFlags(flags) : flags;
  if (!confined)
    return confined.takeError();
  Command command = tool.command(driver, *confined);
  setIn(command.environment, "TMPDIR", scratch.path());
  // A script in front of the tool may have relative paths of its own.
  if (llvm::file_magic kind; isFromRunLine &&
                             !llvm::identify_magic(tool.opt(), kind) &&
                             kind != llvm::file_magic::unknown)
    command.folder = scratch.path();
  return command;
}

} // namespace plumb
