#include "fuzz/supervisor/faults/KnownList.h"

#include "fuzz/supervisor/faults/Migrations.h"
#include "fuzz/supervisor/system/Files.h"
#include "fuzz/supervisor/system/Terminal.h"
#include "llvm/Support/Regex.h"

#include <filesystem>

namespace plumb {

static std::filesystem::path resolve(const std::filesystem::path &path) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(
      std::filesystem::absolute(path, ignored), ignored);
}

/// The last symbol that is defined up to this line, or else the first. The text
/// may be in a dialect that only the user's tool can parse.
static std::string findSymbol(StringRef text, unsigned wanted) {
  static const llvm::Regex definition(
      R"re(^[ \t]*([[:alpha:]][[:alnum:]_.]*)( +[a-z_]+)* +@("[^"]*"|[[:alnum:]_.$]+)|sym_name = ("[^"]*"))re");
  StringRef symbol;
  unsigned number = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    if (++number > wanted && !symbol.empty())
      break;
    if (llvm::SmallVector<StringRef> parts;
        (line.contains('@') || line.contains("sym_name")) &&
        !line.ltrim().starts_with("//") && definition.match(line, &parts) &&
        !parts[1].contains("call"))
      symbol = parts[3].empty() ? parts[4] : parts[3];
  }
  return symbol.trim('"').str();
}

Sighting Sighting::of(const Finding &finding, const Diagnosis &found,
                      Driver driver, const Case &testCase) {
  FaultId id = FaultId::of(found, driver);
  Sighting seen{id, migrations::formerIdsOf(id, finding, found), found.cause,
                found.severity};
  if (testCase.isGenerated())
    return seen;
  const auto *wrong = std::get_if<WrongResult>(&finding.violation);
  seen.test = {
      asUtf8(resolve(testCase.name).string()),
      asUtf8(wrong ? wrong->function
             : testCase.isBytecode()
                 ? ""
                 : findSymbol(testCase.source.empty() ? testCase.text
                                                      : testCase.source,
                              found.message.position.line))};
  return seen;
}

bool KnownFault::describes(const Sighting &seen) const {
  // A driver's fault shows under any pass, and damaged memory in any function.
  // A pattern's shows on any driver.
  auto fits = [](const std::string &wanted, const std::string &given) {
    return wanted == "*" || wanted == given;
  };
  auto matches = [&](const FaultId &other) {
    return id.property == other.property && id.kind == other.kind &&
           id.rollback == other.rollback && fits(id.driver, other.driver) &&
           fits(id.pass, other.pass) && fits(id.site, other.site);
  };
  return severity <= seen.severity && (cause.empty() || cause == seen.cause) &&
         (id.signature
              ? id.signature == seen.id.signature && matches(seen.id)
              : matches(seen.id) || llvm::any_of(seen.formerIds, matches));
}

bool KnownFault::excuses(const Sighting &seen) const {
  if (!describes(seen))
    return false;
  // A generated case is no test, so its signature has to speak for it.
  if (!tests || !seen.test)
    return !tests || !seen.id.effect().empty() || !seen.id.site.empty();
  return llvm::any_of(*tests, [&](const Test &test) {
    return test.symbol == seen.test->symbol &&
           (resolve(std::filesystem::path(folder) / test.file) ==
                seen.test->file ||
            resolve(test.file) == seen.test->file);
  });
}

bool KnownList::contains(const Sighting &seen) const {
  return llvm::any_of(
      faults, [&](const KnownFault &fault) { return fault.excuses(seen); });
}

static bool fromJSON(const json::Value &value, Test &test, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("file", test.file) &&
         fields.map("symbol", test.symbol);
}

static bool fromJSON(const json::Value &value, KnownFault &entry,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  if (!fields)
    return false;
  entry.stored = *value.getAsObject();
  if (entry.stored.getString("severity") == nameOf(Severity::Warning))
    entry.severity = Severity::Warning;
  return fields.map("property", entry.id.property) &&
         fields.map("driver", entry.id.driver) &&
         fields.map("rollback", entry.id.rollback) &&
         fields.map("kind", entry.id.kind) &&
         fields.map("pass", entry.id.pass) &&
         fields.mapOptional("site", entry.id.site) &&
         fields.mapOptional("signature", entry.id.signature) &&
         fields.mapOptional("cause", entry.cause) &&
         fields.mapOptional("tests", entry.tests);
}

Expected<KnownList> KnownList::read(StringRef path) {
  KnownList list;
  if (Error error = readVersionedJson(
          path, "list",
          [&](auto &fields) { return fields.map("findings", list.faults); },
          &list.stored))
    return error;
  for (KnownFault &fault : list.faults)
    fault.folder = resolve(path.str()).parent_path();
  return list;
}

/// Relative, so that the list serves in any checkout.
static std::string pathToStore(const std::filesystem::path &file,
                               const std::filesystem::path &folder) {
  for (const std::filesystem::path &base : {folder, resolve(".")})
    if (std::filesystem::path inside = file.lexically_relative(base);
        *inside.begin() != "..")
      return inside;
  return file.lexically_relative(folder);
}

static void addTest(const Sighting &seen, KnownFault &entry) {
  if (!seen.test || !entry.tests || entry.excuses(seen))
    return;
  const Test &test = entry.tests->emplace_back(
      Test{pathToStore(seen.test->file, entry.folder), seen.test->symbol});
  entry.stored.try_emplace("tests", json::Array());
  entry.stored.getArray("tests")->push_back(
      json::Object{{"file", test.file}, {"symbol", test.symbol}});
}

/// Adds the test to the entry for this fault, or else a new entry that has the
/// other fields of `stored`.
static void accept(const Sighting &seen, json::Object stored,
                   const std::string &folder,
                   std::vector<KnownFault> &entries) {
  for (KnownFault &entry : entries)
    if (entry.id.signature && entry.describes(seen) &&
        (entry.excuses(seen) || seen.test))
      return addTest(seen, entry);
  const FaultId &id = seen.id;
  KnownFault entry{id, {}, seen.severity, {}, folder, std::move(stored)};
  // A pattern is at fault on either driver, so that wildcard hides nothing.
  if (entry.stored.getString("driver") == "*")
    entry.id.driver = "*";
  for (auto &[name, value] : json::Object{{"property", id.property},
                                          {"driver", entry.id.driver},
                                          {"rollback", id.rollback},
                                          {"kind", id.kind},
                                          {"pass", id.pass},
                                          {"site", id.site},
                                          {"signature", id.signature},
                                          {"severity", nameOf(seen.severity)}})
    entry.stored[name] = std::move(value);
  if (seen.test)
    entry.tests.emplace();
  entry.stored.erase("tests");
  addTest(seen, entries.emplace_back(std::move(entry)));
}

Error KnownList::update(StringRef path, const Sightings &sightings,
                        const KnownList &all) {
  Expected<KnownList> list = fs::exists(path) ? read(path) : KnownList();
  if (!list)
    return list.takeError();
  std::string folder = resolve(path.str()).parent_path();
  std::vector<KnownFault> entries;
  bool hasChanged = list->stored.empty();
  for (KnownFault &old : list->faults) {
    std::vector<KnownFault> narrowed;
    for (const Sighting &seen : llvm::make_first_range(sightings))
      if (migrations::isTooBroad(old.id) && old.excuses(seen))
        accept(seen, old.stored, folder, narrowed);
    hasChanged |= !narrowed.empty();
    if (narrowed.empty())
      entries.push_back(std::move(old));
    llvm::append_range(entries, narrowed);
  }
  for (const auto &[seen, message] : sightings)
    if (!all.contains(seen)) {
      accept(seen, json::Object{{"note", message}}, folder, entries);
      hasChanged = true;
    }
  if (!hasChanged)
    return Error::success();
  json::Array findings;
  for (KnownFault &entry : entries)
    findings.push_back(std::move(entry.stored));
  list->stored["version"] = jsonVersion;
  list->stored["findings"] = std::move(findings);
  return writeFile(
      path, formatv("{0:2}\n", json::Value(std::move(list->stored))).str());
}

} // namespace plumb
