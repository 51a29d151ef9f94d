// mlir-plumb migrate: runs each case with rollback on, which shows the patterns
// that need it, and then with it off.
#include "fuzz/supervisor/commands/Supervise.h"
#include "fuzz/supervisor/faults/Presentation.h"
#include "properties/findings/Diff.h"

namespace plumb {

namespace {
/// What becomes of a case with rollback off.
struct Effect {
  StringRef name, text;
  std::string diff = {};
};
const Effect same{"same", "the output is the same"},
    failsAnyway{"fails-anyway", "the case fails, as it does with it on"},
    casts{"casts", "the output differs, but only in casts and dead ops"},
    differs{"differs", "the output changes"}, fails{"fails", "the case fails"},
    dies{"dies", "the tool dies"};
} // namespace

static Effect compareModes(const Outcome &on, const Outcome &off) {
  if (off.status == Status::Died)
    return dies;
  if (off.status != Status::Success)
    return on.status == Status::Success ? fails : failsAnyway;
  if (on.output.printed.text == off.output.printed.text)
    return same;
  Effect effect =
      on.output.digest && off.output.digest &&
              !checkDigestsAgree(*on.output.digest, *off.output.digest,
                                 OutputsDiffer::Modes)
                   .isViolated()
          ? casts
          : differs;
  if (on.status == Status::Success)
    effect.diff = diffOf(on.output.printed.text, off.output.printed.text);
  return effect;
}

/// Why the finding's pattern needs rollback. Empty if that is not the finding.
static std::string findNeed(const Finding &finding) {
  if (const auto *contract = std::get_if<ContractBreach>(&finding.violation))
    if (const auto *need = std::get_if<NeedsRollback>(&contract->breach))
      return explain(*need);
  const auto *death = std::get_if<Death>(&finding.violation);
  return death && death->cause == Death::NeedsRollback ? death->lastWords : "";
}

/// Whether rollback off shows a fault that is not just the one that shows with
/// it on, or the need that is known from that.
static bool hasNewFinding(const Outcome &on, const Outcome &off) {
  return llvm::any_of(off.findings(), [&](const Finding &finding) {
    Diagnosis found = diagnose(finding);
    return !concernsListener(found.property) &&
           llvm::none_of(on.findings(), [&](const Finding &other) {
             Diagnosis before = diagnose(other);
             return before.pattern == found.pattern &&
                    (before.kind == found.kind || !findNeed(other).empty());
           });
  });
}

using Effects = std::map<std::pair<std::string, unsigned>, Effect>;

static void addPatterns(const Effects &effects, Summary &summary) {
  llvm::raw_string_ostream os(summary.detailText);
  json::Array patterns;
  for (const auto &[id, fault] : summary.faults) {
    std::string why = findNeed(fault.finding);
    auto compared = effects.find({fault.example.name, fault.example.firstLine});
    if (why.empty() || compared == effects.end())
      continue;
    Diagnosis finding = fault.diagnosis();
    Effect effect = compared->second;
    std::string place = spell(locate(finding.message.position, fault));
    os << formatv("{0} needs rollback, in pass {1}\n  why: {2}\n  where: {3}\n"
                  "  with rollback off: {4}\n",
                  finding.pattern, finding.pass, why, place, effect.text);
    if (!fault.reduced.empty())
      os << "  example, in " << fault.reproducer << ":\n";
    for (StringRef line : llvm::split(StringRef(fault.reduced).trim(), '\n'))
      os << "    " << line << '\n';
    os << '\n';
    patterns.push_back(json::Object{{"pattern", asUtf8(finding.pattern)},
                                    {"pass", asUtf8(finding.pass)},
                                    {"why", asUtf8(why)},
                                    {"location", asUtf8(place)},
                                    {"example", orNull(fault.reduced)},
                                    {"rollback_off", effect.name}});
  }
  if (patterns.empty())
    os << "no pattern needed rollback on these files\n";
  summary.details["needs_rollback"] = std::move(patterns);
}

static void addCases(const Effects &effects, Summary &summary) {
  llvm::raw_string_ostream os(summary.detailText);
  json::Array cases;
  size_t unchanged = 0;
  for (const auto &[place, effect] : effects) {
    std::string location = spell(Position{place.first, place.second, 1});
    cases.push_back(json::Object{{"location", asUtf8(location)},
                                 {"rollback_off", effect.name},
                                 {"diff", orNull(effect.diff)}});
    if (effect.name == same.name || effect.name == failsAnyway.name)
      ++unchanged;
    else
      os << location << ": with rollback off, " << effect.text << '\n';
    for (StringRef line : llvm::split(effect.diff, '\n'))
      if (!line.empty())
        os << "    " << line << '\n';
  }
  os << formatv("with rollback off, the result is the same for {0} of {1} "
                "inputs\n\n",
                unchanged, effects.size());
  summary.details["outputs"] = std::move(cases);
}

int runMigrate(const Invocation &given) {
  Invocation invocation = given;
  invocation.rollback = RollbackChoice::On;
  std::mutex mutex;
  Effects effects;
  auto compare = [&](const Case &testCase, const Outcome &on, Worker &worker) {
    std::vector<Case> next;
    if (on.isRefused() || on.skip)
      return next;
    Case without = testCase;
    without.conditions.rollback = false;
    // Both outputs must come from a fresh process, to be comparable.
    worker.refresh();
    Outcome off = worker.run(without, invocation.timeout, /*wantsDigest=*/true);
    worker.refresh();
    // A pattern may also rely on an op that stays until the end.
    if (off.skip || hasNewFinding(on, off))
      next.push_back(without);
    if (off.skip)
      return next;
    Effect effect = compareModes(on, off);
    std::scoped_lock lock(mutex);
    auto entry =
        effects.try_emplace({testCase.name, testCase.firstLine}, effect).first;
    // An input may have several RUN lines.
    if (effect.name != same.name && effect.name != failsAnyway.name)
      entry->second = effect;
    return next;
  };
  return inspectFiles(invocation, Insight::Migrate, compare,
                      [&](Summary &summary) {
                        addPatterns(effects, summary);
                        addCases(effects, summary);
                      });
}

} // namespace plumb
