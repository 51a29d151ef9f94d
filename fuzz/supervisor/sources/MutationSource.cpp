#include "fuzz/supervisor/sources/MutationSource.h"

#include "fuzz/supervisor/cases/CaseFile.h"
#include "fuzz/supervisor/cases/FlagEdits.h"
#include "fuzz/supervisor/cases/Shell.h"
#include "fuzz/supervisor/system/Files.h"
#include "llvm/Support/xxhash.h"

#include <thread>

namespace plumb {

/// Larger or slower mutants are not worth keeping.
static constexpr size_t largestKept = 16 << 10;
static constexpr double slowestKept = 0.5;

MutationSource::Target *MutationSource::findTarget(const Case &testCase) {
  auto found = llvm::find_if(targets, [&](const Target &target) {
    return target.model.flags == testCase.flags &&
           target.model.conditions.rollback == testCase.conditions.rollback;
  });
  return found == targets.end() ? nullptr : &*found;
}

std::string MutationSource::folderOf(const Target &target) const {
  return formatv("{0}/corpus/{1:x-16}", outDir,
                 llvm::xxh3_64bits(joinQuoted(target.model.flags)));
}

MutationSource::MutationSource(std::vector<Case> seeds, uint64_t seed,
                               uint64_t caseLimit, bool staysNear,
                               const RunSettings &settings)
    : outDir(settings.outDir), timeout(settings.timeout), caseLimit(caseLimit),
      staysNear(staysNear), random(seed + (settings.shard << 48)) {
  std::ranges::shuffle(seeds, random);
  auto hasPass = [](const Case &seed) { return runsPass(seed.flags); };
  bool anyHasPass = llvm::any_of(seeds, hasPass);
  for (Case &testCase : seeds) {
    vocabulary.add(testCase.text);
    if (anyHasPass && !hasPass(testCase)) {
      passless.push_back(std::move(testCase));
      continue;
    }
    // Mutants have ops that no pass can know.
    if (llvm::none_of(testCase.flags, [](StringRef flag) {
          return flag.ltrim('-') == "allow-unregistered-dialect";
        }))
      testCase.flags.emplace_back("--allow-unregistered-dialect");
    testCase.origin = CaseOrigin::Seed;
    testCase.role = SeedRole::Whole;
    testCase.conditions.repeats = 0;
    testCase.conditions.insight = Insight::Coverage;
    if (!findTarget(testCase)) {
      Case &model = targets.emplace_back().model;
      model.flags = testCase.flags;
      model.conditions = testCase.conditions;
      model.conditions.expectsErrors = false;
      model.runLine = testCase.runLine;
      model.tool = testCase.tool;
      model.origin = CaseOrigin::Mutant;
    }
    findTarget(testCase)->unseen.push_back(std::move(testCase));
  }
  builtinTypes = vocabulary.builtinTypes();
  addOtherOptions();

  for (Target &target : targets) {
    if (!fs::exists(folderOf(target)))
      continue;
    for (Case &old : loadCases({folderOf(target)}, Flags(), {}).cases) {
      old.flags = target.model.flags;
      old.runLine = target.model.runLine;
      old.tool = target.model.tool;
      old.conditions = target.model.conditions;
      // The dialects may have changed since.
      old.origin = CaseOrigin::KeptMutant;
      old.role = SeedRole::Part;
      old.distance = vocabulary.foreignIn(old.text).size();
      if (!staysNear || old.distance == 0)
        target.unseen.push_front(std::move(old));
    }
  }
  turns = Turns(targets.size(), settings.secondsInAll(), caseLimit);
}

void MutationSource::addOtherOptions() {
  for (size_t index = 0, given = targets.size(); index < given; ++index) {
    std::vector<Flags> others =
        flagsWithOtherOptions(targets[index].model.flags);
    std::ranges::shuffle(others, random);
    others.resize(std::min<size_t>(others.size(), 4));
    for (const Flags &flags : others) {
      Target other = targets[index];
      other.model.flags = flags;
      other.share = 0.5 / static_cast<double>(others.size());
      for (Case &seed : other.unseen) {
        seed.flags = flags;
        // The pass may refuse the new value.
        seed.origin = CaseOrigin::KeptMutant;
      }
      if (!findTarget(other.model))
        targets.push_back(std::move(other));
    }
  }
}

bool MutationSource::takeApart(const Case &seed, Target *target,
                               Worker &helper) {
  SeedReply parts = helper.takeApart(seed, timeout);
  std::scoped_lock lock(mutex);
  vocabulary.add(parts.reprinted);
  for (OpTemplate &each : parts.templates) {
    if (target)
      target->interest.try_emplace(each.op, 1);
    templates.add(std::move(each));
  }
  if (!target)
    return false;
  std::ranges::shuffle(parts.pieces, random);
  for (std::string &text : parts.pieces) {
    Case &piece = target->unseen.emplace_back(target->model);
    piece.name = "<a piece of " + seed.name + ">";
    piece.text = "\n" + text;
    piece.role = SeedRole::Part;
  }
  return !parts.pieces.empty();
}

/// The tool is already running with the target's flags.
void MutationSource::readPassless(const Target &target, Worker &helper) {
  std::unique_lock lock(mutex);
  if (passless.empty())
    return;
  Case seed = target.model;
  seed.text = std::move(passless.back().text);
  passless.pop_back();
  lock.unlock();
  takeApart(seed, nullptr, helper);
}

/// Of two, the one that has had less time so far.
MutationSource::Input &MutationSource::pickInput(Target &target,
                                                 bool wantsNear) {
  auto pick = [&] {
    for (unsigned triesLeft = 8;; --triesLeft)
      if (Input &input = target.inputs[random() % target.inputs.size()];
          input.isNear || !wantsNear || triesLeft == 0)
        return &input;
  };
  Input *input = std::min({pick(), pick()}, [](Input *left, Input *right) {
    return left->picks * left->cost() < right->picks * right->cost();
  });
  ++input->picks;
  return *input;
}

/// Some inputs, such as an empty one, have hardly any valid mutants.
void MutationSource::noteMiss(Target &target, const std::string &parent) {
  std::scoped_lock lock(mutex);
  auto input = std::ranges::find(target.inputs, parent, &Input::text);
  // A seed that is running may be waiting for its batch to fill.
  if (input == target.inputs.end() ||
      (target.inputs.size() == 1 && target.running != 0))
    return;
  ++input->misses;
  if (input->misses >= 8 && input->misses > input->picks * 3 / 4)
    target.inputs.erase(input);
}

std::optional<Case> MutationSource::make(uint64_t index, Worker &helper) {
  for (Stopwatch clock; index < caseLimit && !mustStop() &&
                        clock.seconds() < 60 + (10 * timeout);) {
    std::unique_lock lock(mutex);
    std::optional<size_t> turn =
        turns.next([&](size_t at) { return targets[at].weight(); });
    if (!turn)
      break;
    Target *target = &targets[*turn];
    // Seeds and mutants alternate, so that a short run has some of each.
    // The old corpus goes first, or what it reaches would be kept once more.
    if (!target->unseen.empty() &&
        (target->inputs.empty() ||
         target->unseen.front().origin == CaseOrigin::KeptMutant ||
         random() % 2)) {
      Case seed = std::move(target->unseen.front());
      target->unseen.pop_front();
      ++target->running;
      seed.isAwaited = target->inputs.empty();
      lock.unlock();
      if (!helper.prepare(seed, timeout)) {
        learn(seed, {CheckReply::skipped(Skip::StageFailed)});
        continue;
      }
      if (seed.role == SeedRole::Whole && takeApart(seed, target, helper))
        seed.role = SeedRole::Split;
      return seed;
    }
    if (target->inputs.empty()) {
      lock.unlock();
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      continue;
    }

    Case mutant = target->model;
    mutant.name = formatv("<mutant {0}>", index);
    // Near mutants come first, and later are one in three.
    constexpr uint64_t onlyNear = 20, mostPercentFar = 67;
    uint64_t percentFar =
        std::min(std::max(target->made++, onlyNear) - onlyNear, mostPercentFar);
    bool wantsNear = staysNear || random() % 100 >= percentFar;
    // What makes a mutant far mostly keeps its results from being compared.
    bool mayGrow = random() % 2 == 0;
    const Input &input = pickInput(*target, wantsNear || mayGrow);
    mutant.text = input.text;
    mutant.parentSeconds = input.seconds;
    MutateRequest request{{}, {}, random()};
    if (mayGrow)
      request.templates = templates.pick(target->interest);
    grown += !request.templates.empty();
    // Reading a donor takes as long as reading the input.
    if (request.templates.empty() && random() % 3 == 0)
      if (const Input &donor = pickInput(*target, wantsNear);
          donor.text.size() < largestKept)
        request.donor = donor.text;
    if (wantsNear)
      request.builtinTypes = builtinTypes;
    ++made;
    lock.unlock();
    readPassless(*target, helper);
    std::string parent = mutant.text;
    bool grows = !request.templates.empty();
    mutant.text = helper.mutate(mutant, std::move(request));
    lock.lock();
    mutant.distance = vocabulary.foreignIn(mutant.text).size();
    lock.unlock();
    if (!mutant.text.empty() && (!staysNear || mutant.distance == 0))
      return mutant;
    if (!grows)
      noteMiss(*target, parent);
  }
  return std::nullopt;
}

void MutationSource::learn(const Case &testCase, const Outcome &outcome) {
  std::scoped_lock lock(mutex);
  Target &target = *findTarget(testCase);
  bool isSeed = testCase.role != SeedRole::None;
  target.running -= isSeed;
  if (outcome.isRefused() || outcome.skip)
    return;
  valid += !isSeed;
  target.tests += isSeed && testCase.origin != CaseOrigin::KeptMutant;
  size_t before = target.features.size();
  for (const Coverage::Feature &feature :
       outcome.observations.coverage.features)
    if (target.features.insert(feature.hash).second && !feature.op.empty())
      ++target.interest[feature.op];
  // The mutants of one that dies would mostly die the same way.
  if (testCase.role == SeedRole::Split ||
      (!isSeed &&
       (target.features.size() == before || outcome.status == Status::Died ||
        testCase.text.size() > largestKept || outcome.seconds > slowestKept)))
    return;
  // The mutants of a seed that hangs would take all the time, so it waits.
  target.inputs.push_back(
      {StringRef(testCase.text).ltrim().str(),
       outcome.status == Status::Died ? 0 : outcome.seconds,
       testCase.distance == 0 && outcome.functions.skipped.empty(),
       outcome.verdicts[Property::Hang].violated ? uint64_t{10'000} : 0});
  if (isSeed)
    return;

  ++kept;
  std::string path = formatv("{0}/{1:x-16}.mlir", folderOf(target),
                             llvm::xxh3_64bits(testCase.text));
  if (Error error = writeFileInFolder(path, printCase(testCase)))
    errors.assign({{{path}, llvm::toString(std::move(error))}});
}

void MutationSource::report(Summary &summary) const {
  for (Fault &fault : llvm::make_second_range(summary.faults))
    if (fault.example.isMutant())
      fault.foreign = vocabulary.foreignIn(fault.example.text);
  summary.hasRunOut = llvm::all_of(targets, std::mem_fn(&Target::isExhausted));
  size_t features = 0;
  for (const Target &target : targets)
    features += target.features.size();
  summary.details["mutants"] = json::Object{{"made", made},
                                            {"grown", grown},
                                            {"valid", valid},
                                            {"kept", kept},
                                            {"features", features}};
  summary.detailText += formatv(
      "mutants: {0} made, {1} verified and ran, {2} kept in {3}/corpus\n\n",
      made, valid, kept, outDir);
  llvm::append_range(summary.errors, errors);
}

} // namespace plumb
