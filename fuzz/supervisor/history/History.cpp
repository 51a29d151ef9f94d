#include "fuzz/supervisor/history/History.h"

#include "fuzz/supervisor/cases/Shell.h"
#include "fuzz/supervisor/system/Files.h"
#include "llvm/Support/Chrono.h"

namespace plumb {

uint64_t Night::totalCases() const {
  uint64_t total = 0;
  for (uint64_t count : llvm::make_second_range(cases))
    total += count;
  return total;
}

Symptom Record::symptom() const {

  return {id.property,
          id.kind,
          culprit,
          pass,
          pattern,
          op,
          frame.empty() ? migrations::frameInSite(id, pattern) : frame,
          id.rollback,
          severity,
          sharedCause,
          id.signature.value_or("")};
}

std::vector<KnownFault> Record::asKnown() const {
  std::vector<KnownFault> entries;
  for (const FaultId &each : narrowing.expand(id))
    entries.push_back({each, {}, severity});
  return entries;
}

bool Record::covers(const FaultId &other, Severity otherSeverity) const {
  if (id.signature || !other.signature)
    return id == other;
  return severity <= otherSeverity && narrowing.admits(id, other);
}

Record *History::find(const FaultId &id, Severity severity) {
  auto found = std::ranges::find(records, id, &Record::id);
  if (found == records.end())
    found = llvm::find_if(records, [&](const Record &record) {
      return record.covers(id, severity);
    });
  return found == records.end() ? nullptr : &*found;
}

std::vector<const Record *> History::inOrder() const {
  std::vector<const Record *> ordered;
  llvm::append_range(ordered, llvm::make_pointer_range(records));
  std::ranges::stable_sort(ordered, {}, [](const Record *record) {
    return std::tuple(record->isListed, record->status,
                      !record->upstream.empty(), record->symptom().impact(),
                      record->foreign.size(), record->id);
  });
  return ordered;
}

std::vector<ShownRecord> History::withTwinsMerged() const {
  auto keyOf = [](const Record &record) {
    FaultId id = record.id;
    id.driver.clear();
    return std::tuple(id, record.status, record.isListed);
  };
  std::vector<const Record *> ordered = inOrder();
  std::multiset<decltype(keyOf({}))> keys;
  for (const Record *record : ordered)
    keys.insert(keyOf(*record));
  std::vector<ShownRecord> shown;
  for (const Record *record : ordered) {
    if (keys.count(keyOf(*record)) == 1)
      shown.push_back({*record, record->id.driver});
    else if (record->id.foundOn() == Driver::Stock)
      shown.push_back({*record, "both"});
  }
  return shown;
}

std::vector<Group> History::inGroups() const {
  std::vector<Group> groups;
  std::map<std::string, size_t> indices;
  for (const ShownRecord &shown : withTwinsMerged()) {
    auto [index, isNew] =
        indices.try_emplace(shown.record.symptom().group(), groups.size());
    if (isNew)
      groups.emplace_back();
    groups[index->second].push_back(shown);
  }
  return groups;
}

size_t History::count(FaultStatus status) const {
  return llvm::count_if(withTwinsMerged(), [&](const ShownRecord &shown) {
    return shown.record.status == status;
  });
}

void History::beginNight() {
  constexpr size_t mostNights = 366;
  for (Record &record : records) {
    record.isFixedTonight = false;
    if (record.needsAttention())
      record.status = FaultStatus::Known;
  }
  // Only tonight's are shown.
  for (Night &night : nights) {
    night.patterns.clear();
    night.verdicts.clear();
    night.neverFired.clear();
    night.skipped.clear();
    night.remarks.clear();
    night.errors.clear();
  }
  if (nights.size() >= mostNights)
    nights.erase(nights.begin());
  nights.emplace_back().date =
      formatv("{0:%F}", std::chrono::system_clock::now());
}

static Record describe(const FaultId &id, const Fault &fault,
                       const Tool &tool) {
  constexpr size_t largestCase = 1 << 20;
  Diagnosis finding = fault.diagnosis();
  Record record;
  record.id = id;
  record.status = fault.known ? FaultStatus::Known : FaultStatus::New;
  record.isListed = fault.known;
  record.culprit = nameOf(finding.culprit);
  record.severity = finding.severity;
  record.diff = fault.finding.evidence.diff;
  record.pass = finding.pass;
  record.pattern = finding.pattern;
  record.op = finding.op;
  record.frame = finding.frame;
  record.sharedCause = finding.sharedCause;
  record.witness = witnessOf(fault.finding);
  record.bugReport = fault.bugReport;
  record.location = spell(locate(finding.message.position, fault));
  record.message = finding.message.text;
  for (const Remark &note : finding.notes)
    record.notes.push_back(
        spell(Remark{locate(note.position, fault), note.text}));
  record.foreign = fault.foreign;
  record.upstream = fault.upstream;
  record.reproducer = fault.reproducer;
  record.command = replayCommand(fault, tool);
  record.picture = fault.picture;
  if (llvm::ErrorOr<std::string> text = readFile(fault.reproducer);
      text && text->size() <= largestCase && !StringRef(*text).contains('\0'))
    record.text = *text;
  return record;
}

/// Adds what does not depend on the order.
static void addCoverage(Night &night, const Night &more) {
  night.conversions += more.conversions;
  for (const auto &[part, count] : more.cases)
    night.cases[part] += count;
  for (const auto &[pattern, count] : more.patterns)
    night.patterns[pattern] += count;
  for (const auto &[property, row] : more.verdicts) {
    VerdictRow &sum = night.verdicts[property];
    sum.held += row.held;
    sum.proved += row.proved;
    sum.violated += row.violated;
    for (const auto &[reason, count] : row.skipped)
      sum.skipped[reason] += count;
  }
  auto unite = [](std::vector<std::string> &names,
                  const std::vector<std::string> &others) {
    llvm::append_range(names, others);
    llvm::sort(names);
    names.erase(llvm::unique(names), names.end());
  };
  unite(night.checked, more.checked);
  unite(night.remarks, more.remarks);
  unite(night.errors, more.errors);
  unite(night.neverFired, more.neverFired);
  for (const auto &[reason, places] : more.skipped)
    unite(night.skipped[reason], places);
  llvm::erase_if(night.neverFired, [&](const std::string &name) {
    return night.patterns.contains(name);
  });
}

void History::add(StringRef part, const Summary &summary, const Tool &tool) {
  Night more;
  more.cases[part.str()] = summary.cases;
  more.conversions = summary.conversions();
  more.patterns = summary.patterns;
  more.verdicts = tabulate(summary.verdicts);
  more.checked = checkedIn(more.verdicts);
  more.neverFired = summary.neverFired;
  for (const Remark &remark :
       llvm::concat<const Remark>(summary.errors, summary.fixed))
    more.remarks.push_back(spell(remark));
  for (const Remark &remark :
       llvm::concat<const Remark>(summary.skipped, summary.skippedCases))
    more.skipped[reasonIn(remark)].push_back(spell(remark.position));
  addCoverage(nights.back(), more);
  nights.back().seconds += summary.seconds;
  addFaults(part, summary, tool);
}

void History::addFaults(StringRef part, const Summary &summary,
                        const Tool &tool) {
  for (const auto &[id, fault] : summary.faults) {
    Record seen = describe(id, fault, tool);
    seen.part = part;
    seen.isPartial =
        seen.reproducer.empty() || fault.progress == Reduced::Pending;
    seen.firstSeen = nights.back().date;
    Record *record = find(id, seen.severity);
    if (!record) {
      record = &records.emplace_back(std::move(seen));
    } else if (!fault.known && (record->isListed || record->isPartial ||
                                record->status == FaultStatus::Fixed)) {
      // The record's old case may well have been mended.
      if (record->status == FaultStatus::Fixed)
        seen.status =
            record->isFixedTonight ? FaultStatus::Known : FaultStatus::Returned;
      else if (!record->isListed)
        seen.status = record->status;
      seen.id = record->id;
      seen.narrowing = record->narrowing;
      seen.count = record->count;
      seen.firstSeen = record->firstSeen;
      *record = std::move(seen);
    }
    record->narrowing.note(record->id, id);
    record->count += fault.count;
  }
}

static void replaceLast(std::string &text, StringRef old, StringRef now) {
  if (size_t at = StringRef(text).rfind(old); at != StringRef::npos)
    text.replace(at, old.size(), now);
}

Error History::placeCases(StringRef folder) {
  for (Record &record : records) {
    if (record.text.empty() || record.part == part::corpus)
      continue;
    std::string old = record.reproducer,
                path =
                    (folder + "/cases/" + llvm::sys::path::filename(old)).str();
    if (llvm::ErrorOr<std::string> there = readFile(path);
        !there || *there != record.text)
      if (Error error = writeFileInFolder(path, record.text))
        return error;
    replaceLast(record.command, joinQuoted(old), joinQuoted(path));
    replaceLast(record.location, old, path);
    for (std::string &note : record.notes)
      replaceLast(note, old, path);
    record.reproducer = path;
  }
  return Error::success();
}

void History::finishNight() {
  nights.back().isFinished = true;
  for (auto [index, name] : llvm::enumerate(statusNames))
    nights.back().statuses[name.str()] = count(static_cast<FaultStatus>(index));
}

void History::merge(const History &shard) {
  for (const Record &theirs : shard.records) {
    Record *ours = find(theirs.id, theirs.severity);
    if (!ours || ours->severity != theirs.severity) {
      records.push_back(theirs);
      continue;
    }
    // What one shard has known for long is not new because another meets it.
    auto rank = [](const Record &record) {
      return std::array{1, 3, 2, 0}[static_cast<size_t>(record.status)];
    };
    FaultStatus status =
        rank(theirs) > rank(*ours) ? theirs.status : ours->status;
    if (std::minmax(theirs.status, ours->status) ==
        std::minmax(FaultStatus::New, FaultStatus::Fixed))
      status = FaultStatus::Returned;
    uint64_t count = ours->count + theirs.count;
    std::string firstSeen = std::min(ours->firstSeen, theirs.firstSeen);
    if (ours->text.empty() ||
        (!theirs.text.empty() && theirs.text.size() < ours->text.size()))
      *ours = theirs;
    ours->status = status;
    ours->count = count;
    ours->firstSeen = firstSeen;
  }

  // Shards run on the same nights, so the last ones belong together.
  if (shard.nights.size() > nights.size())
    nights.insert(nights.begin(), shard.nights.size() - nights.size(), Night());
  for (auto [ours, theirs] :
       llvm::zip(llvm::reverse(nights), llvm::reverse(shard.nights))) {
    addCoverage(ours, theirs);
    ours.date = std::max(ours.date, theirs.date);
    ours.seconds += theirs.seconds;
    for (const auto &[name, count] : theirs.statuses)
      ours.statuses[name] = std::max(ours.statuses[name], count);
  }
  if (!nights.empty())
    finishNight();
}

} // namespace plumb
