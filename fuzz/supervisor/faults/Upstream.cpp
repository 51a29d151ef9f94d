#include "fuzz/supervisor/faults/Upstream.h"

#include "fuzz/supervisor/system/Files.h"

namespace plumb {

Expected<Upstream> Upstream::read(const std::string &corpus) {
  Upstream upstream;
  if (Error error =
          KnownList::read(corpus + "/upstream.json").moveInto(upstream.faults))
    return error;
  if (Error error = readVersionedJson(
          corpus + "/upstream-warnings.json", "list", [&](auto &fields) {
            return fields.map("steps", upstream.stepsWithWarnings) &&
                   fields.map("dialects", upstream.dialects);
          }))
    return error;
  return upstream;
}

static bool isSameFault(const FaultId &ours, const Sighting &seen,
                        const Diagnosis &found) {
  const FaultId &theirs = seen.id;
  // Which way a result goes wrong depends on what uses it.
  if (ours.property != theirs.property || ours.site != theirs.site ||
      ours.effect() != theirs.effect() ||
      (ours.kind != theirs.kind && !ours.isOf(Property::SameResult)))
    return false;
  // A team's own passes run MLIR's patterns and folders too.
  if (!found.pattern.empty() && found.culprit != Culprit::Pass)
    return true;
  return ours.pass == theirs.pass &&
         (!seen.test || ours.signature == theirs.signature);
}

std::string Upstream::findCase(const Sighting &seen,
                               const Diagnosis &found) const {
  const KnownFault *best = nullptr;
  auto likeness = [&](const KnownFault &fault) {
    return std::pair(fault.id.signature == seen.id.signature,
                     fault.id.kind == seen.id.kind);
  };
  for (const KnownFault &fault : faults.faults)
    if (fault.tests && !fault.tests->empty() &&
        isSameFault(fault.id, seen, found) &&
        (!best || likeness(fault) > likeness(*best)))
      best = &fault;
  if (!best)
    return {};
  for (const Test &test : *best->tests)
    if (seen.test && StringRef(seen.test->file).ends_with(test.file))
      return test.file;
  return best->tests->front().file;
}

bool Upstream::isHarmless(const Diagnosis &found, const Case &testCase) const {
  // A team cannot mend the syntax of MLIR's ops, but must know if its own
  // output does not parse.
  if (found.property == Property::RoundTrip)
    return (found.isInMlir ||
            (isStaticTool &&
             llvm::is_contained(dialects,
                                StringRef(found.op).split('.').first))) &&
           (testCase.isGenerated() || found.culprit != Culprit::Pass ||
            !StringRef(found.kind).ends_with("unreadable"));
  return found.property == Property::Contract &&
         found.severity == Severity::Warning &&
         (found.isInMlir ||
          (isStaticTool &&
           llvm::is_contained(stepsWithWarnings, found.pattern)) ||
          (isWholeTool && !testCase.loadsPlugin()));
}

} // namespace plumb
