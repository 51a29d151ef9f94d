#include "fuzz/supervisor/faults/KnownList.h"

#include "fuzz/supervisor/system/Files.h"

namespace plumb {
namespace json = llvm::json;

namespace {
struct Entry {
  FaultId id;
  std::string cause, note;
};

bool fromJSON(const json::Value &value, Entry &entry, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("property", entry.id.property) &&
         fields.map("driver", entry.id.driver) &&
         fields.map("rollback", entry.id.rollback) &&
         fields.map("kind", entry.id.kind) &&
         fields.map("pass", entry.id.pass) &&
         fields.mapOptional("site", entry.id.site) &&
         fields.mapOptional("cause", entry.cause) &&
         fields.mapOptional("note", entry.note);
}
} // namespace

bool KnownList::contains(const FaultId &id, llvm::StringRef cause) const {
  // A driver's fault shows under any pass, and damaged memory in any function.
  // A pattern's shows on any driver.
  for (unsigned wildcards = 0; wildcards < 8; ++wildcards) {
    FaultId entry = id;
    for (auto [bit, field] :
         llvm::enumerate(std::array{&entry.pass, &entry.site, &entry.driver}))
      if ((wildcards >> bit) & 1)
        *field = "*";
    if (notes.contains({entry, ""}) || notes.contains({entry, cause.str()}))
      return true;
  }
  return false;
}

bool KnownList::contains(const FaultId &id, const Diagnosis &found) const {
  FaultId former = id, ofSeveralPasses = id;
  former.site = asUtf8(found.formerSite.value_or(id.site));
  ofSeveralPasses.pass = ofSeveralPasses.site = "";
  ofSeveralPasses.rollback.reset();
  return contains(id, found.cause) || contains(former, found.cause) ||
         (found.property == Property::Deterministic &&
          contains(ofSeveralPasses, found.cause));
}

llvm::Expected<KnownList> KnownList::read(llvm::StringRef path) {
  std::vector<Entry> entries;
  if (llvm::Error error = readVersionedJson(path, "list", [&](auto &fields) {
        return fields.map("findings", entries);
      }))
    return error;
  KnownList list;
  for (const Entry &entry : entries)
    list.add(entry.id, entry.note, entry.cause);
  return list;
}

llvm::Error KnownList::write(llvm::StringRef path) const {
  std::string text;
  llvm::raw_string_ostream os(text);
  json::OStream out(os, /*IndentSize=*/2);
  auto writeEntry = [&](const FaultId &id, llvm::StringRef cause,
                        llvm::StringRef note) {
    out.attribute("property", id.property);
    out.attribute("driver", id.driver);
    out.attribute("rollback", id.rollback);
    out.attribute("kind", id.kind);
    out.attribute("pass", id.pass);
    out.attribute("site", id.site);
    if (!cause.empty())
      out.attribute("cause", cause);
    out.attribute("note", note);
  };
  out.object([&] {
    out.attribute("version", jsonVersion);
    out.attributeArray("findings", [&] {
      for (const auto &entry : notes)
        out.object([&] {
          writeEntry(entry.first.first, entry.first.second, entry.second);
        });
    });
  });
  return writeFile(path, text + "\n");
}

} // namespace plumb
