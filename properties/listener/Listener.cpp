#include "properties/listener/Listener.h"

#include "mlir/IR/BuiltinOps.h"

namespace plumb {

Verdict checkNothingFollowsErasure(const Trace &trace) {
  Verdict verdict;
  for (const Entity &entity : trace.entities) {
    if (entity.announcedAfterErasure)
      verdict.violations.emplace_back(
          BadAnnouncement{BadAnnouncement::AfterErasure, entity.ref()});
    if (entity.erasure && entity.fate != Fate::Vanished &&
        entity.fate != Fate::Unknown)
      verdict.violations.emplace_back(
          BadAnnouncement{BadAnnouncement::NotErased, entity.ref()});
  }
  return verdict;
}

/// How the entity's fate went unannounced, if it did.
static std::optional<BadAnnouncement::Kind> findOmission(const Entity &entity) {
  if (entity.fate == Fate::Vanished && !entity.erasure)
    return BadAnnouncement::Vanished;
  if (entity.inserted ||
      entity.name == UnrealizedConversionCastOp::getOperationName())
    return std::nullopt;
  if (entity.fate == Fate::Appeared)
    return BadAnnouncement::Appeared;
  if (entity.fate == Fate::Moved)
    return BadAnnouncement::Moved;
  if (entity.fate == Fate::Changed && !entity.modified)
    return BadAnnouncement::Changed;
  return std::nullopt;
}

Verdict checkChangesAreAnnounced(const Trace &trace) {
  Verdict verdict;
  for (const Entity &entity : trace.entities)
    if (std::optional<BadAnnouncement::Kind> kind = findOmission(entity))
      verdict.violations.emplace_back(BadAnnouncement{*kind, entity.ref()});
  return verdict;
}

} // namespace plumb
