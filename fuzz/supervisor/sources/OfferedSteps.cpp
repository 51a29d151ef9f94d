#include "fuzz/supervisor/sources/OfferedSteps.h"

#include "fuzz/supervisor/system/Files.h"
#include "fuzz/supervisor/system/Terminal.h"
#include "fuzz/supervisor/tool/Symbolizer.h"

namespace plumb {

void OfferedSteps::add(const Coverage &coverage, StringRef workersProgram) {
  std::scoped_lock lock(mutex);
  for (const Coverage::Offer &offer : coverage.offered)
    if (!offer.name.empty() && offers.try_emplace(offer.name, offer).second)
      program = workersProgram;
}

void OfferedSteps::reportUnfired(const std::string &outDir,
                                 Summary &summary) const {
  std::vector<std::string> &unfired = summary.neverFired;
  size_t all = 0, folders = 0;
  // A team can do little about MLIR's own.
  for (bool isInMlir : {false, true})
    for (const auto &[name, offer] : offers) {
      bool hasFired = summary.patterns.contains(name);
      if (offer.isInMlir != isInMlir ||
          (offer.hook && !hasFired && !findFolder(*offer.hook, program)))
        continue;
      ++all;
      folders += offer.hook.has_value();
      if (!hasFired)
        unfired.push_back(asUtf8(name));
    }
  summary.details["never_fired"] = unfired;
  if (all == 0)
    return;
  llvm::raw_string_ostream os(summary.closingText);
  os << formatv(
      "{0} of {1} patterns{2} never fired, and so were not tested{3}\n",
      unfired.size(), all, folders == 0 ? "" : " and folders",
      unfired.empty() ? "" : ":");
  constexpr size_t mostShown = 25;
  for (const std::string &name : ArrayRef(unfired).take_front(mostShown))
    os << "  " << name << '\n';
  std::string path = outDir + "/never-fired.txt";
  if (unfired.size() <= mostShown)
    return;
  if (Error error = writeFileInFolder(path, llvm::join(unfired, "\n") + "\n"))
    summary.errors.push_back({{path}, llvm::toString(std::move(error))});
  os << "  and more: " << path << '\n';
}

} // namespace plumb
