// A history to and from its file.
#include "fuzz/supervisor/history/History.h"
#include "fuzz/supervisor/system/Files.h"

namespace plumb {

template <typename T, typename Wanted>
concept Is = std::same_as<std::remove_const_t<T>, Wanted>;

template <typename T>
concept HasFields = Is<T, Record> || Is<T, WitnessText> || Is<T, BugReport> ||
                    Is<T, Night> || Is<T, VerdictRow>;

// One list of the fields serves for writing and for reading.
static bool visitFields(Is<Record> auto &record, auto visit) {
  return visit("property", record.id.property) &&
         visit("driver", record.id.driver) &&
         visit("rollback", record.id.rollback) &&
         visit("kind", record.id.kind) && visit("id_pass", record.id.pass) &&
         visit("site", record.id.site) && visit("status", record.status) &&
         visit("listed", record.isListed) &&
         visit("partial", record.isPartial) &&
         visit("fixed_tonight", record.isFixedTonight) &&
         visit("part", record.part) && visit("culprit", record.culprit) &&
         visit("pass", record.pass) && visit("pattern", record.pattern) &&
         visit("op", record.op) && visit("location", record.location) &&
         visit("message", record.message) && visit("notes", record.notes) &&
         visit("case", record.text) && visit("reproducer", record.reproducer) &&
         visit("command", record.command) && visit("picture", record.picture) &&
         visit("count", record.count) &&
         visit("first_seen", record.firstSeen) &&
         visit("severity", record.severity) && visit("diff", record.diff) &&
         visit("foreign", record.foreign) && visit("frame", record.frame) &&
         visit("shared_cause", record.sharedCause) &&
         visit("witness", record.witness) &&
         visit("bug_report", record.bugReport) &&
         visit("signature", record.id.signature) &&
         visit("signatures", record.narrowing.signatures) &&
         visit("upstream", record.upstream);
}

static bool visitFields(Is<WitnessText> auto &witness, auto visit) {
  return visit("function", witness.function) &&
         visit("arguments", witness.arguments) &&
         visit("before", witness.before) && visit("after", witness.after) &&
         visit("detail", witness.detail);
}

static bool visitFields(Is<BugReport> auto &report, auto visit) {
  return visit("markdown", report.markdown) &&
         visit("plain_tool_shows", report.plainToolShows);
}

static bool visitFields(Is<Night> auto &night, auto visit) {
  return visit("date", night.date) && visit("seconds", night.seconds) &&
         visit("conversions", night.conversions) &&
         visit("finished", night.isFinished) && visit("cases", night.cases) &&
         visit("patterns", night.patterns) && visit("checked", night.checked) &&
         visit("never_fired", night.neverFired) &&
         visit("statuses", night.statuses) && visit("remarks", night.remarks) &&
         visit("verdicts", night.verdicts) && visit("skipped", night.skipped) &&
         visit("errors", night.errors);
}

static bool visitFields(Is<VerdictRow> auto &row, auto visit) {
  return visit("held", row.held) && visit("violated", row.violated) &&
         visit("skipped", row.skipped) && visit("proved", row.proved);
}

static bool fromJSON(const json::Value &value, FaultStatus &status,
                     json::Path path) {
  const auto *name = llvm::find(statusNames, value.getAsString().value_or(""));
  status = static_cast<FaultStatus>(name - statusNames.begin());
  if (name == statusNames.end())
    path.report("expected new, returned, known or fixed");
  return name != statusNames.end();
}

static bool fromJSON(const json::Value &value, Severity &severity,
                     json::Path path) {
  severity = value == "warning" ? Severity::Warning : Severity::Error;
  if (value != nameOf(severity))
    path.report("expected error or warning");
  return value == nameOf(severity);
}

template <HasFields T>
static bool fromJSON(const json::Value &value, T &item, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields &&
         visitFields(item, [&](llvm::StringLiteral name, auto &field) {
           return migrations::isLaterField(name)
                      ? fields.mapOptional(name, field)
                      : fields.map(name, field);
         });
}

template <typename T>
static json::Value encodeField(const T &field) {
  if constexpr (Is<T, FaultStatus> || Is<T, Severity>) {
    return nameOf(field);
  } else if constexpr (Is<T, std::string>) {
    return asUtf8(field);
  } else if constexpr (requires { field.has_value(); }) {
    return field ? encodeField(*field) : nullptr;
  } else if constexpr (HasFields<T>) {
    json::Object object;
    visitFields(field, [&](StringRef name, const auto &part) {
      return object.try_emplace(name, encodeField(part)).second;
    });
    return object;
  } else if constexpr (requires { typename T::mapped_type; }) {
    json::Object object;
    for (const auto &[name, value] : field)
      object[asUtf8(name)] = encodeField(value);
    return object;
  } else if constexpr (std::ranges::range<T>) {
    return json::Array(
        llvm::map_range(field, encodeField<typename T::value_type>));
  } else {
    return field;
  }
}

Expected<History> History::read(const std::string &path) {
  History history;
  if (Error error = readVersionedJson(path, "state", [&](auto &fields) {
        return fields.map("nights", history.nights) &&
               fields.map("findings", history.records);
      }))
    return error;
  for (Record &record : history.records)
    record.narrowing.isDone = !record.narrowing.signatures.empty();
  return history;
}

Error History::write(const std::string &path) const {
  json::Value state = json::Object{{"version", jsonVersion},
                                   {"nights", encodeField(nights)},
                                   {"findings", encodeField(records)}};
  return writeFileInFolder(path, formatv("{0:1}\n", state).str());
}

} // namespace plumb
