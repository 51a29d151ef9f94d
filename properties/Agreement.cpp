#include "properties/Agreement.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/FormatVariadic.h"

namespace plumb {
using llvm::StringRef;

/// The first lines whose `key` differs. One is empty if its text ends first.
static std::optional<std::pair<StringRef, StringRef>>
findDifference(StringRef first, StringRef second, StringRef (*key)(StringRef)) {
  while (!first.empty() || !second.empty()) {
    auto [left, leftRest] = first.split('\n');
    auto [right, rightRest] = second.split('\n');
    if (key(left) != key(right))
      return std::pair(left, right);
    first = leftRest;
    second = rightRest;
  }
  return std::nullopt;
}

std::optional<Finding> compareDigests(StringRef first, StringRef second,
                                      StringRef kind, StringRef sides) {
  auto lines = findDifference(
      first, second, [](StringRef line) { return line.split(' ').first; });
  if (!lines)
    return std::nullopt;
  llvm::SmallVector<StringRef, 4> fields;
  (lines->first.empty() ? lines->second : lines->first).split(fields, ' ', 3);
  fields.resize(4);
  Position position;
  fields[1].getAsInteger(10, position.line);
  fields[2].getAsInteger(10, position.column);
  return Finding{property::driversAgree.str(),
                 kind.str(),
                 {position, llvm::formatv("the outputs of {0} first differ at "
                                          "a '{1}'",
                                          sides, fields[3])},
                 fields[3].str()};
}

std::optional<Finding> compareRepeatedOutputs(StringRef first,
                                              StringRef second) {
  auto lines =
      findDifference(first, second, [](StringRef line) { return line; });
  if (!lines)
    return std::nullopt;
  return Finding{property::deterministic.str(),
                 "output-varies",
                 {{}, "the output changed from one run to the next"},
                 {},
                 {{{}, "one run printed: " + lines->first.trim().str()},
                  {{}, "another printed: " + lines->second.trim().str()}}};
}

} // namespace plumb
