#include "properties/Listener.h"

#include "mlir/IR/BuiltinOps.h"

namespace plumb {

void checkChangesAreAnnounced(const Trace &trace, Findings &findings) {
  auto report = [&](const Entity &entity, StringRef kind, StringRef problem) {
    findings.push_back({property::listener.str(), kind.str(),
                        entity.remark(problem), entity.name.str()});
  };
  for (const Entity &entity : trace.entities) {
    if (entity.announcedAfterErasure)
      report(entity, "announced-after-erasure",
             "was announced as inserted or changed after its erasure");
    if (entity.fate == Fate::Vanished && !entity.erasure)
      report(entity, "vanished", "left the IR without a word to the listener");
    if (entity.fate != Fate::Vanished && entity.fate != Fate::Unknown &&
        entity.erasure)
      report(entity, "not-erased", "was announced as erased, but stays");
    if (entity.inserted ||
        entity.name == UnrealizedConversionCastOp::getOperationName())
      continue;
    if (entity.fate == Fate::Appeared)
      report(entity, "appeared", "appeared without a word to the listener");
    else if (entity.fate == Fate::Moved)
      report(entity, "moved", "moved without a word to the listener");
    else if (entity.fate == Fate::Changed && !entity.modified)
      report(entity, "changed", "changed without a word to the listener");
  }
}

} // namespace plumb
