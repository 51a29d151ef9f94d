#include "fuzz/supervisor/commands/Requirements.h"

#include "fuzz/supervisor/faults/Presentation.h"

namespace plumb {

static bool checkRequirement(Property property, const Tool &tool,
                             const Summary &summary,
                             std::vector<Remark> &errors) {
  const VerdictCounts::Row &row = summary.verdicts[property];
  std::string problem =
      formatv("'{0}' is required, but was not checked", nameOf(property));
  size_t before = errors.size();
  bool isDueToFindings = true;
  for (auto [index, cases] : llvm::enumerate(row.gaps)) {
    auto reason = static_cast<Skip>(index);
    if (cases == 0)
      continue;
    auto first = summary.firstSkips.find({property, reason});
    errors.push_back(
        {first == summary.firstSkips.end() ? Position{tool.opt()}
                                           : first->second,
         formatv("{0} in {1}: {2}", problem,
                 cases == 1
                     ? "this case"
                     : formatv("this case and {0} more", cases - 1).str(),
                 reasonOf(reason))});
    isDueToFindings &= reason == Skip::Died || reason == Skip::EarlierFinding;
  }
  if (errors.size() != before || row.held + row.violated != 0)
    return isDueToFindings;
  errors.push_back({{tool.opt()}, problem + ": it applies to no case"});
  return false;
}

bool checkRequirements(const Invocation &invocation, const Tool &tool,
                       const Summary &summary, std::vector<Remark> &errors) {
  if (invocation.required.empty())
    return true;
  for (const Remark &line : summary.dropped)
    errors.push_back(
        {line.position,
         "properties are required, but this RUN line was not checked: " +
             reasonIn(line)});
  bool isDueToFindings = summary.dropped.empty();
  for (Property property : invocation.required)
    isDueToFindings &= checkRequirement(property, tool, summary, errors);
  return isDueToFindings;
}

} // namespace plumb
