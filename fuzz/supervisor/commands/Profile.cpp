// mlir-plumb profile.
#include "fuzz/supervisor/commands/Supervise.h"
#include "fuzz/supervisor/faults/Presentation.h"
#include "fuzz/supervisor/system/Files.h"

namespace plumb {
using Row = Profile::Row;

static double secondsOf(const Row &row) {
  return static_cast<double>(row.nanoseconds) / 1e9;
}

static json::Object rowToJson(StringRef key, StringRef name, const Row &row) {
  return json::Object{{key, asUtf8(name)},          {"seconds", secondsOf(row)},
                      {"attempts", row.attempts},   {"failures", row.failures},
                      {"rollbacks", row.rollbacks}, {"casts", row.casts}};
}

/// The slowest first.
static auto sorted(const std::map<std::string, Row> &rows) {
  std::vector<std::pair<std::string, Row>> list(rows.begin(), rows.end());
  std::ranges::stable_sort(list, std::greater(), [](const auto &entry) {
    return entry.second.nanoseconds;
  });
  return list;
}

static void addTable(Driver driver, const Profile &profile, Summary &summary,
                     json::Array &passes) {
  std::map<std::string, Row> totals;
  for (const auto &[pass, rows] : profile.rows)
    for (const Row &row : llvm::make_second_range(rows))
      totals[pass] += row;
  llvm::raw_string_ostream os(summary.detailText);
  constexpr const char *layout = "{0,10} {1,9} {2,9} {3,9} {4,7}  {5}\n";
  auto print = [&](const Row &row, const std::string &name) {
    os << formatv(layout, formatv("{0:f3}", secondsOf(row) * 1e3).str(),
                  row.attempts, row.failures, row.rollbacks, row.casts, name);
  };
  os << formatv(layout, "ms", "attempts", "failures", "rollbacks", "casts",
                "pass, and pattern");
  for (const auto &[pass, total] : sorted(totals)) {
    print(total, pass);
    json::Array patterns;
    for (const auto &[pattern, row] : sorted(profile.rows.at(pass))) {
      print(row, "  " + pattern);
      patterns.push_back(rowToJson("pattern", pattern, row));
    }
    json::Object entry = rowToJson("pass", pass, total);
    entry["driver"] = nameOf(driver);
    entry["patterns"] = std::move(patterns);
    passes.push_back(std::move(entry));
  }
}

/// Each row of `first` gets the least time that it took in a few runs. What
/// disturbs a run only ever adds time.
static Profile steady(Profile first, const Case &testCase, Worker &worker,
                      double cpuSeconds) {
  constexpr double mostSeconds = 1;
  constexpr int mostRuns = 9;
  Stopwatch clock;
  for (int run = 1;
       run < mostRuns && (run < 3 || clock.seconds() < mostSeconds); ++run)
    for (Outcome again = worker.run(testCase, cpuSeconds);
         auto &[pass, rows] : again.observations.profile.rows)
      for (auto &[step, row] : rows)
        if (auto ours = first.rows.find(pass);
            ours != first.rows.end() && ours->second.contains(step))
          ours->second[step].nanoseconds =
              std::min(ours->second[step].nanoseconds, row.nanoseconds);
  return first;
}

static Remark detailOf(const Profile::Span &span) {
  if (span.op.name.empty())
    return {};
  return {span.op.position,
          span.op.name + std::array{": applied", ": failed",
                                    ": rolled back"}[span.ending]};
}

/// Chrome's trace format, with a track for each case.
static std::string printTrace(
    ArrayRef<std::pair<std::string, std::vector<Profile::Span>>> tracks) {
  std::string text;
  llvm::raw_string_ostream os(text);
  json::OStream out(os);
  auto microseconds = [](uint64_t time) {
    return static_cast<double>(time) / 1e3;
  };
  auto writeEvents = [&] {
    for (auto [track, entry] : llvm::enumerate(tracks)) {
      out.value(
          json::Object{{"ph", "M"},
                       {"name", "thread_name"},
                       {"pid", 1},
                       {"tid", track},
                       {"args", json::Object{{"name", asUtf8(entry.first)}}}});
      for (const Profile::Span &span : entry.second)
        out.value(json::Object{{"ph", "X"},
                               {"cat", span.category},
                               {"name", asUtf8(span.name)},
                               {"pid", 1},
                               {"tid", track},
                               {"ts", microseconds(span.start)},
                               {"dur", microseconds(span.duration)},
                               {"args", toJson(detailOf(span))}});
    }
  };
  out.object([&] { out.attributeArray("traceEvents", writeEvents); });
  return text;
}

int runProfile(const Invocation &given) {
  // Cases that run side by side would slow each other down.
  Invocation invocation = given;
  invocation.jobs = std::max(given.jobs, 1U);
  std::mutex mutex;
  std::map<Driver, Profile> wholes;
  std::vector<std::pair<std::string, std::vector<Profile::Span>>> tracks;
  size_t spans = 0;
  auto gather = [&](const Case &testCase, const Outcome &outcome,
                    Worker &worker) {
    Profile profile = outcome.observations.profile;
    if (!profile.rows.empty())
      profile = steady(std::move(profile), testCase, worker, given.timeout);
    std::scoped_lock lock(mutex);
    Profile &whole = wholes[worker.driver];
    for (const auto &[pass, rows] : profile.rows)
      for (const auto &[pattern, row] : rows)
        whole.rows[pass][pattern] += row;
    std::string track = formatv("{0}:{1}", testCase.name, testCase.firstLine);
    if (given.wantsBoth)
      track += " on " + nameOf(worker.driver).str();
    if (spans < Profile::mostSpans)
      tracks.emplace_back(track, profile.spans);
    spans += outcome.observations.profile.spans.size();
    return std::vector<Case>();
  };
  auto conclude = [&](Summary &summary) {
    json::Array passes;
    for (const auto &[driver, whole] : wholes) {
      if (given.wantsBoth)
        summary.detailText +=
            formatv("{0}driver: {1}\n", summary.detailText.empty() ? "" : "\n",
                    nameOf(driver));
      addTable(driver, whole, summary, passes);
    }
    summary.details["profile"] = std::move(passes);
    std::string path = invocation.outDir + "/profile.trace.json";
    if (Error error = writeFileInFolder(path, printTrace(tracks)))
      return summary.errors.push_back(
          {{path}, llvm::toString(std::move(error))});
    summary.details["trace"] = asUtf8(path);
    summary.detailText += formatv(
        "\nChrome trace: {0}{1}\n\n", path,
        spans < Profile::mostSpans ? "" : " (cut short; the table has it all)");
  };
  return inspectFiles(invocation, Insight::Profile, gather, conclude);
}

} // namespace plumb
