#include "fuzz/supervisor/commands/OutputFolder.h"

#include "fuzz/supervisor/commands/Commands.h"
#include "fuzz/supervisor/history/StateFolder.h"
#include "fuzz/supervisor/report/Pages.h"
#include "fuzz/supervisor/system/Files.h"

#include <unistd.h>

namespace plumb {

/// Permissions do not tell: root has them all, and a disk may be full.
static Error tryToWrite(StringRef folder, StringRef asked) {
  std::string trial = ((folder.empty() ? "." : folder) + "/trial" +
                       unfinishedSuffix + llvm::Twine(getpid()))
                          .str();
  std::error_code error = llvm::errorToErrorCode(writeFile(trial, "\n"));
  unlink(trial.c_str());
  return error ? createStringError("cannot write to " + asked + ": " +
                                   error.message())
               : Error::success();
}

Error checkWritable(StringRef folder) {
  StringRef existing = folder;
  while (!existing.empty() && !fs::exists(existing) &&
         !fs::is_symlink_file(existing))
    existing = llvm::sys::path::parent_path(existing);
  return tryToWrite(existing, folder);
}

Error checkCanCreate(StringRef file) {
  if (bool isDevice = false;
      file == "-" || (!fs::is_other(file, isDevice) && isDevice))
    return Error::success();
  if (fs::is_directory(file))
    return createStringError(file + " is a folder");
  return tryToWrite(llvm::sys::path::parent_path(file), file);
}

Error checkStateIsReplaceable(const std::string &folder) {
  std::string path = History::pathIn(folder);
  bool isNightly = StateFolder::isAt(folder);
  if (!isNightly && fs::exists(path)) {
    std::optional<History> history =
        llvm::expectedToOptional(History::read(path));
    if (!history)
      return createStringError(
          path + " is not from this mlir-plumb, and would be replaced; give "
                 "another --out");
    // A cache may have kept a nightly state without its lock.
    isNightly =
        history->nights.size() > 1 ||
        llvm::any_of(history->nights, [](const Night &night) {
          return llvm::any_of(night.cases, [](const auto &entry) {
            return entry.first != part::single && entry.first != part::corpus;
          });
        });
  }
  return isNightly ? createStringError(
                         folder + " holds a nightly state; give another --out")
                   : Error::success();
}

void noteFailure(const Invocation &invocation, bool isNightly) {
  const std::string &folder = isNightly ? invocation.state : invocation.outDir;
  if (!folder.empty() &&
      (isNightly || !llvm::errorToBool(checkStateIsReplaceable(folder))))
    StateFolder::noteFailure(folder, "a later run ended with status 2");
}

Error checkFolderForPages(const std::string &folder) {
  for (const Page &page : pages) {
    std::string path = folder + "/" + page.name;
    llvm::ErrorOr<std::string> text = readFile(path);
    if (fs::exists(path) && !(text && StringRef(*text).contains(page.mark)))
      return createStringError(
          path + " is not from mlir-plumb, and would be replaced; give another "
                 "folder");
  }
  return checkWritable(folder);
}

} // namespace plumb
