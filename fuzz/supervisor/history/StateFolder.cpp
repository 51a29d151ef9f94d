#include "fuzz/supervisor/history/StateFolder.h"

#include "fuzz/supervisor/system/Files.h"
#include "llvm/Support/Errno.h"

#include <fcntl.h>
#include <sys/file.h>

namespace plumb {

static std::string lockIn(const std::string &folder) {
  return folder + "/lock";
}

/// The lock ends with the process, however that ends.
static Error lock(const std::string &folder) {
  static std::string held;
  if (held == folder)
    return Error::success();
  if (std::error_code error = fs::create_directories(folder))
    return createFileError(folder, error);
  int fd = open(lockIn(folder).c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
  if (fd >= 0 && flock(moveAside(fd), LOCK_EX | LOCK_NB) == 0) {
    held = folder;
    return Error::success();
  }
  return createStringError(folder + ": " +
                           (errno == EWOULDBLOCK
                                ? "another nightly run is using this state"
                                : llvm::sys::StrError()));
}

/// A kill may have come in the middle of a write.
static void removeUnfinishedFiles(const std::string &folder) {
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error, false), end;
       entry != end && !error; entry.increment(error))
    if (llvm::sys::path::extension(entry->path()).starts_with(unfinishedSuffix))
      error = fs::remove(entry->path());
}

bool StateFolder::isAt(const std::string &path) {
  return fs::exists(lockIn(path));
}

void StateFolder::noteFailure(const std::string &path,
                              const std::string &error) {
  if (isAt(path) && llvm::errorToBool(lock(path)))
    return;
  std::optional<History> history =
      llvm::expectedToOptional(History::read(History::pathIn(path)));
  if (!history || history->nights.empty() ||
      !history->nights.back().errors.empty())
    return;
  history->nights.back().errors.push_back(error);
  // The run has said already that it failed.
  llvm::consumeError(history->write(History::pathIn(path)));
}

Expected<StateFolder> StateFolder::open(const std::string &path) {
  if (Error error = lock(path))
    return error;
  Expected<History> history = fs::exists(History::pathIn(path))
                                  ? History::read(History::pathIn(path))
                                  : History();
  if (!history)
    return history.takeError();
  removeUnfinishedFiles(path);
  return StateFolder{path, std::move(*history)};
}

Error StateFolder::save(History &draft) const {
  if (Error error = draft.placeCases(path))
    return error;
  return draft.write(History::pathIn(path));
}

Error StateFolder::checkRoom() const {
  constexpr uint64_t leastBytes = 256 << 10;
  llvm::ErrorOr<fs::space_info> space = fs::disk_space(path);
  if (!space || space->available >= leastBytes)
    return Error::success();
  return createFileError(path,
                         std::make_error_code(std::errc::no_space_on_device));
}

} // namespace plumb
