#include "fuzz/supervisor/tool/Lowerings.h"

#include "fuzz/supervisor/system/Files.h"

namespace plumb {

// NOLINTNEXTLINE(misc-use-internal-linkage): llvm::json finds it by its
// argument.
bool fromJSON(const json::Value &value, Lowering &lowering, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("flags", lowering.flags) &&
         fields.map("needs", lowering.needs);
}

Expected<std::vector<Lowering>> readLowerings(const std::string &path) {
  std::vector<Lowering> lowerings;
  if (Error error = readVersionedJson(path, "list", [&](auto &fields) {
        return fields.map("lowerings", lowerings);
      }))
    return error;
  if (lowerings.empty())
    return createStringError(path + ": the list has no lowerings");
  return lowerings;
}

} // namespace plumb
