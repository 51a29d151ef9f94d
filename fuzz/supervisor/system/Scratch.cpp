#include "fuzz/supervisor/system/Scratch.h"

#include "fuzz/supervisor/system/Process.h"

#include <atomic>
#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace plumb {
namespace stdfs = std::filesystem;

static constexpr llvm::StringLiteral prefix = "mlir-plumb-scratch-";

static void removeTree(const stdfs::path &path) {
  std::error_code ignored;
  stdfs::remove_all(path, ignored);
}

static void forEachEntry(const stdfs::path &folder,
                         function_ref<void(const stdfs::path &)> visit) {
  std::error_code error;
  for (stdfs::directory_iterator entry(folder, error), end;
       entry != end && !error; entry.increment(error))
    visit(entry->path());
}

static int openFolder(const stdfs::path &folder) {
  return open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

/// A folder's owner locks it before putting anything there, and until it ends.
static void removeIfAbandoned(const stdfs::path &folder) {
  if (!folder.filename().string().starts_with(prefix))
    return;
  int fd = openFolder(folder);
  if (std::error_code error; fd >= 0 && !stdfs::is_empty(folder, error) &&
                             flock(fd, LOCK_EX | LOCK_NB) == 0)
    removeTree(folder);
  close(fd);
}

const std::string &scratchRoot() {
  static const std::string &root = *[] {
    llvm::SmallString<128> given;
    llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, given);
    std::error_code ignored;
    stdfs::path temporary = stdfs::absolute(given.str().str(), ignored);
    forEachEntry(temporary, removeIfAbandoned);
    auto *path = new std::string(temporary / (prefix.str() + "XXXXXX"));
    require(mkdtemp(path->data()) ? 0 : -1, temporary.c_str());
    flock(moveAside(require(openFolder(*path), path->c_str())), LOCK_EX);
    for (auto atEnd : {std::atexit, std::at_quick_exit})
      atEnd([] { removeTree(scratchRoot()); });
    return path;
  }();
  return root;
}

ScratchFolder::ScratchFolder() {
  static std::atomic<unsigned> count = 0;
  folder = scratchRoot() + "/" + std::to_string(count++);
  require(mkdir(folder.c_str(), 0700), folder.c_str());
}

ScratchFolder::~ScratchFolder() { removeTree(folder); }

void ScratchFolder::clear() const { forEachEntry(folder, removeTree); }

} // namespace plumb
