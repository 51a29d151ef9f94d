#include "fuzz/supervisor/faults/FaultId.h"

#include "fuzz/supervisor/system/Terminal.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

#include <filesystem>

namespace plumb {

FaultId FaultId::of(const Diagnosis &found, Driver driver) {
  // A scenario's patterns keep the rules, so which was running says nothing.
  // Nor does which of them came upon the memory that a driver had freed.
  bool isScenario = found.pass == scn::convertPassName;
  llvm::StringRef site = found.frame;
  if (!isScenario && !found.pattern.empty())
    site = found.pattern;
  else if (isScenario && found.property == Property::Memory)
    site = "";
  return {nameOf(found.property).str(),
          nameOf(driver).str(),
          found.rollback,
          asUtf8(found.kind),
          asUtf8(found.pass),
          asUtf8(site),
          isScenario ? "" : asUtf8(found.signature)};
}

std::string FaultId::name() const {
  std::string identity = llvm::formatv(
      "{0} {1} {2} {3}", rollback ? int{*rollback} : 2, kind, pass, site);
  identity += signature.value_or("");
  return llvm::formatv("{0}-{1}-{2:x-8}", property, driver,
                       llvm::xxh3_64bits(identity) >> 32);
}

const Finding *FaultId::findIn(const Findings &findings) const {
  const Finding *found = nullptr;
  for (const Finding &finding : findings) {
    FaultId other = of(finding, foundOn());
    if (other == *this)
      return &finding;
    if (!found && other.withoutSignature() == withoutSignature() &&
        (!signature || other.effect() == effect()))
      found = &finding;
  }
  return found;
}

/// The last symbol that is defined up to this line, or else the first. The text
/// may be in a dialect that only the user's tool can parse.
static std::string findSymbol(llvm::StringRef text, unsigned wanted) {
  static const llvm::Regex definition(
      R"re(^[ \t]*([[:alpha:]][[:alnum:]_.]*)( +[a-z_]+)* +@("[^"]*"|[[:alnum:]_.$]+)|sym_name = ("[^"]*"))re");
  llvm::StringRef symbol;
  unsigned number = 0;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    if (++number > wanted && !symbol.empty())
      break;
    if (llvm::SmallVector<llvm::StringRef> parts;
        (line.contains('@') || line.contains("sym_name")) &&
        !line.ltrim().starts_with("//") && definition.match(line, &parts) &&
        !parts[1].contains("call"))
      symbol = parts[3].empty() ? parts[4] : parts[3];
  }
  return symbol.trim('"').str();
}

Sighting Sighting::of(const Finding &finding, const Diagnosis &found,
                      Driver driver, const Case &testCase) {
  Sighting seen{FaultId::of(found, driver), {}, found.cause, found.severity};
  if (found.formerSite)
    seen.formerIds.emplace_back(seen.id).site = asUtf8(*found.formerSite);
  if (const std::optional<std::string> &pass = finding.evidence.formerPass)
    seen.formerIds.emplace_back(seen.id).pass = asUtf8(*pass);
  if (found.property == Property::Deterministic)
    seen.formerIds.push_back(
        {seen.id.property, seen.id.driver, {}, seen.id.kind, "", ""});
  if (testCase.generated)
    return seen;
  const auto *wrong = std::get_if<WrongResult>(&finding.violation);
  std::error_code ignored;
  seen.test = {
      asUtf8(std::filesystem::weakly_canonical(
                 std::filesystem::absolute(testCase.name, ignored), ignored)
                 .string()),
      asUtf8(wrong ? wrong->function
             : testCase.isBytecode()
                 ? ""
                 : findSymbol(testCase.source.empty() ? testCase.text
                                                      : testCase.source,
                              found.message.position.line))};
  return seen;
}

} // namespace plumb
