#include "fuzz/supervisor/faults/Triage.h"

#include "llvm/Support/xxhash.h"

namespace plumb {

Symptom Symptom::of(const Diagnosis &found) {
  return {nameOf(found.property).str(),
          found.kind,
          nameOf(found.culprit).str(),
          found.pass,
          found.pattern,
          found.op,
          found.frame,
          found.rollback,
          found.severity,
          found.sharedCause,
          found.signature};
}

Impact impactOf(Property property, Severity severity) {
  if (severity == Severity::Warning)
    return Impact::Warning;
  switch (property) {
  case Property::SameResult:
  case Property::Dataflow:
    return Impact::WrongResult;
  case Property::Memory:
    return Impact::MemoryError;
  case Property::Crash:
  case Property::Hang:
    return Impact::Crash;
  case Property::Valid:
  case Property::Dominance:
  case Property::DanglingUse:
  case Property::Legal:
    return Impact::InvalidIR;
  default:
    return Impact::OtherError;
  }
}

Impact Symptom::impact() const {
  return impactOf(parseProperty(property).value_or(Property::Contract),
                  severity);
}

/// The instances of a template share their code.
static StringRef withoutTemplateArguments(StringRef name) {
  return name.split('<').first;
}

StringRef shortNameOf(StringRef pattern) {
  pattern = withoutTemplateArguments(pattern);
  return pattern.contains("::") ? pattern.rsplit("::").second : pattern;
}

static std::vector<StringRef> causeOf(const Symptom &symptom) {
  if (!symptom.sharedCause.empty())
    return {symptom.sharedCause};
  // Invalid IR shows in too many ways to be compared across passes.
  if (symptom.culprit == nameOf(Culprit::Driver) &&
      symptom.impact() != Impact::InvalidIR)
    return {symptom.property, symptom.kind, symptom.frame,
            !symptom.rollback   ? ""
            : *symptom.rollback ? "on"
                                : "off"};
  // Many passes may run one pattern.
  StringRef code = symptom.pattern.empty()
                       ? StringRef(symptom.pass)
                       : withoutTemplateArguments(symptom.pattern);
  switch (symptom.impact()) {
  case Impact::WrongResult:
    // A whole pass has room for more than one miscompile.
    if (symptom.pattern.empty() && !symptom.signature.empty())
      return {code, symptom.property, symptom.kind, symptom.signature};
    return {code, symptom.property,
            symptom.pattern.empty() ? StringRef(symptom.kind) : ""};
  case Impact::MemoryError:
  case Impact::Crash:
    return {code, withoutTemplateArguments(symptom.frame)};
  default:
    // A verifier's complaint begins with the name of the op.
    StringRef complaint = symptom.kind;
    complaint.consume_front(symptom.op);
    return {code, symptom.property, complaint};
  }
}

std::string Symptom::group() const {
  return formatv("{0:x-8}",
                 llvm::xxh3_64bits(llvm::join(causeOf(*this), "\n")) >> 32);
}

} // namespace plumb
