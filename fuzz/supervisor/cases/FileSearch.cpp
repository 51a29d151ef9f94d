#include "fuzz/supervisor/cases/FileSearch.h"

#include "fuzz/supervisor/system/Files.h"
#include "llvm/Support/Regex.h"

#include <deque>
#include <set>

namespace plumb {

static bool isOutputFolder(const std::string &folder, bool isRoot,
                           const OwnOutput &output) {
  if (fs::equivalent(folder, output.folder))
    return !isRoot || output.isExplicit;
  std::string state = folder + "/state.json";
  if (isRoot || !fs::is_regular_file(state))
    return false;
  llvm::ErrorOr<std::string> text = readFile(state);
  return text && StringRef(*text).contains("\"nights\":");
}

/// A reproducer, or a mutant that was kept.
static bool isNamedByUs(StringRef path) {
  static const llvm::Regex name(
      "^([a-z-]+-(plumb|stock)-[0-9a-f]{8}|[0-9a-f]{16})$");
  return name.match(llvm::sys::path::stem(path));
}

FoundFiles findFiles(const std::string &root, const OwnOutput &output) {
  FoundFiles found;
  std::set<fs::UniqueID> entered;
  // Links come last, so that a folder goes by its own name where it can.
  std::deque<std::pair<std::string, bool>> pending{{root, false}};
  while (!pending.empty()) {
    auto [folder, isInOutput] = pending.front();
    pending.pop_front();
    fs::UniqueID id;
    std::error_code error = fs::getUniqueID(folder, id);
    if (!error && !entered.insert(id).second)
      continue;
    isInOutput |= isOutputFolder(folder, folder == root, output);
    for (fs::directory_iterator entry(folder, error), end;
         entry != end && !error; entry.increment(error)) {
      StringRef path = entry->path();
      fs::file_status status;
      std::error_code unreachable = fs::status(path, status);
      // A corpus has its known lists, and an output folder its reports.
      bool isCase =
          isNamedLikeIR(path) || (!isInOutput && !path.ends_with(".json") &&
                                  !path.ends_with(duplicateSuffix));
      if (llvm::sys::path::filename(path) == ".git")
        continue;
      if (fs::is_directory(status))
        pending.emplace(fs::is_symlink_file(path) ? pending.end()
                                                  : pending.begin(),
                        path, isInOutput);
      else if (unreachable == std::errc::permission_denied)
        found.errors.push_back({{path.str()}, unreachable.message()});
      else if (isCase && fs::is_other(status))
        found.skipped.push_back({{path.str()}, "skipped: not a regular file"});
      else if (isCase && !(isInOutput && isNamedByUs(path)))
        found.paths.push_back(path.str());
    }
    if (error)
      found.errors.push_back({{folder}, error.message()});
  }
  llvm::sort(found.paths);
  return found;
}

} // namespace plumb
