#include "properties/Listener.h"

#include "mlir/IR/BuiltinOps.h"

namespace plumb {

static void report(const Entity &entity, StringRef kind, StringRef problem,
                   Findings &findings) {
  findings.push_back({property::listener.str(), kind.str(),
                      entity.remark(problem), entity.name.str()});
}

void checkNothingFollowsErasure(const Trace &trace, Findings &findings) {
  for (const Entity &entity : trace.entities) {
    if (entity.announcedAfterErasure)
      report(entity, "announced-after-erasure",
             "was announced as inserted or changed after its erasure",
             findings);
    if (entity.erasure && entity.fate != Fate::Vanished &&
        entity.fate != Fate::Unknown)
      report(entity, "not-erased", "was announced as erased, but stays",
             findings);
  }
}

/// How the entity's fate went unannounced, if it did.
static StringRef findOmission(const Entity &entity) {
  if (entity.fate == Fate::Vanished)
    return entity.erasure ? "" : "vanished";
  if (entity.inserted ||
      entity.name == UnrealizedConversionCastOp::getOperationName())
    return "";
  if (entity.fate == Fate::Appeared)
    return "appeared";
  if (entity.fate == Fate::Moved)
    return "moved";
  return entity.fate == Fate::Changed && !entity.modified ? "changed" : "";
}

void checkChangesAreAnnounced(const Trace &trace, Findings &findings) {
  for (const Entity &entity : trace.entities)
    if (StringRef verb = findOmission(entity); !verb.empty())
      report(entity, verb, (verb + " without a word to the listener").str(),
             findings);
}

} // namespace plumb
